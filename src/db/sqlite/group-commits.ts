import { setImmediate as nextTurn } from 'node:timers/promises';

const MAX_GROUP = 200;

/** The one connection that writes to a SQLite file. */
export interface WritingConnection {
  execute(text: string): Promise<unknown>;
  isInTransaction(): boolean;
  /** Whether one member's work explains an error that undid its whole group, as a deferred constraint's does. */
  blamesOneMember(error: unknown): boolean;
}

export interface Commits {
  /** Resolves once the commit is durable. Work that shares a commit may be rolled back and run again. */
  transaction<Result>(work: () => Promise<Result>, options: { sharesCommit: boolean }): Promise<Result>;
  drain(): Promise<void>;
}

interface Member {
  work(): Promise<unknown>;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** Transactions take turns. Those that may share a commit and arrive together get one, each in its own savepoint. */
export function groupCommitsOn(connection: WritingConnection): Commits {
  let queue = Promise.resolve();
  let gathering: Member[] | undefined;

  function share(member: Member): void {
    if (gathering && gathering.length < MAX_GROUP) {
      gathering.push(member);
      return;
    }

    const group = [member];
    gathering = group;
    const gathered = nextTurn();
    queue = queue.then(async () => {
      await gathered;
      if (gathering === group) gathering = undefined;
      await commit(connection, group);
    });
  }

  return {
    transaction: (work, { sharesCommit }) =>
      new Promise((resolve, reject) => {
        const member: Member = { work, resolve, reject };

        if (sharesCommit) share(member);
        else queue = queue.then(() => commit(connection, [member]));
      }),
    drain: () => queue,
  };
}

async function commit(connection: WritingConnection, group: Member[]): Promise<void> {
  try {
    await connection.execute('begin immediate');
    const answers: (() => void)[] = [];
    for (const member of group)
      answers.push(await (group.length === 1 ? performed(member) : performInSavepoint(connection, member)));
    await connection.execute('commit');
    for (const answer of answers) answer();
  } catch (error) {
    if (connection.isInTransaction()) await connection.execute('rollback').catch(() => undefined);

    const triesEachAlone = group.length > 1 && connection.blamesOneMember(error);

    for (const member of group) {
      if (triesEachAlone) await commit(connection, [member]);
      else member.reject(error);
    }
  }
}

/** Returns what tells the member's caller, once the commit is done. */
async function performed({ work, resolve }: Member): Promise<() => void> {
  const result = await work();

  return () => resolve(result);
}

/** A refusal waits for the commit too: it may rest on what another member of this very group wrote. */
async function performInSavepoint(connection: WritingConnection, member: Member): Promise<() => void> {
  await connection.execute('savepoint member');

  const answer = await performed(member).catch(async (error: unknown) => {
    // A full disk or a trigger's ROLLBACK undoes the whole transaction.
    if (!connection.isInTransaction()) throw error;
    await connection.execute('rollback to member');

    return () => member.reject(error);
  });
  await connection.execute('release member');

  return answer;
}
