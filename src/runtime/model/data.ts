import { cutOversized } from '../../data/cut-oversized.ts';
import { keyFieldsOf } from '../../definition/catalog.ts';
import type { Use } from '../../definition/cel/compile.ts';
import { A_ROW, exactUsesOf } from '../../definition/cel/row-uses.ts';
import { fieldsNamed } from '../../definition/fields.ts';
import { concealValues } from '../../definition/masks/conceal.ts';
import { rowAsSeen } from '../../definition/masks/mask.ts';
import { partAt, rowOf } from '../../definition/masks/origin.ts';
import { SUPPLIED } from '../../definition/masks/step-flow.ts';
import { contentsOf } from '../../definition/step-contents.ts';
import type { Values } from '../../definition/value.ts';
import type { Step } from '../../definition/workflow.ts';
import type { Question } from '../../machine/question.ts';
import { stands, stepOf } from '../../machine/run.ts';
import { runSightOf } from '../../runs/run-sight.ts';
import type { EarlierResult } from '../results.ts';
import { scopeFor, usesIn } from '../scope.ts';
import type { StepContext } from '../step-context.ts';
import { namedBy } from '../step-results.ts';

function usesOfStep(step: Step): Use[] {
  const open = step.type === 'update-data' ? (step.fields ?? []) : [];

  return [
    ...contentsOf(step, 'template').flatMap(({ value }) => usesIn(value)),
    ...contentsOf(step, 'expression').flatMap(({ value }) => exactUsesOf(String(value))),
    ...open.map((field): Use => ['record', field]),
  ];
}

/** What the step and those before it name. A step that works on another record names that one's fields. */
function namedSoFar(context: StepContext): Use[] {
  const { open, entry, step, situation } = context;
  const earlier = context
    .entriesAt(situation.index.inFrame(entry.frame))
    .filter(stands)
    .map((each) => stepOf(open.plan, open.run, each));

  return [...new Set([step, ...earlier])].flatMap((each) =>
    usesOfStep(each).flatMap((use): Use[] => {
      const [variable, ...names] = use;
      if (variable !== 'record' || each.on === step.on) return [use];

      return each.on === undefined ? [] : [['steps', each.on, ...names]];
    }),
  );
}

/** A step that loads or creates whole rows names none of their fields, and so gives only their keys. */
function usesOfResult(
  context: StepContext,
  { stepName, query, record, resultOf, intent }: EarlierResult,
): Use[] {
  const keysOf = (collection: string, ...path: string[]): Use[] =>
    keyFieldsOf(context.core.database.catalog().collections.get(collection) ?? { fields: [] }).map((name) => [
      'steps',
      stepName,
      ...path,
      name,
    ]);

  if (record && resultOf) return keysOf(record.collection);
  if (query && !query.figures)
    return [['steps', stepName, 'count'], ...keysOf(query.collection, 'records', A_ROW)];
  if (intent?.type !== 'change' || resultOf) return [['steps', stepName]];

  return intent.writes.flatMap((write) =>
    write.kind === 'create' && write.as !== undefined ? keysOf(write.collection, 'created', write.as) : [],
  );
}

function namedPart(values: Values, uses: Use[], path: string[]): Values {
  const isNamed = namedBy(uses, ...path);

  return fieldsNamed(
    Object.keys(values).filter((name) => isNamed(name)),
    (name) => {
      const value = values[name] ?? null;
      const isStep = path.length === 2 && path[0] === 'steps';
      if (isStep && name === 'records' && Array.isArray(value))
        return value.map((row) => namedPart(row as Values, uses, [...path, name, A_ROW]));

      const holdsRows =
        (path.at(-1) === A_ROW && !Array.isArray(value)) ||
        (isStep && name === 'created') ||
        (path.length === 3 && path[2] === 'created');

      return holdsRows && value instanceof Object ? namedPart(value as Values, uses, [...path, name]) : value;
    },
  );
}

/** What the model is sent: the values that its step or an earlier one names, masked as for the user's assistant. */
export async function dataForModel(
  context: StepContext,
  candidates?: Question['candidates'],
): Promise<unknown> {
  const { core, open, entry, user, subject } = context;
  const uses = [
    ...namedSoFar(context),
    ...[...context.results.values()].flatMap((each) => usesOfResult(context, each)),
  ];
  const { scope, drawn } = await scopeFor(
    context,
    subject ? uses : uses.filter(([name]) => name !== 'record'),
  );
  context.consulted = [...drawn.earlier, ...drawn.live];

  const { sight, flowAt } = runSightOf(core.settings, { user, channel: 'mcp' }, open);
  const variables = flowAt(entry)?.scope;
  const steps = Object.entries(scope.steps).map(([id, { values }]) => {
    const named = namedPart(values, uses, ['steps', id]);

    return [
      id,
      cutOversized(variables ? concealValues(named, partAt(partAt(variables, 'steps'), id), sight) : named),
    ];
  });
  const record = namedPart(scope.record?.values ?? {}, uses, ['record']);

  return {
    record: cutOversized(rowAsSeen(sight, subject?.collection ?? '', record)),
    steps: Object.fromEntries(steps),
    inputs: cutOversized(concealValues(scope.inputs.values, rowOf(SUPPLIED, []), sight)),
    candidates: candidates?.map(({ collection, id, values }) => ({
      id,
      values: cutOversized(rowAsSeen(sight, collection, values)),
    })),
  };
}
