import { z } from 'zod';
import type { Collection, Field } from '../catalog.ts';
import { named, namesOf } from '../checks/context.ts';
import { filterSchema } from '../filter.ts';
import { name, stepSchemaOf } from './common-keys.ts';
import type { Place, StepKind } from './kind.ts';

export const MAX_QUERY_RECORDS = 1000;
export const FIGURE_OPERATIONS = ['sum', 'avg', 'min', 'max'] as const;

const figure = z.strictObject({
  sum: name.optional(),
  avg: name.optional(),
  min: name.optional(),
  max: name.optional(),
});

const schema = stepSchemaOf('query', {
  relation: name.optional(),
  collection: name.optional(),
  filter: filterSchema.optional(),
  sort: z.strictObject({ field: name, ascending: z.boolean().optional() }).optional(),
  limit: z.int().min(1).max(MAX_QUERY_RECORDS).optional(),
  aggregate: z.record(name, figure).optional(),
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

function targetOf(step: Query, { collection, context }: Place): Collection | undefined {
  const relation = named(collection?.relations ?? [], step.relation);

  return named(context.collections, step.collection ?? relation?.targetCollection);
}

function fieldsOf(step: Query, place: Place): Field[] {
  return targetOf(step, place)?.fields ?? [];
}

export const query: StepKind<typeof schema> = {
  schema,
  name: 'Query',
  icon: 'list',
  blank: { id: 'find', title: 'Find records' },
  keys: {
    relation: {
      holds: 'plain',
      isPublic: true,
      label: 'Relation',
      input: { widget: 'choice', options: (_, { collection }) => namesOf(collection?.relations ?? []) },
    },
    collection: {
      holds: 'plain',
      isPublic: true,
      label: 'Or a whole collection',
      input: { widget: 'choice', options: (_, { context }) => namesOf(context.collections) },
    },
    filter: {
      holds: 'template',
      isPublic: false,
      label: 'Only where',
      input: { widget: 'filter', fields: fieldsOf },
    },
    sort: { holds: 'plain', isPublic: true, label: 'Sort by', input: { widget: 'sort', fields: fieldsOf } },
    limit: { holds: 'plain', isPublic: true, label: 'At most', input: { widget: 'count' } },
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
  usesRecord: true,
  effect: 'none',
  mayWait: () => false,
  leavesOpen: () => false,
  needs: () => ({}),
  results: () => undefined,
  check: () => [],
};
