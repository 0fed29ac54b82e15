import pg from 'pg';
import { STATEMENT_PREFIX, sendOne } from '../db/postgres/batch.ts';
import { type PostgresServer, reachPostgres } from '../db/postgres/server.ts';
import { type Send, sharedSending } from '../db/postgres/sharing.ts';
import { retry } from '../retry.ts';
import { runAsOne } from './chain.ts';
import { camelCase, type Parameter, type Sql, type Store, type Transaction, toRows } from './sql.ts';

const STORE_SCHEMA = 'countersign';

export const POOL_SIZE = 10;
const CONNECT_TIMEOUT_MS = 5000;
/** A frozen process must not hold a run's row for longer than its lease. */
const IDLE_IN_TRANSACTION_MS = 4000;
const MAX_NAMED_STATEMENTS = 500;
const DEADLOCK = '40P01';
/** A victim that came back at once could take its first row again before the other side has woken. */
const DEADLOCK_PAUSES_MS = [10, 50, 250];
/** Saves that share a commit do not all wait for one's row. */
const BRIEF_LOCK_WAIT = {
  name: `${STATEMENT_PREFIX}_brief`,
  text: "select set_config('lock_timeout', '100', true)",
};

const { INT8 } = pg.types.builtins;

/**
 * Not start-up options: a pooler refuses those, and `options` in the URL would replace them. Compiling a list's or
 * a report's query takes longer than running it.
 */
const SESSION_SETTINGS = `set search_path = ${STORE_SCHEMA};
  set jit = off;
  set idle_in_transaction_session_timeout = ${IDLE_IN_TRANSACTION_MS};
  set default_transaction_isolation = 'read committed'; set datestyle = 'ISO'`;

interface Statement {
  name: string | undefined;
  text: string;
  keys?: string[];
  parsers?: ((text: string) => unknown)[];
}

const statements = new Map<string, Statement>();

function statementFor(source: string): Statement {
  const known = statements.get(source);
  if (known) return known;

  let position = 0;
  const text = source.replace(/\?/g, () => `$${++position}`);
  if (statements.size >= MAX_NAMED_STATEMENTS) return { name: undefined, text };

  const statement = { name: `${STATEMENT_PREFIX}_store_${statements.size}`, text };
  statements.set(source, statement);

  return statement;
}

/** PostgreSQL's text cannot hold a NUL. */
function storable(parameter: Parameter): Parameter {
  return typeof parameter === 'string' ? parameter.replaceAll('\0', '\uFFFD') : parameter;
}

function queriesOn(send: Send): Sql['all'] {
  return async <Row>(source: string, ...parameters: Parameter[]) => {
    const statement = statementFor(source);
    const { name, text } = statement;
    const values = parameters.map(storable);
    const { rows, fields = [] } = await send({ name, text, values, wantsFields: !statement.keys });
    statement.keys ??= fields.map((field) => camelCase(field.name));
    statement.parsers ??= fields.map(({ dataTypeID }) =>
      dataTypeID === INT8 ? Number : pg.types.getTypeParser(dataTypeID),
    );
    const parse = (cell: string | null, at: number): unknown =>
      cell === null ? null : statement.parsers?.[at]?.(cell);

    return toRows<Row>(
      statement.keys,
      rows.map((cells) => cells.map(parse)),
    );
  };
}

export async function reachStore(url: string): Promise<PostgresServer> {
  const types = new pg.TypeOverrides();
  types.setTypeParser(INT8, Number);

  return { ...(await reachPostgres(url, CONNECT_TIMEOUT_MS)), types };
}

export function openPool(
  server: PostgresServer,
  options: pg.PoolConfig,
  onLost: (error: Error) => void,
): pg.Pool {
  const pool = new pg.Pool({ ...server, ...options, onConnect: (client) => client.query(SESSION_SETTINGS) });

  // The pool only repeats the error of an idle client, which the client's own listener has reported.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', onLost));

  return pool;
}

async function transact<Result>(
  pool: pg.Pool,
  work: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  const client = await pool.connect();
  const all = queriesOn((statement) => sendOne(client, statement));
  const callbacks: (() => void)[] = [];
  let isBroken = false;
  let failureOfSent: unknown;

  const send: Transaction['send'] = async (text, ...parameters) => {
    all(text, ...parameters).catch((error: unknown) => {
      failureOfSent ??= error;
    });
  };

  try {
    await sendOne(client, { text: 'begin' });
    const result = await work({
      dialect: 'postgres',
      all,
      send,
      chain: (links) => runAsOne(all, links),
      afterCommit: (each) => callbacks.push(each),
    });

    // After an error that `work` has swallowed, PostgreSQL answers a commit by rolling back, without complaint.
    const { tag } = await sendOne(client, { text: 'commit' });
    if (tag !== 'COMMIT') throw failureOfSent ?? new Error('The transaction was rolled back');
    for (const callback of callbacks) callback();

    return result;
  } catch (error) {
    await client.query('rollback').catch(() => {
      isBroken = true;
    });
    throw error;
  } finally {
    client.release(isBroken);
  }
}

function isDeadlock(error: unknown): boolean {
  return error instanceof pg.DatabaseError && error.code === DEADLOCK;
}

export async function openPostgresStore(url: string, onLost: (error: Error) => void): Promise<Store> {
  const pool = openPool(await reachStore(url), { max: POOL_SIZE, pipeline: true }, onLost);
  const autocommit = queriesOn(sharedSending(pool, { preamble: BRIEF_LOCK_WAIT }));

  return {
    dialect: 'postgres',
    all: queriesOn(sharedSending(pool)),
    transaction: (work) => retry(() => transact(pool, work), DEADLOCK_PAUSES_MS, isDeadlock),
    chain: (links) => runAsOne(autocommit, links),
    close: () => pool.end(),
  };
}
