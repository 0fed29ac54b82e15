import { wayAfterFailure } from '../definition/asides.ts';
import { dueMs } from '../definition/graph.ts';
import { FinalRefusal, type Setback, Unmet } from '../effects/outcome.ts';
import { toSafeError } from '../errors.ts';
import type { RuntimeEvent } from '../machine/event.ts';
import { stepOf } from '../machine/run.ts';
import type { Execution } from './execution.ts';
import type { StepView } from './step-view.ts';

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
  const unmet = setback.cause instanceof Unmet ? setback.cause : undefined;
  const isUnmet = unmet && (true as const);
  // A question that is only asked once more has no way out of its own.
  const leadsTo =
    entry.returnTo === undefined ? wayAfterFailure(stepOf(open.plan, open.run, entry), isUnmet) : undefined;
  // What an approved request was refused for stands, unless that was an outage or a lock.
  const isFinal = setback.isFinal || (open.plan.request !== undefined && !setback.cause?.retryable);

  const failure = { type: 'failed' as const, error: unmet?.sentence || error, leadsTo, isUnmet };

  if (unmet)
    execution.keep(entry, { sources: [...(execution.dataOf(entry).sources ?? []), ...unmet.sources] });
  execution.apply(entry, retryOf(execution, { ...setback, isFinal }) ?? failure);
}

/** An error can quote whatever its step had read by then, so it is shown only to those who may read that. */
function keepSourcesOfError(execution: Execution, view: StepView | undefined): void {
  const { entry, open } = execution;
  // A request's sources are the records that it is about.
  if (open.plan.request) return;

  const { sources = [] } = execution.dataOf(entry);
  view?.drawOn(sources);
  execution.keep(entry, { sources: view?.sources ?? sources });
}

/** The work passes this the view through which it reads, and gets it back. */
export type ReadThrough = <View extends StepView>(view: View) => View;

/** Nothing, if the work threw, and the step has failed for that. */
export async function readOrFail<Result>(
  execution: Execution,
  work: (through: ReadThrough) => Promise<Result>,
): Promise<Result | undefined> {
  let reading: StepView | undefined;
  const through: ReadThrough = (view) => {
    reading = view;

    return view;
  };

  try {
    return await execution.read(() => work(through));
  } catch (error) {
    const cause = toSafeError(error);
    execution.report(cause);
    keepSourcesOfError(execution, reading);
    failStep(execution, cause.message, { cause, isFinal: error instanceof FinalRefusal });

    return undefined;
  }
}
