import { leadsOnWithError } from '../definition/asides.ts';
import type { Use } from '../definition/cel/compile.ts';
import { A_ROW } from '../definition/cel/row-uses.ts';
import type { Facts, Values } from '../definition/value.ts';
import type { ChangeIntent } from '../machine/intent.ts';
import { hasValue, keyOf, MEMBERS, type Reading, type RecordRef, readingsOf } from '../machine/readings.ts';
import { planOf } from '../machine/run.ts';
import type { Query } from '../machine/step-data.ts';
import { hiderOf, visibleResultOf } from '../runs/hidden-fields.ts';
import { figureReadings, rowReadings } from './queries.ts';
import { relatedReadings, withRelated } from './related-rows.ts';
import type { EarlierResult } from './results.ts';
import type { StepView } from './step-view.ts';

export interface ScopeOptions {
  /** Where somebody else has changed one of these since a step read it, `steps` gives this value instead. */
  today?: Reading[];
  /** A query's `records` are used only as `item`, and so. */
  itemUses?: Use[];
}

/** What the expression is given, and the values that this came from, as they were when the step read them. */
interface Taken {
  facts: Facts;
  readings: Reading[];
}

/** Tells whether the expressions name `path.NAME`. One that takes the whole of `path` names every part of it. */
export function namedBy(uses: Use[], ...path: string[]): (name?: string) => boolean {
  const along = uses.filter((use) => path.every((part, index) => (use[index] ?? part) === part));

  return (name) => along.some((use) => name === undefined || (use[path.length] ?? name) === name);
}

function fieldReadings(record: RecordRef, values: Values, isNamed: (name: string) => boolean): Reading[] {
  return readingsOf(record, values).filter(({ field }) => isNamed(field));
}

function queryReadings(
  source: EarlierResult,
  query: Query,
  uses: Use[],
  { itemUses }: ScopeOptions,
): Reading[] {
  const path = ['steps', source.stepName];
  const isNamed = namedBy(uses, ...path);
  const figures = figureReadings(source.queriedAt ?? source.stepIndex, query, source);
  if (query.figures) return figures.filter(({ field }) => isNamed(field));
  if (!isNamed(MEMBERS)) return isNamed('count') ? figures : [];

  const takenFrom = (...names: string[]) =>
    itemUses ? namedBy(itemUses, 'item', ...names) : namedBy(uses, ...path, MEMBERS, A_ROW, ...names);
  const isTaken = takenFrom();
  // Their order follows from the field that they are sorted by.
  const isUsed = (field: string): boolean => field === query.sort?.field || isTaken(field);

  return [
    ...figures,
    ...rowReadings(query, source, isUsed),
    ...relatedReadings(source, (relation) => (isTaken(relation) ? takenFrom(relation) : undefined)),
  ];
}

/** The rows that a change created and named. They come in the order of their writes. */
function createdReadings(
  { stepName, result }: EarlierResult,
  { writes, changes }: ChangeIntent,
  uses: Use[],
): Reading[] {
  const created = changes.filter(({ before }) => !before);

  return writes
    .filter((write) => write.kind === 'create')
    .flatMap(({ collection, as }, index) => {
      const id = created[index]?.recordId;
      if (as === undefined || id === undefined) return [];

      const values = (result.values.created as Record<string, Values>)[as] ?? {};

      return fieldReadings({ collection, id }, values, namedBy(uses, 'steps', stepName, 'created', as));
    });
}

function ownReadings(source: EarlierResult, uses: Use[], options: ScopeOptions): Reading[] {
  const { stepName, result, resultOf, query, intent } = source;
  if (resultOf) return fieldReadings(resultOf, result.values, namedBy(uses, 'steps', stepName));
  if (query) return queryReadings(source, query, uses, options);

  return intent?.type === 'change' && source.performed ? createdReadings(source, intent, uses) : [];
}

/** What any kind of step has under `steps.ID` once it has the key that brings it about. */
function commonValues({ open, entry }: StepView, source: EarlierResult): Values {
  const { steps } = planOf(open.plan, open.run, entry).workflow;
  const step = steps.find(({ id }) => id === source.stepName);

  return {
    ...(step?.approval && { approvers: (source.votes ?? []).map(({ email }) => email) }),
    ...(step && leadsOnWithError(step) && { error: source.error ?? null }),
  };
}

/** One use of `steps.ID` by an expression. `newer` are those of `today` that it is given in place of older values. */
export function resultOf(
  view: StepView,
  source: EarlierResult,
  uses: Use[],
  options: ScopeOptions,
): Taken & { newer: Reading[] } {
  const stored = visibleResultOf(view.core.settings, source) ?? source.result;
  const own = ownReadings({ ...source, result: stored }, uses, options);
  const isOutdatedBy = (today: Reading, reading: Reading): boolean =>
    keyOf(reading) === keyOf(today) &&
    view.expected([reading], source).every((expected) => !hasValue(expected, today.value));
  const newer = source.resultOf
    ? (options.today ?? []).filter((today) => own.some((each) => isOutdatedBy(today, each)))
    : [];
  const whole = source.related
    ? withRelated(stored, source.related, (name) => hiderOf(view.core.settings, name))
    : stored;
  const values = {
    ...whole.values,
    ...Object.fromEntries(newer.map(({ field, value }) => [field, value])),
    ...commonValues(view, source),
  };
  const kept =
    newer.length === 0 ? own : own.filter(({ field }) => !newer.some((today) => today.field === field));

  return { facts: { ...whole, values }, readings: [...(source.basis ?? []), ...kept], newer };
}
