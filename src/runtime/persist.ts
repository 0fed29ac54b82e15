import { setTimeout as sleep } from 'node:timers/promises';
import { toSafeError } from '../errors.ts';

/** Long enough for a database to restart. */
const PAUSES_MS = [50, 250, 1000, 2000, 4000];

/** Repeats work that is safe to repeat while a database cannot be reached. */
export async function persist<Result>(work: () => Promise<Result>): Promise<Result> {
  for (const pause of PAUSES_MS) {
    try {
      return await work();
    } catch (error) {
      if (toSafeError(error).code !== 'unavailable') throw error;
      await sleep(pause);
    }
  }

  return work();
}
