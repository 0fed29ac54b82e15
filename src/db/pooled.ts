import { setTimeout } from 'node:timers/promises';
import {
  DatabaseFailure,
  type Driver,
  failedWith,
  type Session,
  type StatementResult,
  type TransactionOptions,
  type Work,
} from './driver.ts';
import { Lane } from './lane.ts';
import type { Sql } from './sql.ts';
import { Turns } from './turns.ts';

/** The lanes leave connections over, so that no number of writes can keep a read waiting. */
const LANE_WIDTHS = { firstTry: 8, contended: 4, once: 6 };
export const POOL_SIZE = 20;

const MAX_PAUSE_MS = 50;

/** A connection taken from a server's pool. It gives up on a lock after a moment. */
export interface Lease {
  run(statement: Sql, isPrepared: boolean): Promise<StatementResult>;
  /** A patient transaction waits for a lock as long as a statement may take. */
  begin(isPatient: boolean): Promise<void>;
  /** Takes a named lock until the transaction ends. */
  takeTurn(name: string): Promise<void>;
  end(command: 'commit' | 'rollback'): Promise<void>;
  /** A connection in doubt is closed and not given to the next caller. */
  release(isInDoubt: boolean): void;
}

type PoolAccess = Pick<Driver, 'run' | 'scan' | 'transaction' | 'aside'> & {
  /** Has a write that needs no transaction take its place among those that do. */
  takeLane<Result>(write: () => Promise<Result>): Promise<Result>;
  /** Repeats work that met a lock, until the time limit. */
  outlastLocks<Result>(attempt: () => Promise<Result>): Promise<Result>;
};

/** Work that meets a lock gives its connection back and tries again in a narrow lane, where it holds up no other. */
export function overPool(acquire: () => Promise<Lease>, timeoutMs: number): PoolAccess {
  const firstTry = new Lane(LANE_WIDTHS.firstTry);
  const contended = new Lane(LANE_WIDTHS.contended);
  const once = new Lane(LANE_WIDTHS.once);
  const turns = new Turns();
  const deadlineFromNow = (): number => performance.now() + timeoutMs;

  async function withLease<Result>(use: (lease: Lease) => Promise<Result>): Promise<Result> {
    const lease = await acquire().catch((cause: unknown) => {
      throw new DatabaseFailure('unreachable', cause);
    });

    try {
      const result = await use(lease);
      lease.release(false);

      return result;
    } catch (error) {
      lease.release(failedWith(error, 'unknown', 'unreachable', 'schema-changed'));
      throw error;
    }
  }

  async function outlastLocks<Result>(
    attempt: () => Promise<Result>,
    firstLane?: Lane,
    names?: string[],
  ): Promise<Result> {
    let deadline = deadlineFromNow();

    /** A line sends one at a time, so it needs no narrow lane. While it moves, the time limit stands still. */
    const inTurn = (line: string[]): Promise<Result> =>
      turns.take(line, async (movingMs) => {
        deadline += movingMs;
        if (performance.now() >= deadline) throw new DatabaseFailure('locked');

        return firstTry.run(deadline, attempt);
      });

    for (let lane = firstLane; ; lane = contended) {
      try {
        if (names?.length) return await inTurn(names);

        return await (lane ? lane.run(deadline, attempt) : attempt());
      } catch (error) {
        if (!failedWith(error, 'locked', 'deadlock') || performance.now() >= deadline) throw error;
      }

      // Two that stand in each other's way must not come back in step.
      await setTimeout(Math.random() * MAX_PAUSE_MS);
    }
  }

  const aside: Session = {
    run: (statement) => withLease((lease) => lease.run(statement, true)),
    scan: async (statement) => (await withLease((lease) => lease.run(statement, false))).rows,
  };

  return {
    outlastLocks,
    aside,
    run: (statement) => outlastLocks(() => aside.run(statement)),
    scan: (statement) => outlastLocks(() => aside.scan(statement)),
    takeLane: (write) => firstTry.run(deadlineFromNow(), write),
    transaction(work, options = {}) {
      const attempt = () => withLease((lease) => transact(lease, work, options));

      return options.runsOnce
        ? once.run(deadlineFromNow(), attempt)
        : outlastLocks(attempt, firstTry, options.turns);
    },
  };
}

async function transact<Result>(
  lease: Lease,
  work: Work<Result>,
  { runsOnce = false, turns = [] }: TransactionOptions,
): Promise<Result> {
  let result: Result;

  try {
    await lease.begin(runsOnce);
    // Before any row is locked, and in one order, so that they add no deadlock.
    for (const name of turns.toSorted()) await lease.takeTurn(name);
    result = await work({
      run: (statement) => lease.run(statement, true),
      scan: async (statement) => (await lease.run(statement, false)).rows,
    });
  } catch (error) {
    // No commit was sent, and closing the connection rolls the transaction back.
    if (failedWith(error, 'unknown')) throw new DatabaseFailure('unreachable', error.cause);

    await rollBack(lease);
    throw error;
  }

  try {
    await lease.end('commit');
  } catch (error) {
    // A commit that was cut short may still have happened.
    if (failedWith(error, 'timeout')) throw new DatabaseFailure('unknown', error);
    if (!failedWith(error, 'unknown')) await rollBack(lease);
    throw error;
  }

  return result;
}

function rollBack(lease: Lease): Promise<void> {
  return lease.end('rollback').catch((cause: unknown) => {
    throw new DatabaseFailure('unreachable', cause);
  });
}
