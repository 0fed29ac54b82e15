import { DatabaseFailure, type Driver, failedWith, type Outcome, type Sql, type Work } from './driver.ts';

/** A connection taken from a server's pool. */
export interface Lease {
  run(statement: Sql, isPrepared: boolean): Promise<Outcome>;
  command(text: 'begin' | 'commit' | 'rollback'): Promise<void>;
  /** A connection in doubt is closed and not given to the next caller. */
  release(isInDoubt: boolean): void;
}

export function overPool(acquire: () => Promise<Lease>): Pick<Driver, 'run' | 'scan' | 'transaction'> {
  async function withLease<Result>(use: (lease: Lease) => Promise<Result>): Promise<Result> {
    const lease = await acquire().catch((cause: unknown) => {
      throw new DatabaseFailure('unknown', cause);
    });

    try {
      const result = await use(lease);
      lease.release(false);

      return result;
    } catch (error) {
      lease.release(failedWith(error, 'unknown', 'schema-changed'));
      throw error;
    }
  }

  return {
    run: (statement) => withLease((lease) => lease.run(statement, true)),
    scan: (statement) => withLease(async (lease) => (await lease.run(statement, false)).rows),
    transaction: (work) => withLease((lease) => transact(lease, work)),
  };
}

async function transact<Result>(lease: Lease, work: Work<Result>): Promise<Result> {
  await lease.command('begin');

  try {
    const result = await work({ run: (statement) => lease.run(statement, true) });
    await lease.command('commit').catch(doubtTimeout);

    return result;
  } catch (error) {
    // A connection in doubt is closed, which rolls it back.
    if (!failedWith(error, 'unknown')) await lease.command('rollback').catch(doubtTimeout);
    throw error;
  }
}

/** A commit that was cut short may still have happened. */
function doubtTimeout(error: unknown): never {
  throw failedWith(error, 'timeout') ? new DatabaseFailure('unknown', error) : error;
}
