import type { z } from 'zod';
import type { Actor } from '../../access/actor.ts';
import { may } from '../../access/levels.ts';
import type { Core } from '../../core/core.ts';
import type { Step, Workflow } from '../../definition/workflow.ts';
import { currentEntry, hasEnded } from '../../machine/run.ts';
import type { Intent, Question, StepData } from '../../machine/step-data.ts';
import { canRevise } from '../../machine/transition.ts';
import { questionOf } from '../../runs/answer.ts';
import { visibleResultOf, withoutHiddenFields } from '../../runs/hidden-fields.ts';
import { whyNotAnswer, whyNotSteer } from '../../runs/permissions.ts';
import { type OpenRun, readability, recordOf } from '../../runs/run-access.ts';
import { changeOf } from '../../runtime/effects/update.ts';
import type { runDetail } from '../declared/runs.ts';
import { historyEntryOf } from './history.ts';
import { isoTime } from './page.ts';
import { labelOf, valuesIfReadable } from './record-label.ts';
import { listedRunOf, peopleOf } from './run.ts';
import { summaryOf } from './summary.ts';

type Detail = z.input<typeof runDetail>;
type StepDetail = Detail['steps'][number];

function effectViewOf(
  { settings }: Core,
  intent: Intent | undefined,
  openFields: string[] = [],
): Pick<StepDetail, 'change' | 'call'> {
  switch (intent?.type) {
    case 'update': {
      const change = changeOf(intent);
      const open = Object.fromEntries(openFields.map((field) => [field, intent.expected[field] ?? null]));
      const before = withoutHiddenFields(settings, change.collection, { ...change.before, ...open });
      const after = withoutHiddenFields(settings, change.collection, change.after);

      return { change: { ...change, before, after } };
    }
    case 'action':
      return { call: { name: intent.action, values: intent.values } };
    case 'connector':
      return { call: { name: intent.tool, connector: intent.connector, values: intent.arguments } };
    case undefined:
      return {};
  }
}

function findingsOf(core: Core, found: StepData): Partial<StepDetail> {
  const { question, record, intent, answer, reasoning } = found;
  const result = visibleResultOf(core.settings, found);

  return {
    title: question?.title,
    record: record && { ...record, label: result && labelOf(result.values) },
    result: result?.values,
    comment: answer?.comment,
    reasoning,
    ...effectViewOf(core, intent),
  };
}

function taskOf(core: Core, stepIndex: number, question: Question): Detail['task'] {
  const candidates = question.candidates?.map(({ collection, id, values: stored }) => {
    const values = withoutHiddenFields(core.settings, collection, stored);

    return { id, values, label: labelOf(values) };
  });

  return {
    ...question,
    stepIndex,
    candidates,
    ...effectViewOf(core, question.proposal, Object.keys(question.form ?? {})),
  };
}

/** The diagram needs the steps and their edges. Configured values are for those who may edit them. */
function outlineOf(workflow: Workflow): Workflow {
  const configured = { set: undefined, values: undefined, arguments: undefined, output: undefined };

  return { ...workflow, steps: workflow.steps.map((step) => ({ ...step, ...configured }) as Step) };
}

export async function runDetailOf(core: Core, actor: Actor, open: OpenRun): Promise<Detail> {
  const { run, plan, data } = open;
  const people = peopleOf(core);
  const record = await valuesIfReadable(core, actor.user, recordOf(run));
  const isReadable = await readability(
    core,
    actor.user,
    Object.values(data.steps).flatMap(({ sources = [] }) => sources),
  );
  const mayShow = ({ sources = [] }: StepData = {}): boolean =>
    record !== undefined && sources.every(isReadable);
  const steps: StepDetail[] = [];

  for (const entry of run.history) {
    const found = data.steps[entry.stepIndex] ?? {};

    steps.push({
      ...historyEntryOf(plan, run, entry),
      ...(mayShow(found) && findingsOf(core, found)),
      enteredAt: isoTime(entry.enteredAt),
      frame: entry.frame,
      answeredBy: await people(entry.context.completedBy),
      mayRevise: canRevise(plan, run, entry.stepIndex),
      performed: found.performed ?? false,
      isWithheld: !mayShow(found),
    });
  }

  const { stepIndex, phase } = currentEntry(run);
  const question = questionOf(open);

  return {
    ...(await listedRunOf(core, actor, run, people)),
    summary: await summaryOf(core, actor, open),
    definition: may(actor.user, 'edit-workflows') ? plan.workflow : outlineOf(plan.workflow),
    record,
    inputs: record && data.inputs.values,
    steps,
    task: question && mayShow(data.steps[stepIndex]) ? taskOf(core, stepIndex, question) : undefined,
    isOutcomeUnknown: phase === 'unknown' && !hasEnded(run),
    whyNotAnswer: question && (await whyNotAnswer(core, actor, open)),
    whyNotSteer: await whyNotSteer(core, actor, open),
  };
}
