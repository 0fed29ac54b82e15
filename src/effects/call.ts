import type { LogEntry } from '../audit/log.ts';
import type { Parts } from '../core.ts';
import type { Deed } from '../definition/rules.ts';
import type { Effect, Source } from './effect.ts';
import { retryDuringOutage } from './outages.ts';
import { notHappened, type Outcome } from './outcome.ts';

/** A call of anything outside the company's database: an action, a connector or the mail server. */
export interface Call {
  logEntry: LogEntry;
  deed: Deed;
  idempotent: boolean;
  needsApproval?: boolean;
  /**
   * Gets the call ready, and returns the function that makes it. An error from here means that nothing was
   * called. One from the returned function means that nobody knows.
   */
  prepare(source: Source): Promise<() => Promise<Outcome>>;
}

export function callEffect({ log }: Parts<'log'>, planCall: () => Call | Promise<Call>): Effect {
  return async (source) => {
    const { logEntry, deed, idempotent, needsApproval, prepare } = await planCall();

    async function perform(): Promise<Outcome> {
      let makeCall: () => Promise<Outcome>;

      try {
        makeCall = await retryDuringOutage(() => prepare(source));
        // Last of all, so that the records which the call is handed are no newer than those compared here.
        await retryDuringOutage(() => source.basis.check());
      } catch (error) {
        const outcome = notHappened(error);
        if (outcome.kind === 'refused' && outcome.cause?.cause)
          log.warn(
            { err: outcome.cause.cause, runId: source.runId },
            `A call was not made: ${outcome.error}`,
          );

        return outcome;
      }

      return makeCall();
    }

    return { logEntry, deed, needsApproval, isRepeatable: idempotent, perform };
  };
}
