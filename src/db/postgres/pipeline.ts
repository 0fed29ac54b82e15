import { randomBytes } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import pg, { type Pool, type PoolClient, type QueryArrayConfig, type QueryArrayResult } from 'pg';

/** Should a pooler hand over another process's session, none of its prepared statements has one of our names. */
export const STATEMENT_PREFIX = `countersign_${randomBytes(6).toString('hex')}`;

const MIN_SHARED_WRITES = 3;
const LOCK_NOT_AVAILABLE = '55P03';
const BEGIN_SHARED = 'begin; set local lock_timeout = 100';

/** A query costs little beside the system calls that carry it, so those asked for together go out in one write. */
export function sendPipelined(client: PoolClient, query: QueryArrayConfig): Promise<QueryArrayResult> {
  const { stream } = client.connection;

  if (stream.writableCorked === 0) {
    stream.cork();
    process.nextTick(() => stream.uncork());
  }

  return client.query(query);
}

type Send = (query: QueryArrayConfig) => Promise<QueryArrayResult>;

interface Asked {
  query: QueryArrayConfig;
  resolve(result: QueryArrayResult | Promise<QueryArrayResult>): void;
  reject(error: unknown): void;
}

/** Hands `sendAll` the queries of one turn of the event loop. If it fails, so do those that it has not answered. */
function byTurn(sendAll: (asked: Asked[]) => Promise<void>): Send {
  let gathered: Asked[] = [];

  async function flush(): Promise<void> {
    await nextTurn();
    const asked = gathered;
    gathered = [];

    await sendAll(asked).catch((error: unknown) => {
      for (const { reject } of asked) reject(error);
    });
  }

  return (query) =>
    new Promise((resolve, reject) => {
      if (gathered.push({ query, resolve, reject }) === 1) void flush();
    });
}

/** The reads of one turn share a connection. Each still succeeds or fails by itself. */
export function readsByTurn(pool: Pool): Send {
  return byTurn(async (reads) => {
    const client = await pool.connect();
    const outcomes = await Promise.allSettled(
      reads.map(({ query, resolve }) => sendPipelined(client, query).then(resolve)),
    );
    client.release(outcomes.some(({ status }) => status === 'rejected'));

    outcomes.forEach((outcome, index) => {
      if (outcome.status === 'rejected') reads[index]?.reject(outcome.reason);
    });
  });
}

/** The writes of one turn share a round trip and a commit. If one fails or waits for a lock, each goes alone. */
export function writesByTurn(pool: Pool): Send {
  return byTurn(async (writes) => {
    const results = writes.length >= MIN_SHARED_WRITES ? await sendInTransaction(pool, writes) : undefined;

    for (const [index, { query, resolve }] of writes.entries())
      resolve(results?.[index] ?? pool.query(query));
  });
}

/** Nothing, if the transaction was rolled back. A commit that gets no answer is an error. */
async function sendInTransaction(
  pool: Pool,
  writes: Asked[],
): Promise<Promise<QueryArrayResult>[] | undefined> {
  const client = await pool.connect();
  const begun = sendPipelined(client, { text: BEGIN_SHARED, rowMode: 'array' });
  const results = writes.map(({ query }) => sendPipelined(client, query));
  const ended = sendPipelined(client, { text: 'commit', rowMode: 'array' });
  const outcomes = await Promise.allSettled([begun, ...results, ended]);
  client.release(outcomes.some(({ status }) => status === 'rejected'));

  const isRolledBack = await ended.then(({ command }) => command === 'ROLLBACK', isRefusedCommit);

  return isRolledBack ? undefined : results;
}

/** A commit can itself wait too long, as for the lock of a NOTIFY. A session that ends may have committed. */
function isRefusedCommit(error: unknown): true {
  if (error instanceof pg.DatabaseError && error.code === LOCK_NOT_AVAILABLE) return true;

  throw error;
}
