import { LastingOutage } from '../data/failures.ts';
import { toSafeError } from '../errors.ts';
import { retry } from '../retry.ts';
import { BasisChanged } from './outcome.ts';

/** Long enough for a database to restart. */
const PAUSES_MS = [50, 250, 1000, 2000, 4000];

export function isOutage(error: unknown): boolean {
  return !(error instanceof BasisChanged) && toSafeError(error).code === 'unavailable';
}

/** Repeats work that is safe to repeat while a database cannot be reached. */
export function retryDuringOutage<Result>(work: () => Promise<Result>, mayPass = isOutage): Promise<Result> {
  return retry(work, PAUSES_MS, (error) => !(error instanceof LastingOutage) && mayPass(error));
}
