import { groupCommitsOn } from '../db/sqlite/group-commits.ts';
import { type Links, runInTurn } from './chain.ts';
import { type ChainResult, camelCase, type Parameter, type Sql, type Store, toRows } from './sql.ts';
import { connect, type StoreConnection } from './sqlite-connection.ts';

interface Queried extends Pick<StoreConnection, 'columnsOf'> {
  rowsOf(text: string, parameters: Parameter[]): unknown[][];
}

const MAX_KNOWN_QUERIES = 500;

function queriesOn({ rowsOf, columnsOf }: Queried): Sql['all'] {
  const keysByText = new Map<string, string[]>();

  return async <Row>(text: string, ...parameters: Parameter[]) => {
    const rows = rowsOf(text, parameters);
    if (rows.length === 0) return [];

    const keys = keysByText.get(text) ?? columnsOf(text).map(camelCase);
    if (keysByText.size >= MAX_KNOWN_QUERIES) keysByText.clear();
    keysByText.set(text, keys);

    return toRows<Row>(keys, rows);
  };
}

/**
 * Transactions asked for in one turn of the event loop share one commit, each in its own savepoint.
 * Reads meanwhile use a second connection, so they never see what has not been committed.
 */
export function openSqliteStore(path: string, { isForMigration = false } = {}): Store {
  const writer = connect(path, isForMigration ? 'migrating' : 'writing');
  const reader = connect(path, 'reading');

  const commits = groupCommitsOn({
    execute: queriesOn(writer),
    isInTransaction: () => writer.database.open && writer.database.inTransaction,
    // The store has no deferred constraint and no trigger.
    blamesOneMember: () => false,
  });

  /** A commit empties the page cache of every connection but its own. */
  const committedRows: StoreConnection['rowsOf'] = (text, parameters) =>
    (!writer.database.inTransaction && writer.onlyReads(text) ? writer : reader).rowsOf(text, parameters);

  /** Once SQLite has rolled the transaction back by itself, a further statement would commit on its own. */
  function inTransaction<Result>(run: (text: string, parameters: Parameter[]) => Result): typeof run {
    return (text, parameters) => {
      if (!writer.database.inTransaction) throw new Error('The transaction was rolled back');

      return run(text, parameters);
    };
  }

  const write = queriesOn({ ...writer, rowsOf: inTransaction(writer.rowsOf) });
  const idFrom = inTransaction(writer.idFrom);
  const chain = async (links: Links): Promise<ChainResult | undefined> => runInTurn(idFrom, links);

  return {
    dialect: 'sqlite',
    all: queriesOn({ ...reader, rowsOf: committedRows }),
    async transaction(work) {
      const callbacks: (() => void)[] = [];
      const result = await commits.transaction(
        () =>
          work({
            dialect: 'sqlite',
            all: write,
            send: write,
            chain,
            afterCommit: (each) => callbacks.push(each),
          }),
        { sharesCommit: true },
      );
      for (const callback of callbacks) callback();

      return result;
    },
    chain: (links) => commits.transaction(() => chain(links), { sharesCommit: true }),
    async close() {
      await commits.drain();
      reader.database.close();
      writer.database.close();
    },
  };
}
