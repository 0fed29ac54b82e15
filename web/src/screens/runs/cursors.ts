import type { Tone } from '../../parts/Tag.tsx';
import type { Run, RunStep } from '../../server/api.ts';
import { isActive, STATUSES } from './run-facts.tsx';

/** The steps that a parked run waits at. A `parallel` step only waits for its branches, which are listed instead. */
export function waitingStepsOf({ runState, steps }: Run): RunStep[] {
  if (runState !== 'started') return [];

  return steps.filter(({ isCurrent, stepDefinition }) => isCurrent && stepDefinition.taskType !== 'parallel');
}

/** Whether the step that is open waits for a time or an event, and so for nobody. */
export function isPaused({ runState, steps, stepIndex }: Run): boolean {
  return runState === 'started' && steps[stepIndex]?.context.waitingFor !== undefined;
}

function currentToneOf(run: Run, step: RunStep): Tone {
  if (step.context.waitingFor || !waitingStepsOf(run).includes(step)) return 'accent';

  return run.summary.status === 'failed' && step.context.error ? 'bad' : 'warn';
}

export function toneOf(run: Run, step: RunStep): Tone {
  if (step.isCurrent) return currentToneOf(run, step);
  if (!isActive(run) && step.stepIndex === run.stepIndex) return STATUSES[run.summary.status].tone;
  if (step.cancelled || step.revised) return 'plain';
  if (step.context.error) return 'bad';

  return step.done && !step.context.declined ? 'good' : 'plain';
}

/** Branches are numbered from 1 in the order in which they began. */
export function branchNumberOf({ steps }: Run, { thread }: RunStep): number | undefined {
  if (thread === undefined) return undefined;

  return steps.filter((step) => step.thread === step.stepIndex && step.stepIndex <= thread).length;
}
