import { isDeepStrictEqual } from 'node:util';
import type { Applied, Change, ChangeSet, IndirectWrite, Write } from '../change-set.ts';
import type { Hooks, Writer } from '../records.ts';

/** A set whose rows have been found and locked, in a transaction that waits for `write` or `release`. */
export interface HeldSet {
  changes: Change[];
  /** Stale if a deadlock made the set start over, and it then found other rows or values. */
  write(): Promise<Applied>;
  /** Rolls back, unless the set has been written. */
  release(): Promise<unknown>;
}

/** Thrown to roll the transaction back. */
class NotWritten extends Error {}

/** Applies a set in two halves, so that what it will do can be put on record while that cannot change. */
export function hold(writer: Writer, set: ChangeSet<Write | IndirectWrite>, hooks: Hooks): Promise<HeldSet> {
  return new Promise((resolve, reject) => {
    let held: Change[] | undefined;
    let decide = (_isWanted: boolean): void => {};
    const isWanted = new Promise<boolean>((settle) => {
      decide = settle;
    });

    function finish(wanted: boolean): Promise<Applied> {
      decide(wanted);

      return applying;
    }

    async function announce(changes: Change[]): Promise<void> {
      held ??= changes;
      resolve({ changes, write: () => finish(true), release: () => finish(false).catch(() => undefined) });

      if (!(await isWanted) || !isDeepStrictEqual(changes, held)) throw new NotWritten();
    }

    const applying = writer
      .apply(set, { ...hooks, announce })
      .catch((error: unknown): Applied | Promise<never> =>
        error instanceof NotWritten ? { kind: 'stale' } : Promise.reject(error),
      );
    applying.catch(reject);
  });
}
