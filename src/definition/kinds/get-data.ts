import { z } from 'zod';
import { checkField, named, namesOf } from '../checks/context.ts';
import { stepSchemaOf } from './common-keys.ts';
import type { StepKind } from './kind.ts';

const schema = stepSchemaOf('get-data', { fields: z.array(z.string()).min(1).optional() });

export const getData: StepKind<typeof schema> = {
  schema,
  name: 'Read data',
  icon: 'search',
  brief: 'Reads fields: [a, b] into steps.ID. record.FIELD needs no such step.',
  blank: { id: 'read', title: 'Read the record' },
  keys: {
    fields: {
      holds: 'plain',
      isPublic: true,
      label: 'Fields',
      input: {
        widget: 'choices',
        none: 'Every field',
        options: (_, { collection }) => namesOf(collection?.fields ?? []),
      },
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
  results: ({ fields }, { collection }) =>
    fields?.map((name) => named(collection?.fields ?? [], name) ?? { name }) ?? collection?.fields,
  check: ({ fields = [] }, { collection }) =>
    collection ? fields.flatMap((name, index) => checkField(name, collection, ['fields', index])) : [],
};
