import { grantsOf } from '../access/grants.ts';
import type { Core } from '../core/core.ts';
import type { Records } from '../data/records.ts';
import { titleOf } from '../definition/graph.ts';
import type { Facts } from '../definition/value.ts';
import type { StepType } from '../definition/workflow.ts';
import { toSafeError } from '../errors.ts';
import type { RunEvent } from '../machine/event.ts';
import { currentEntry, type Plan, type Progress, stepOf } from '../machine/run.ts';
import { type RunData, withStepData } from '../machine/step-data.ts';
import { begin, transition } from '../machine/transition.ts';
import type { User } from '../store/users.ts';
import { changeOf } from './effects/update.ts';
import { type Decision, StepContext } from './step-context.ts';
import { decide } from './steps/decide.ts';

interface PreviewedStep {
  stepName: string;
  title: string;
  type: StepType;
  selectedOption?: string;
}

type Change = ReturnType<typeof changeOf> & { stepName: string };

export interface Preview {
  steps: PreviewedStep[];
  changes: Change[];
  /** Null if the run would finish. `proposed` is the write that a person would be asked to confirm there. */
  stopsAt:
    | (PreviewedStep & { reason: 'person' | 'outside-call' | 'error'; error?: string; proposed?: Change })
    | null;
}

/** The real machine and real reads, with writes that are rolled back. Nothing is stored. */
export function preview(
  core: Core,
  user: User,
  plan: Plan,
  recordId: string,
  inputs: Facts,
): Promise<Preview> {
  return core.database
    .as(grantsOf(core.settings, user, 'workflow', core.now()))
    .rehearse((records) => walk(core, user, records, plan, recordId, inputs));
}

async function walk(
  core: Core,
  user: User,
  records: Records,
  plan: Plan,
  recordId: string,
  inputs: Facts,
): Promise<Preview> {
  const subject = { collection: plan.workflow.collection, recordId };
  const changes: Change[] = [];
  let progress: Progress = begin(plan, core.now());
  let data: RunData = { inputs, steps: {} };
  let stop: Partial<NonNullable<Preview['stopsAt']>> = {};

  while (progress.state === 'pending') {
    const context = new StepContext({
      core,
      plan,
      run: { ...progress, ...subject },
      data,
      user,
      records,
      isPreview: true,
    });
    const { stepName, stepIndex } = context.entry;
    let event: RunEvent;

    try {
      const decision = await decide(context);

      if (decision.kind === 'done') {
        data = withStepData(data, stepIndex, { ...decision.data });
        event = { type: 'completed', answer: decision.answer };
      } else if (decision.kind === 'effect' && decision.intent.type === 'update') {
        const { record, values } = decision.intent;
        await records.apply({ writes: [{ kind: 'update', ...record, values }] });
        changes.push({ ...changeOf(decision.intent), stepName });
        data = withStepData(data, stepIndex, { result: context.facts(values) });
        event = { type: 'completed' };
      } else {
        stop = stopFor(context, decision);
        event = { type: 'asked' };
      }
    } catch (error) {
      if (toSafeError(error).retryable) throw error;
      event = { type: 'failed', error: toSafeError(error).message };
    }

    ({ progress } = transition(plan, progress, event, core.now()));
  }

  return { ...pathOf(plan, progress, stop), changes };
}

function stopFor({ step, mode }: StepContext, decision: Decision): Partial<NonNullable<Preview['stopsAt']>> {
  if (decision.kind !== 'ask' || (step.ai && mode === 'auto')) return { reason: 'outside-call' };

  const { proposal } = decision.question;

  return proposal?.type === 'update' ? { proposed: { ...changeOf(proposal), stepName: step.id } } : {};
}

function pathOf(plan: Plan, progress: Progress, stop: Partial<Preview['stopsAt']>): Omit<Preview, 'changes'> {
  const steps = progress.history.map((entry) => {
    const step = stepOf(plan, progress, entry);

    return {
      stepName: step.id,
      title: titleOf(step),
      type: step.type,
      selectedOption: entry.context.selectedOption,
    };
  });
  const last = steps.at(-1);
  if (!last || progress.state === 'finished') return { steps, stopsAt: null };

  const { error } = currentEntry(progress).context;

  return { steps, stopsAt: { ...last, reason: error === undefined ? 'person' : 'error', error, ...stop } };
}
