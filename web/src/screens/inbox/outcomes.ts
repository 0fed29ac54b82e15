import type { Output } from '../../../../src/doors/client/index.ts';
import type { Tone } from '../../parts/Tag.tsx';
import type { Approval } from './items.ts';

/** What came of an answer. */
export type Outcome = [tone: Tone, text: string];

type Outcomes = Record<Exclude<Approval['status'], 'pending'>, Outcome>;

const OF_ACTION: Outcomes = {
  running: ['accent', 'The action is running.'],
  completed: ['good', 'The action has run.'],
  failed: ['bad', 'The action failed.'],
  unknown: ['warn', 'The action was cut off, so it may or may not have happened. Check before asking again.'],
  rejected: ['plain', 'The action did not run.'],
};

const OF_PROPOSAL: Outcomes = {
  running: ['accent', 'The rows are being written.'],
  completed: ['good', 'The rows are written.'],
  failed: ['bad', 'Nothing was written.'],
  unknown: ['warn', 'Either all rows were written or none.'],
  rejected: ['plain', 'Nothing was written.'],
};

const COUNTED: Outcome = ['accent', 'Your approval is counted. It waits for more.'];

export function outcomeOfRequest({ status, changes, message }: Approval): Outcome {
  if (status === 'pending') return COUNTED;

  const [tone, text] = (changes ? OF_PROPOSAL : OF_ACTION)[status];

  return [tone, `${text} ${message ?? ''}`.trim()];
}

/** `entriesBefore` is how long the run's history was when its question was shown. */
export function outcomeOfAnswer(
  { workflowHistory, runState, summary }: Output<'getRun'>,
  stepIndex: number,
  entriesBefore: number,
): Outcome {
  const since = workflowHistory.filter(
    (each) => each.stepIndex === stepIndex || each.stepIndex >= entriesBefore,
  );
  const [own, ...later] = since;
  const failed = since.find(({ context }) => context.error !== undefined);
  const reasons = later.map(({ context }) => context.awaitingInputReason);

  if (failed) return ['bad', `"${failed.stepDefinition.title}" failed. ${failed.context.error}`];
  if (reasons.includes('values-changed'))
    return ['warn', 'Values changed after it was asked, so nothing was done. It is asked again.'];
  if (reasons.includes('approval-lapsed'))
    return ['warn', 'An earlier approval no longer counts, so it is asked again.'];
  if (own?.context.declined)
    return ['plain', `Declined. The run ${runState === 'aborted' ? 'is aborted' : 'went on'}.`];
  if (runState === 'aborted') return ['bad', summary.message];
  if (own?.cancelled)
    return ['warn', 'The run went back to an earlier step, so this one was not carried out.'];
  if (runState === 'finished') return ['good', 'The run finished.'];
  if (runState !== 'started') return ['accent', 'The answer is taken, and the run is still working.'];

  return own?.context.completedBy === undefined
    ? COUNTED
    : ['good', 'The run went on, and waits at a later step.'];
}
