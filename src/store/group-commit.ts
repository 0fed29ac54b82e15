import { setImmediate as nextTurn } from 'node:timers/promises';
import pg from 'pg';
import type { Store, Transaction } from './sql.ts';

/** More would make the groups smaller. With one, a row that another process holds would stall every run. */
const MAX_GROUPS_IN_FLIGHT = 2;

interface Job {
  key: string;
  work(transaction: Transaction): Promise<unknown>;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

const DEADLOCK = '40P01';

/** A statement failed, and it is not known whose. */
export class RolledBack extends Error {
  constructor(cause: unknown) {
    super('The transaction was rolled back', { cause });
  }
}

function isDeadlock(error: unknown): boolean {
  return error instanceof pg.DatabaseError && error.code === DEADLOCK;
}

/**
 * Lets concurrent work share one PostgreSQL transaction, with its statements interleaved. If one member fails,
 * the group is rolled back and each member runs again in a transaction of its own. So does a deadlock's victim:
 * a group takes locks in an order that none of its members would.
 */
export function groupCommits(alone: Store['transaction']): Store['sharedTransaction'] {
  let waiting: Job[] = [];
  let inFlight = 0;
  let isGathering = false;

  /** Jobs with one key touch the same rows, so they never share. Sorting makes all groups lock in one order. */
  function takeGroup(): Job[] {
    const byKey = new Map<string, Job>();
    for (const job of waiting) if (!byKey.has(job.key)) byKey.set(job.key, job);
    waiting = waiting.filter((job) => byKey.get(job.key) !== job);

    return [...byKey.values()].sort((one, other) => (one.key < other.key ? -1 : 1));
  }

  function again(work: Job['work']): Promise<unknown> {
    return alone(work).catch((error: unknown) => (isDeadlock(error) ? alone(work) : Promise.reject(error)));
  }

  async function commit(group: Job[]): Promise<void> {
    try {
      const results = await alone(async (transaction) => {
        const outcomes = await Promise.allSettled(group.map(({ work }) => work(transaction)));

        return outcomes.map((outcome) => {
          if (outcome.status === 'fulfilled') return outcome.value;
          throw group.length === 1 ? outcome.reason : new RolledBack(outcome.reason);
        });
      });

      for (const [index, { resolve }] of group.entries()) resolve(results[index]);
    } catch (error) {
      for (const { work, resolve, reject } of group) {
        if (error instanceof RolledBack || isDeadlock(error)) again(work).then(resolve, reject);
        else reject(error);
      }
    }
  }

  async function gather(): Promise<void> {
    if (isGathering || waiting.length === 0 || inFlight >= MAX_GROUPS_IN_FLIGHT) return;

    isGathering = true;
    await nextTurn();
    isGathering = false;

    inFlight += 1;
    await commit(takeGroup());
    inFlight -= 1;
    void gather();
  }

  return (key, work) =>
    new Promise((resolve, reject) => {
      waiting.push({ key, work, resolve, reject });
      void gather();
    });
}
