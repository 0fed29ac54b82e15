import type { CallIntent } from '../../machine/intent.ts';
import type { Outcome } from '../outcome.ts';

/** By these a server says that it has not acted on the request, and may later. */
const TRY_LATER = [408, 425, 429, 503];

export type Failure = Extract<Outcome, { kind: 'refused' | 'unknown' }>;

/**
 * What a status of 300 or more proves. A server may have acted before it redirected or broke, which does not
 * matter only if the call is harmless to repeat.
 */
export function failureByStatus(status: number, isHarmless: boolean, text: string): Failure {
  if (TRY_LATER.includes(status)) return { kind: 'refused', error: text, isFinal: false };
  if (status >= 400 && status < 500) return { kind: 'refused', error: text, isFinal: true };

  return isHarmless
    ? { kind: 'refused', error: text, isFinal: status < 500 }
    : { kind: 'unknown', detail: text, isFinal: true };
}

/** Whether the server broke, perhaps after it had acted. */
export function isInconclusive(status: number): boolean {
  return status >= 500 && !TRY_LATER.includes(status);
}

export function said({ connector }: CallIntent, what: string): string {
  return `The connector "${connector}" ${what}.`;
}
