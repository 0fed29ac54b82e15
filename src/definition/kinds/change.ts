import { z } from 'zod';
import { named } from '../checks/context.ts';
import { checkWrites } from '../checks/writes.ts';
import { creationsIn, writeTemplateSchema } from '../write-template.ts';
import { MAX_WRITES } from '../writes.ts';
import { stepSchemaOf } from './common-keys.ts';
import { effect } from './effect-keys.ts';
import type { StepKind } from './kind.ts';

export { aimOf, type WriteTemplate } from '../write-template.ts';

const schema = stepSchemaOf('change', {
  writes: z.array(writeTemplateSchema).min(1).max(MAX_WRITES),
  ...effect.shape,
});

export const change: StepKind<typeof schema> = {
  schema,
  name: 'Change rows',
  icon: 'database',
  brief:
    'Writes, all or none. Each is {create: COLLECTION, set, as?}, {update: COLLECTION, id, set | increment} or {delete: COLLECTION, id}. each: ${{ list }} repeats a write per item; where: FILTER replaces id. A row created with as: NAME is created.NAME.FIELD in later writes, and steps.ID.created.NAME.FIELD later.',
  blank: { id: 'change', title: 'Change several rows', writes: [{ update: '' }] },
  keys: {
    writes: {
      holds: { id: 'template', each: 'template', set: 'template', increment: 'template', where: 'template' },
      isPublic: false,
      label: 'Writes',
      input: { widget: 'writes' },
    },
    ...effect.keys,
  },
  mode: { default: 'confirm' },
  wireType: 'task',
  shape: 'task',
  usesRecord: false,
  effect: () => 'database-write',
  mayWait: () => false,
  leavesOpen: () => false,
  needs: () => ({}),
  results({ writes }, { context }) {
    const parts = creationsIn(writes).map(({ name, collection }) => ({
      name,
      parts: named(context.collections, collection)?.fields,
    }));

    return [{ name: 'created', parts }];
  },
  check: ({ writes }, { context }) => checkWrites(writes, context, ['writes']),
};
