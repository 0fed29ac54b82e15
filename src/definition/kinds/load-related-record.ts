import type { z } from 'zod';
import type { Collection } from '../catalog.ts';
import { checkRelation, named, namesOf } from '../checks/context.ts';
import { checkFilter } from '../checks/filter.ts';
import { filterSchema } from '../filter.ts';
import { name, stepSchemaOf } from './common-keys.ts';
import type { Place, StepKind } from './kind.ts';

const schema = stepSchemaOf('load-related-record', { relation: name, filter: filterSchema.optional() });

function targetOf(step: z.output<typeof schema>, { collection, context }: Place): Collection | undefined {
  return named(context.collections, named(collection?.relations ?? [], step.relation)?.targetCollection);
}

export const loadRelatedRecord: StepKind<typeof schema> = {
  schema,
  name: 'Related record',
  icon: 'link',
  brief: 'Loads one record by relation; steps.ID has its fields, and a later step works on it with on: ID.',
  blank: { id: 'related', title: 'Load a related record', relation: '' },
  keys: {
    relation: {
      holds: 'plain',
      isPublic: true,
      label: 'Relation',
      input: { widget: 'choice', options: (_, { collection }) => namesOf(collection?.relations ?? []) },
    },
    filter: {
      holds: 'template',
      isPublic: true,
      label: 'Only where',
      input: { widget: 'filter', collection: targetOf },
    },
  },
  mode: { default: 'auto' },
  wireType: 'task',
  shape: 'task',
  usesRecord: true,
  effect: 'none',
  // Among several candidates, a person or the model picks.
  mayWait: () => true,
  leavesOpen: () => true,
  needs: () => ({}),
  loads: targetOf,
  results: (step, place) => targetOf(step, place)?.fields,
  check(step, place) {
    const { collection, context } = place;
    const target = targetOf(step, place);
    if (target) return checkFilter(step.filter, target, context.collections, ['filter']);
    if (!collection) return [];

    return checkRelation(step.relation, collection, ['relation']);
  },
};
