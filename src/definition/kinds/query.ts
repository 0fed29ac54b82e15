import { z } from 'zod';
import type { Collection, Field, Relation } from '../catalog.ts';
import { checkField, checkName, checkRelation, named, namesOf } from '../checks/context.ts';
import { checkNumberField, checkSortField } from '../checks/fields.ts';
import { checkFilter } from '../checks/filter.ts';
import { checkOneOf, refuseKeys } from '../checks/keys.ts';
import type { Finding } from '../document/problem.ts';
import { filterSchema } from '../filter.ts';
import type { Slot } from '../form.ts';
import { name, stepSchemaOf } from './common-keys.ts';
import type { Place, StepKind } from './kind.ts';

export const MAX_QUERY_RECORDS = 1000;
const MAX_RELATIONS = 10;
export const FIGURE_OPERATIONS = ['sum', 'avg', 'min', 'max', 'countDistinct'] as const;

const RESERVED_NAMES = ['count', 'records', 'error', 'approvers'];

const figure = z.strictObject({
  sum: name.optional(),
  avg: name.optional(),
  min: name.optional(),
  max: name.optional(),
  countDistinct: name.optional(),
});

const schema = stepSchemaOf('query', {
  relation: name.optional(),
  collection: name.optional(),
  filter: filterSchema.optional(),
  sort: z.strictObject({ field: name, ascending: z.boolean().optional() }).optional(),
  limit: z.int().min(1).max(MAX_QUERY_RECORDS).optional(),
  aggregate: z.record(name, figure).optional(),
  with: z.array(name).min(1).max(MAX_RELATIONS).optional(),
});

export type Query = z.output<typeof schema>;

export interface Figure {
  name: string;
  operation: (typeof FIGURE_OPERATIONS)[number];
  field: string;
}

export function figuresOf({ aggregate = {} }: Pick<Query, 'aggregate'>): Figure[] {
  return Object.entries(aggregate).flatMap(([name, figure]) =>
    FIGURE_OPERATIONS.flatMap((operation) => {
      const field = figure[operation];

      return field === undefined ? [] : { name, operation, field };
    }),
  );
}

export function typeOfFigure({ operation, field }: Figure, fields: Field[] = []): Field['type'] | undefined {
  return operation === 'countDistinct' ? 'Number' : named(fields, field)?.type;
}

function targetOf(step: Query, { collection, context }: Place): Collection | undefined {
  const relation = named(collection?.relations ?? [], step.relation);

  return named(context.collections, step.collection ?? relation?.targetCollection);
}

function fieldsOf(step: Query, place: Place): Field[] {
  return targetOf(step, place)?.fields ?? [];
}

/** Those that lead each of the records to one other, and whose name is free among its fields. */
function singleRelationsOf(step: Query, place: Place): Relation[] {
  const { relations = [], fields = [] } = targetOf(step, place) ?? {};

  return relations.filter(({ name, type }) => type.endsWith('-to-one') && !named(fields, name));
}

function relatedSlotsOf(step: Query, place: Place): Slot[] {
  return singleRelationsOf(step, place)
    .filter(({ name }) => step.with?.includes(name))
    .map(({ name, targetCollection }) => ({
      name,
      parts: named(place.context.collections, targetCollection)?.fields,
    }));
}

function checkWith(step: Query, place: Place, target: Collection): Finding[] {
  return (step.with ?? []).flatMap((name, index) => {
    const path = ['with', index];
    const relation = named(target.relations, name);
    if (!relation?.type.endsWith('-to-many'))
      return checkName(`${target.name} relation`, name, namesOf(singleRelationsOf(step, place)), path);

    const suggestion = `Query ${relation.targetCollection} instead, with its relation to ${target.name}.`;

    return { path, message: `"${name}" leads to many records, and "with" takes one for each.`, suggestion };
  });
}

function resultsOf(step: Query, place: Place): Slot[] {
  const fields = targetOf(step, place)?.fields;
  const count: Slot = { name: 'count', type: 'Number' };
  if (!step.aggregate)
    return [
      count,
      { name: 'records', type: 'Array', items: fields && [...fields, ...relatedSlotsOf(step, place)] },
    ];

  const figures = figuresOf(step).map((figure) => ({
    name: figure.name,
    type: typeOfFigure(figure, fields),
  }));

  return [count, ...figures];
}

function checkAggregate(step: Query, target: Collection): Finding[] {
  if (!step.aggregate) return [];

  return [
    ...refuseKeys(step, ['sort', 'limit', 'with'], 'the figures are taken over every match'),
    ...refuseKeys(step.aggregate, RESERVED_NAMES, "the step's result has that name already", ['aggregate']),
    ...Object.entries(step.aggregate).flatMap(([name, figure]) =>
      checkOneOf(figure, FIGURE_OPERATIONS, 'sum: FIELD', ['aggregate', name]),
    ),
    ...figuresOf(step).flatMap(({ name, operation, field }) => {
      const path = ['aggregate', name, operation];

      return operation === 'sum' || operation === 'avg'
        ? checkNumberField(field, operation, target, path)
        : checkField(field, target, path);
    }),
  ];
}

function checkQuery(step: Query, place: Place): Finding[] {
  const { collection, context } = place;
  const unclear = checkOneOf(step, ['relation', 'collection'], 'collection: NAME');
  if (unclear.length > 0) return unclear;

  const target = targetOf(step, place);
  if (!target && step.relation !== undefined && collection) {
    return checkRelation(step.relation, collection, ['relation']);
  }
  if (!target) return checkName('collection', step.collection, namesOf(context.collections), ['collection']);

  return [
    ...checkFilter(step.filter, target, context.collections, ['filter']),
    ...(step.sort ? checkSortField(step.sort.field, target, context.collections, ['sort', 'field']) : []),
    ...checkAggregate(step, target),
    ...checkWith(step, place, target),
  ];
}

export const query: StepKind<typeof schema> = {
  schema,
  name: 'Query',
  icon: 'list',
  brief:
    'Finds records by relation or collection. sort: {field, ascending}. with: [a to-one relation]. steps.ID has count and records or, with aggregate: {NAME: {sum|avg|min|max|countDistinct: FIELD}}, count and each NAME. A sum of nothing is 0.',
  blank: { id: 'find', title: 'Find records' },
  keys: {
    relation: {
      holds: 'plain',
      isPublic: true,
      label: 'Relation',
      input: {
        widget: 'choice',
        none: 'None',
        options: (_, { collection }) => namesOf(collection?.relations ?? []),
      },
    },
    collection: {
      holds: 'plain',
      isPublic: true,
      label: 'Or a whole collection',
      input: { widget: 'choice', none: 'None', options: (_, { context }) => namesOf(context.collections) },
    },
    filter: {
      holds: 'template',
      isPublic: false,
      label: 'Only where',
      input: { widget: 'filter', collection: targetOf },
    },
    sort: { holds: 'plain', isPublic: true, label: 'Sort by', input: { widget: 'sort', fields: fieldsOf } },
    limit: {
      holds: 'plain',
      isPublic: true,
      label: 'At most',
      input: { widget: 'count', none: 'Every match', max: MAX_QUERY_RECORDS },
    },
    with: {
      holds: 'plain',
      isPublic: true,
      label: 'With the related',
      input: {
        widget: 'choices',
        none: 'None',
        options: (step, place) => namesOf(singleRelationsOf(step, place)),
      },
    },
    aggregate: {
      holds: 'plain',
      isPublic: true,
      label: 'Figures in place of records',
      input: { widget: 'figures', fields: fieldsOf },
    },
  },
  mode: { default: 'auto' },
  wireType: 'task',
  shape: 'task',
  usesRecord: ({ relation }) => relation !== undefined,
  effect: 'none',
  mayWait: () => false,
  leavesOpen: () => false,
  needs: () => ({}),
  lists: (step, place) => (step.aggregate ? undefined : { collection: targetOf(step, place) }),
  results: resultsOf,
  check: checkQuery,
};
