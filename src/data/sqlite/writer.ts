import { setImmediate } from 'node:timers/promises';
import { type Driver, failedWith, type Work } from '../driver.ts';
import type { SqliteConnection } from './connection.ts';

const MAX_BATCH = 200;

interface Job {
  /** Does the work, and returns what tells its caller so once the commit is done. */
  perform(): Promise<() => void>;
  reject(error: unknown): void;
}

/** Transactions take turns on one connection. Those that may share a commit and arrive together get one. */
export function createWriter(
  connection: SqliteConnection,
): Pick<Driver, 'transaction'> & { drain(): Promise<void> } {
  let queue = Promise.resolve();
  let gathering: Job[] | undefined;

  function share(job: Job): void {
    if (gathering && gathering.length < MAX_BATCH) {
      gathering.push(job);
      return;
    }

    const batch = [job];
    gathering = batch;
    queue = queue.then(async () => {
      await setImmediate();
      if (gathering === batch) gathering = undefined;
      await commit(connection, batch);
    });
  }

  return {
    transaction<Result>(work: Work<Result>, options?: { sharesCommit: boolean }) {
      return new Promise<Result>((resolve, reject) => {
        const job: Job = { perform: () => work(connection).then((result) => () => resolve(result)), reject };

        if (options?.sharesCommit) share(job);
        else queue = queue.then(() => commit(connection, [job]));
      });
    },
    drain: () => queue,
  };
}

async function commit(connection: SqliteConnection, batch: Job[]): Promise<void> {
  try {
    await connection.execute('begin immediate');

    const answers: (() => void)[] = [];
    for (const job of batch) answers.push(await performInSavepoint(connection, job));

    await connection.execute('commit');
    for (const answer of answers) answer();
  } catch (error) {
    if (connection.database.inTransaction) await connection.execute('rollback').catch(() => undefined);

    // A deferred constraint or a trigger's ROLLBACK undoes the whole batch, though only one job is to blame.
    const blamesOne = batch.length > 1 && failedWith(error, 'unique', 'foreign-key', 'not-null', 'check');

    for (const job of batch) {
      if (blamesOne) await commit(connection, [job]);
      else job.reject(error);
    }
  }
}

/** A refusal waits for the commit too: "already written" may rest on a receipt of this very batch. */
async function performInSavepoint(connection: SqliteConnection, job: Job): Promise<() => void> {
  await connection.execute('savepoint job');

  const answer = await job.perform().catch(async (error: unknown) => {
    if (!connection.database.inTransaction) throw error;
    await connection.execute('rollback to job');

    return () => job.reject(error);
  });
  await connection.execute('release job');

  return answer;
}
