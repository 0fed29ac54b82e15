import { setTimeout as sleep } from 'node:timers/promises';
import { LastingOutage } from '../data/failures.ts';
import { toSafeError } from '../errors.ts';
import { BasisChanged } from './outcome.ts';

/** Long enough for a database to restart. */
const PAUSES_MS = [50, 250, 1000, 2000, 4000];

export function isOutage(error: unknown): boolean {
  return !(error instanceof BasisChanged) && toSafeError(error).code === 'unavailable';
}

/** Repeats work that is safe to repeat while a database cannot be reached. */
export async function retryDuringOutage<Result>(
  work: () => Promise<Result>,
  mayPass = isOutage,
): Promise<Result> {
  for (const pause of PAUSES_MS) {
    try {
      return await work();
    } catch (error) {
      if (error instanceof LastingOutage || !mayPass(error)) throw error;
      await sleep(pause);
    }
  }

  return work();
}
