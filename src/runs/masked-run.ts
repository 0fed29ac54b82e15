import type { Onlooker } from '../access/sight.ts';
import { concealedAmong, formWithout } from '../actions/handed-values.ts';
import type { Settings } from '../config/settings.ts';
import { titleOf } from '../definition/graph.ts';
import { conceal, concealText, concealValues } from '../definition/masks/conceal.ts';
import { concealsAny, MASK, masked, rowAsSeen, type Sight } from '../definition/masks/mask.ts';
import { fieldsOf, originOfTemplate, partAt, rowOf } from '../definition/masks/origin.ts';
import { valueWithout } from '../definition/masks/quotes.ts';
import { type StepFlow, SUPPLIED } from '../definition/masks/step-flow.ts';
import type { Facts, Value, Values } from '../definition/value.ts';
import type { Step } from '../definition/workflow.ts';
import type { Change, Write } from '../definition/writes.ts';
import type { Intent } from '../machine/intent.ts';
import type { Answer, Question } from '../machine/question.ts';
import { type ChangedValue, isShortened, UNNAMED_ROWS } from '../machine/readings.ts';
import { type Entry, entryAt, type Plan, stepOf } from '../machine/run.ts';
import type { RunData, StepData } from '../machine/step-data.ts';
import type { Conflict } from '../machine/undo.ts';
import type { Run } from '../store/runs.ts';
import type { OpenRun } from './open-run.ts';
import { type RunSight, runSightOf } from './run-sight.ts';

export const MASKED_ERROR = 'Its message is not shown, since it may quote a value that is masked for you.';

interface Place {
  sight: Sight;
  flow: StepFlow;
  step: Step;
}

export function changeAsSeen(sight: Sight, change: Change): Change {
  const { collection, before, after } = change;
  if (!sight.isLimited) return change;

  return {
    ...change,
    before: before && rowAsSeen(sight, collection, before),
    after: after && rowAsSeen(sight, collection, after),
  };
}

function writeAsSeen(sight: Sight, write: Write): Write {
  const seen = (values?: Values): Values | undefined => values && rowAsSeen(sight, write.collection, values);
  if (write.kind === 'delete') return { ...write, expected: seen(write.expected) };

  const values = seen(write.values) ?? {};

  return write.kind === 'create'
    ? { ...write, values }
    : { ...write, values, increments: seen(write.increments), expected: seen(write.expected) };
}

function intentAsSeen({ sight, flow }: Place, intent: Intent): Intent {
  const result = { values: {} };

  if (intent.type === 'change') {
    const writes = intent.writes.map((write) => writeAsSeen(sight, write));

    return {
      ...intent,
      result,
      writes,
      changes: intent.changes.map((change) => changeAsSeen(sight, change)),
    };
  }

  const values = concealValues(intent.values, flow.sent, sight);

  return {
    ...intent,
    result,
    values: valueWithout(values, concealedAmong(intent.result.quotes, sight)) as Values,
  };
}

/** What a person or the model has filled in. */
function filledInAsSeen<Given extends Answer>({ sight, flow, step }: Place, given: Given): Given {
  const isResult = step.type === 'guideline' || step.type === 'update-data';

  return {
    ...given,
    values: given.values && concealValues(given.values, isResult ? flow.result : flow.sent, sight),
  };
}

function conflictAsSeen(sight: Sight, conflict: Conflict): Conflict[] {
  const { collectionName, field, written, current } = conflict;
  const mask = sight.maskOf(collectionName, field);
  if (sight.hides(collectionName, field)) return [];

  return [mask ? { ...conflict, written: masked(written, mask), current: masked(current, mask) } : conflict];
}

function questionAsSeen(place: Place, question: Question): Question {
  const { sight, flow, step } = place;
  const { title, prompt, candidates, form, proposal, suggested, undo } = question;

  return {
    ...question,
    title: concealText(title, originOfTemplate(titleOf(step), flow.scope), sight),
    prompt: prompt && concealText(prompt, originOfTemplate(step.prompt, flow.scope), sight),
    candidates: candidates?.map((each) => ({
      ...each,
      values: rowAsSeen(sight, each.collection, each.values),
    })),
    form: form && formWithout(form, concealedAmong(proposal?.result.quotes, sight)),
    proposal: proposal && intentAsSeen(place, proposal),
    undo: undo && { ...undo, conflicts: undo.conflicts.flatMap((each) => conflictAsSeen(sight, each)) },
    suggested: suggested && filledInAsSeen(place, suggested),
  };
}

/** A record's fields are masked by the collection that they were really read from. */
function resultAsSeen(sight: Sight, flow: StepFlow, { resultOf, query }: StepData, result: Facts): Values {
  const { values } = result;
  if (resultOf) return rowAsSeen(sight, resultOf.collection, values);
  if (!query) return concealValues(values, flow.result, sight);

  if (query.figures) {
    const hidden = query.figures.filter(({ field }) => sight.hides(query.collection, field));
    const shown = Object.entries(values).filter(([name]) => !hidden.some((figure) => figure.name === name));

    return concealValues(Object.fromEntries(shown), flow.result, sight);
  }

  return {
    ...values,
    records: (values.records as Values[]).map((row) => rowAsSeen(sight, query.collection, row)),
  };
}

/** A figure has the name that its query gave it, and a long value is kept with a digest of it. */
function changedAsSeen(sight: Sight, { steps }: RunData, changed: ChangedValue): ChangedValue[] {
  const { collectionName: collection, recordId: id, field } = changed;
  const figures = (id === UNNAMED_ROWS ? Object.values(steps) : []).flatMap(({ query }) =>
    query?.collection === collection ? (query.figures ?? []).filter(({ name }) => name === field) : [],
  );
  const isOfMasked = figures.some((figure) => concealsAny(sight, [{ collection, field: figure.field }]));
  const mask = isOfMasked ? {} : sight.maskOf(collection, field);
  const seen = (value: Value): Value =>
    masked(value, isShortened({ collection, id, field, value }) ? {} : mask);
  if (sight.hides(collection, field)) return [];

  return [mask ? { ...changed, before: seen(changed.before), after: seen(changed.after) } : changed];
}

function dataAsSeen(place: Place, all: RunData, found: StepData): StepData {
  const { sight, flow } = place;
  const { question, answer, result, intent, output, changed, reasoning } = found;
  const seen = {
    question: question && questionAsSeen(place, question),
    answer: answer && filledInAsSeen(place, answer),
    result: result && { values: resultAsSeen(sight, flow, found, result) },
    intent: intent && intentAsSeen(place, intent),
    output: output === undefined ? undefined : conceal(output, partAt(flow.result, 'output'), sight),
    changed: changed?.flatMap((each) => changedAsSeen(sight, all, each)),
    reasoning: reasoning && concealsAny(sight, fieldsOf(flow.suggested)) ? MASK : reasoning,
  };

  return Object.assign({}, found, seen);
}

/** That an outcome is unknown is never kept from anybody. */
export function errorReplacedBy(text: string, { context }: Entry): string {
  return context.reason === 'outcome-unknown'
    ? `Outcome unknown: it may or may not have happened. ${text}`
    : text;
}

export function errorAsSeen({ sight, flowAt }: RunSight, entry: Entry, error: string): string {
  return concealsAny(sight, flowAt(entry)?.drawn ?? []) ? errorReplacedBy(MASKED_ERROR, entry) : error;
}

function progressAsSeen(seeing: RunSight, plan: Plan, run: Run): Run {
  if (!seeing.sight.isLimited) return run;

  const history = run.history.map((entry) => {
    const { error } = entry.context;

    return error === undefined
      ? entry
      : { ...entry, context: { ...entry.context, error: errorAsSeen(seeing, entry, error) } };
  });
  const waits = run.waits.map((wait) => {
    const entry = entryAt(run, wait.stepIndex);
    const step = stepOf(plan, run, entry);
    const flow = step.type === 'wait' ? seeing.flowAt(entry) : undefined;
    const until = flow && step.type === 'wait' ? fieldsOf(originOfTemplate(step.until, flow.scope)) : [];

    return concealsAny(seeing.sight, until) ? { ...wait, wakeAt: null } : wait;
  });

  return { ...run, history, waits };
}

/** The same for a run whose data is not shown: its errors, and the times that it computed. */
export function maskedProgress(settings: Settings, onlooker: Onlooker, plan: Plan, run: Run): Run {
  const mayTell = run.history.some(
    ({ context }) => context.error !== undefined || context.waitingFor === 'time',
  );

  return mayTell ? progressAsSeen(runSightOf(settings, onlooker, { plan, run }), plan, run) : run;
}

/**
 * A copy of the run for a person or an assistant to be shown, with their masks on. Whatever shows a run's values takes
 * them from here. It is never saved, and no step computes with it. With `only`, the other entries have no data.
 */
export function maskedRun<Open extends OpenRun>(
  settings: Settings,
  onlooker: Onlooker,
  open: Open,
  only?: Entry[],
): Open {
  const { plan, run, data } = open;
  const seeing = runSightOf(settings, onlooker, open);
  const { sight } = seeing;
  if (!sight.isLimited) return open;

  const steps: RunData['steps'] = {};

  for (const entry of only ?? run.history) {
    const [found, flow] = [data.steps[entry.stepIndex], seeing.flowAt(entry)];
    if (found && flow)
      steps[entry.stepIndex] = dataAsSeen({ sight, flow, step: stepOf(plan, run, entry) }, data, found);
  }

  const inputs = { values: concealValues(data.inputs.values, rowOf(SUPPLIED, []), sight) };

  return { ...open, run: { ...run, ...progressAsSeen(seeing, plan, run) }, data: { inputs, steps } };
}
