import { setImmediate as nextTurn } from 'node:timers/promises';

const MAX_GROUP = 200;
/** Smaller groups take turns: the event loop works on one while the next is committed. */
const MAX_GROUP_ELSEWHERE = 12;

/** The one connection that writes to a SQLite file. */
export interface WritingConnection<Portable = never> {
  execute(text: string): Promise<unknown>;
  isInTransaction(): boolean;
  /** Whether one member's work explains an error that undid its whole group, as a deferred constraint's does. */
  blamesOneMember(error: unknown): boolean;
  /** May commit these in its place, and give their results. With no answer, none of them has been written. */
  commitElsewhere?(works: Portable[]): Promise<unknown[] | undefined>;
}

export interface Commits<Portable> {
  /**
   * Resolves once the commit is durable. Work that shares a commit may be rolled back and run again.
   * `portable` is the same work as data, for `commitElsewhere`.
   */
  transaction<Result>(
    work: () => Promise<Result>,
    options: { sharesCommit: boolean; portable?: Portable },
  ): Promise<Result>;
  drain(): Promise<void>;
}

interface Member<Portable> {
  work(): Promise<unknown>;
  portable?: Portable;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** Transactions take turns. Those that may share a commit and arrive together get one, each in its own savepoint. */
export function groupCommitsOn<Portable = never>(connection: WritingConnection<Portable>): Commits<Portable> {
  const maxGroup = connection.commitElsewhere ? MAX_GROUP_ELSEWHERE : MAX_GROUP;
  let queue = Promise.resolve();
  let gathering: Member<Portable>[] | undefined;

  function share(member: Member<Portable>): void {
    if (gathering && gathering.length < maxGroup) {
      gathering.push(member);
      return;
    }

    const group = [member];
    gathering = group;
    // A group that has waited behind another goes at once, or the members of that one would join it, and the event
    // loop would have nothing to do during its commit.
    const gathered = nextTurn();
    queue = queue.then(async () => {
      await gathered;
      if (gathering === group) gathering = undefined;
      const rest = await withoutPortable(connection, group);
      if (rest.length > 0) await commit(connection, rest);
    });
  }

  return {
    transaction: (work, { sharesCommit, portable }) =>
      new Promise((resolve, reject) => {
        const member: Member<Portable> = { work, portable, resolve, reject };

        if (sharesCommit) share(member);
        else queue = queue.then(() => commit(connection, [member]));
      }),
    drain: () => queue,
  };
}

/** The members that are left once the portable ones have been offered elsewhere. */
async function withoutPortable<Portable>(
  connection: WritingConnection<Portable>,
  group: Member<Portable>[],
): Promise<Member<Portable>[]> {
  const offered = group.filter((member) => member.portable !== undefined);

  try {
    const results = await connection.commitElsewhere?.(offered.map(({ portable }) => portable as Portable));
    if (!results) return group;

    for (const [index, member] of offered.entries()) member.resolve(results[index]);
  } catch (error) {
    for (const member of offered) member.reject(error);
  }

  return group.filter((member) => member.portable === undefined);
}

async function commit(connection: WritingConnection, group: Member<unknown>[]): Promise<void> {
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
async function performed({ work, resolve }: Member<unknown>): Promise<() => void> {
  const result = await work();

  return () => resolve(result);
}

/** A refusal waits for the commit too: it may rest on what another member of this very group wrote. */
async function performInSavepoint(
  connection: WritingConnection,
  member: Member<unknown>,
): Promise<() => void> {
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
