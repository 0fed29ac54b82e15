import Database from 'better-sqlite3';
import { runInTurn } from './chain.ts';
import { camelCase, type Parameter, type Sql, type Store, toRows } from './sql.ts';
import { groupCommitsOn } from './sqlite-commits.ts';

const BUSY_TIMEOUT_MS = 5000;
const MAX_CACHED_STATEMENTS = 500;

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
export function openSqliteStore(path: string, { isForMigration = false } = {}): Store {
  const writer = new Database(path, { timeout: BUSY_TIMEOUT_MS });
  writer.pragma('journal_mode = WAL');
  writer.pragma('synchronous = FULL');
  writer.pragma('foreign_keys = ON');
  // Savepoints would otherwise copy the pages that they touch to a temporary file. A migration touches
  // too many to hold them in memory.
  if (!isForMigration) writer.pragma('temp_store = MEMORY');
  const reader = new Database(path, { timeout: BUSY_TIMEOUT_MS, readonly: true });
  const write = queriesOn(writer);

  const commits = groupCommitsOn({
    execute: write,
    isInTransaction: () => writer.open && writer.inTransaction,
    // The store has no deferred constraint and no trigger.
    blamesOneMember: () => false,
  });

  /** Once SQLite has rolled the transaction back by itself, a further statement would commit on its own. */
  const writeInTransaction: Sql['all'] = (text, ...parameters) =>
    writer.inTransaction
      ? write(text, ...parameters)
      : Promise.reject(new Error('The transaction was rolled back'));

  const transaction: Store['transaction'] = async (work) => {
    const callbacks: (() => void)[] = [];
    const result = await commits.transaction(
      () =>
        work({
          dialect: 'sqlite',
          all: writeInTransaction,
          send: writeInTransaction,
          chain: (links) => runInTurn(writeInTransaction, links),
          afterCommit: (each) => callbacks.push(each),
        }),
      { sharesCommit: true },
    );
    for (const callback of callbacks) callback();

    return result;
  };

  return {
    dialect: 'sqlite',
    all: queriesOn(reader),
    transaction,
    chain: (links) => transaction((each) => each.chain(links)),
    async close() {
      await commits.drain();
      reader.close();
      writer.close();
    },
  };
}
