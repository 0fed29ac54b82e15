import { CountersignError } from '../errors.ts';
import { type Driver, failedWith, type Session, type Work } from './driver.ts';
import { sql } from './sql.ts';

/** Carries what a caller's own callback threw past the translation of errors. */
export class CallerThrew extends Error {}

export async function callBack<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    throw new CallerThrew('A callback threw', { cause });
  }
}

export function transactionEnded(): CountersignError {
  return new CountersignError('invalid_input', 'The transaction has ended, so it can no longer be used.');
}

/**
 * Gives `work` a driver whose every statement belongs to an open transaction, and whose own transactions are
 * savepoints. A statement that fails outside a savepoint dooms the whole, even if `work` catches the error:
 * PostgreSQL would answer the commit with a rollback, and the others may have rolled back already.
 */
export async function withSavepoints<Result>(
  outer: Driver,
  transaction: Session,
  work: (driver: Driver) => Promise<Result>,
): Promise<Result> {
  const depth = (outer.depth ?? 0) + 1;
  const name = sql.raw(`countersign_${depth}`);
  let doom: unknown;
  let isOpen = true;

  function guarded<Answer>(send: () => Promise<Answer>): Promise<Answer> {
    if (!isOpen) return Promise.reject(transactionEnded());
    if (doom) return Promise.reject(doom);

    return send().catch((error: unknown) => {
      doom ??= error;
      throw error;
    });
  }

  async function inSavepoint<Answer>(inner: Work<Answer>): Promise<Answer> {
    await guarded(() => transaction.scan(sql`savepoint ${name}`));

    try {
      const answer = await inner(transaction);
      await guarded(() => transaction.scan(sql`release savepoint ${name}`));

      return answer;
    } catch (error) {
      if (failedWith(error, 'unknown', 'deadlock')) doom ??= error;
      else {
        await transaction
          .scan(sql`rollback to savepoint ${name}`)
          .then(() => transaction.scan(sql`release savepoint ${name}`))
          .catch(() => {
            doom ??= error;
          });
      }
      throw error;
    }
  }

  try {
    const result = await work({
      ...outer,
      depth,
      run: (statement) => guarded(() => transaction.run(statement)),
      scan: (statement) => guarded(() => transaction.scan(statement)),
      transaction: inSavepoint,
      autocommit: undefined,
    });
    if (doom) throw doom;

    return result;
  } catch (error) {
    // The driver must see these, whatever a callback made of them, to retry or to drop the connection.
    throw failedWith(doom, 'unknown', 'deadlock', 'locked', 'schema-changed') ? doom : error;
  } finally {
    isOpen = false;
  }
}
