import { DatabaseFailure, type Driver, failedWith, type Session } from '../driver.ts';
import type { SqliteConnection } from './connection.ts';
import { groupCommitsOn } from './group-commits.ts';

export function createWriter(
  connection: SqliteConnection,
): Pick<Driver, 'transaction' | 'version'> & { drain(): Promise<void> } {
  const { database } = connection;
  const commits = groupCommitsOn({
    execute: connection.execute,
    isInTransaction: () => database.inTransaction,
    blamesOneMember: (error) => failedWith(error, 'unique', 'foreign-key', 'not-null', 'check'),
  });

  /** Once a trigger has rolled the transaction back, a further statement would commit on its own. */
  const run: Session['run'] = (statement) =>
    database.inTransaction ? connection.run(statement) : Promise.reject(new DatabaseFailure('check'));
  const session: Session = { run, scan: async (statement) => (await run(statement)).rows };

  // SQLite counts only the commits of other connections.
  let ownTransactions = 0;

  return {
    transaction: (work, { sharesCommit = false } = {}) =>
      commits.transaction(() => work(session).finally(() => ownTransactions++), { sharesCommit }),
    async version(isInside, isAfterWrite) {
      if (database.inTransaction && !isInside) return undefined;

      const own = ownTransactions + Number(isAfterWrite);

      return `${own} ${(await connection.execute('pragma data_version')).rows}`;
    },
    drain: commits.drain,
  };
}
