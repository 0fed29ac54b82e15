import { randomBytes } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Pool, PoolClient, QueryArrayConfig, QueryArrayResult } from 'pg';

/** Should a pooler hand over another process's session, none of its prepared statements has one of our names. */
export const STATEMENT_PREFIX = `countersign_${randomBytes(6).toString('hex')}`;

/** A query costs little beside the system calls that carry it, so those asked for together go out in one write. */
export function sendPipelined(client: PoolClient, query: QueryArrayConfig): Promise<QueryArrayResult> {
  const { stream } = client.connection;

  if (stream.writableCorked === 0) {
    stream.cork();
    process.nextTick(() => stream.uncork());
  }

  return client.query(query);
}

interface Read {
  query: QueryArrayConfig;
  resolve(result: QueryArrayResult): void;
  reject(error: unknown): void;
}

/** The reads of one turn of the event loop share a connection. Each still succeeds or fails by itself. */
export function readsByTurn(pool: Pool): (query: QueryArrayConfig) => Promise<QueryArrayResult> {
  let gathered: Read[] = [];

  async function flush(): Promise<void> {
    await nextTurn();
    const reads = gathered;
    gathered = [];

    try {
      const client = await pool.connect();
      const outcomes = await Promise.allSettled(
        reads.map(({ query, resolve }) => sendPipelined(client, query).then(resolve)),
      );
      client.release(outcomes.some(({ status }) => status === 'rejected'));

      outcomes.forEach((outcome, index) => {
        if (outcome.status === 'rejected') reads[index]?.reject(outcome.reason);
      });
    } catch (error) {
      for (const { reject } of reads) reject(error);
    }
  }

  return (query) =>
    new Promise((resolve, reject) => {
      if (gathered.push({ query, resolve, reject }) === 1) void flush();
    });
}
