import Database from 'better-sqlite3';
import { camelCase, type Parameter, type Sql, type Store, type Transaction, toRows } from './sql.ts';

const BUSY_TIMEOUT_MS = 5000;
const MAX_CACHED_STATEMENTS = 500;

interface Job {
  work(transaction: Transaction): Promise<unknown>;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

interface Prepared {
  statement: Database.Statement<Parameter[]>;
  keys: string[] | undefined;
}

function queriesOn(connection: Database.Database): Sql['all'] {
  const cache = new Map<string, Prepared>();

  function prepare(text: string): Prepared {
    const statement = connection.prepare<Parameter[]>(text);
    const columns = statement.reader ? statement.raw().columns() : undefined;
    const prepared = { statement, keys: columns?.map(({ name }) => camelCase(name)) };

    if (cache.size >= MAX_CACHED_STATEMENTS) cache.clear();
    cache.set(text, prepared);

    return prepared;
  }

  return async <Row>(text: string, ...parameters: Parameter[]) => {
    const { statement, keys } = cache.get(text) ?? prepare(text);
    if (keys) return toRows<Row>(keys, statement.all(...parameters) as unknown[][]);

    statement.run(...parameters);

    return [];
  };
}

/**
 * Transactions asked for in one turn of the event loop share one commit, each in its own savepoint.
 * Reads use a second connection, so they never see what has not been committed.
 */
export function openSqliteStore(path: string): Store {
  const writer = new Database(path, { timeout: BUSY_TIMEOUT_MS });
  writer.pragma('journal_mode = WAL');
  writer.pragma('synchronous = FULL');
  writer.pragma('foreign_keys = ON');
  // Savepoints would otherwise copy the pages that they touch to a temporary file.
  writer.pragma('temp_store = MEMORY');
  const reader = new Database(path, { timeout: BUSY_TIMEOUT_MS, readonly: true });
  const write = queriesOn(writer);

  let waiting: Job[] = [];
  let lastCommit = Promise.resolve();

  /** Once SQLite has rolled the transaction back by itself, a further statement would commit on its own. */
  const writeInTransaction: Sql['all'] = (text, ...parameters) =>
    writer.inTransaction
      ? write(text, ...parameters)
      : Promise.reject(new Error('The transaction was rolled back'));

  async function runInSavepoint(job: Job): Promise<() => void> {
    const callbacks: (() => void)[] = [];
    await write('savepoint job');

    try {
      const result = await job.work({
        dialect: 'sqlite',
        all: writeInTransaction,
        send: writeInTransaction,
        afterCommit: (each) => callbacks.push(each),
      });
      await write('release job');

      return () => {
        for (const callback of callbacks) callback();
        job.resolve(result);
      };
    } catch (error) {
      // A full disk, among others, makes SQLite roll back the whole transaction.
      if (!writer.inTransaction) throw error;
      writer.exec('rollback to job; release job');

      return () => job.reject(error);
    }
  }

  async function commitWaiting(): Promise<void> {
    await new Promise(setImmediate);
    const jobs = waiting;
    waiting = [];
    const outcomes: (() => void)[] = [];

    try {
      await write('begin immediate');
      for (const job of jobs) outcomes.push(await runInSavepoint(job));
      await write('commit');
    } catch (error) {
      if (writer.open && writer.inTransaction) writer.exec('rollback');
      for (const job of jobs) job.reject(error);

      return;
    }

    for (const settle of outcomes) settle();
  }

  const transaction: Store['transaction'] = (work) =>
    new Promise((resolve, reject) => {
      if (waiting.push({ work, resolve, reject }) === 1) lastCommit = lastCommit.then(commitWaiting);
    });

  return {
    dialect: 'sqlite',
    all: queriesOn(reader),
    transaction,
    sharedTransaction: (_key, work) => transaction(work),
    async close() {
      await lastCommit;
      reader.close();
      writer.close();
    },
  };
}
