import { dueMs } from '../definition/graph.ts';
import { FinalRefusal, type Setback } from '../effects/outcome.ts';
import { toSafeError } from '../errors.ts';
import type { RuntimeEvent } from '../machine/event.ts';
import { stepOf } from '../machine/run.ts';
import type { Execution } from './execution.ts';

/** The pause before the current step is tried again, if its `retry` has a try left. */
export function retryOf(
  { open, entry, core, canPause }: Execution,
  { isFinal = false, retryAfterMs = 0 }: Setback,
): Extract<RuntimeEvent, { type: 'paused' }> | undefined {
  const { retry } = stepOf(open.plan, open.run, entry);
  const { retries = 0 } = entry.context;
  if (!retry || retries >= retry.times || isFinal || !canPause) return undefined;

  const pauseMs = Math.max(dueMs(retry.after) * 2 ** retries, retryAfterMs);

  return { type: 'paused', waitingFor: 'retry', until: core.now() + pauseMs };
}

/** For a step that is known not to have happened: it is tried again, leads to `onError`, or waits for a person. */
export function failStep(execution: Execution, error: string, setback: Setback = {}): void {
  const { open, entry } = execution;
  // A question that is only asked once more has no way out of its own.
  const leadsTo = entry.returnTo === undefined ? stepOf(open.plan, open.run, entry).onError : undefined;
  // What an approved request was refused for stands, unless that was an outage or a lock.
  const isFinal = setback.isFinal || (open.plan.request !== undefined && !setback.cause?.retryable);

  execution.apply(entry, retryOf(execution, { ...setback, isFinal }) ?? { type: 'failed', error, leadsTo });
}

/** Nothing, if the work threw, and the step has failed for that. */
export async function readOrFail<Result>(
  execution: Execution,
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await execution.read(work);
  } catch (error) {
    const cause = toSafeError(error);
    execution.report(cause);
    failStep(execution, cause.message, { cause, isFinal: error instanceof FinalRefusal });

    return undefined;
  }
}
