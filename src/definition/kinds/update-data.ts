import { z } from 'zod';
import type { Field } from '../catalog.ts';
import type { Path } from '../cel/template.ts';
import { namesOf } from '../checks/context.ts';
import { checkWrite } from '../checks/values.ts';
import type { Finding } from '../document/problem.ts';
import { valuesSchema } from '../value.ts';
import { stepSchemaOf } from './common-keys.ts';
import { effect } from './effect-keys.ts';
import type { Place, StepKind } from './kind.ts';

// `fields` names what the step leaves open for a person, an assistant or the model to fill in.
const schema = stepSchemaOf('update-data', {
  set: valuesSchema.optional(),
  fields: z.array(z.string()).optional(),
  ...effect.shape,
});

function writableFields({ collection }: Place): Field[] {
  return collection?.fields.filter((field) => !field.isReadOnly && !field.isPrimaryKey) ?? [];
}

function setAndLeftOpen(name: string, path: Path): Finding {
  return {
    path,
    message: `"${name}" is both set and left open.`,
    suggestion: 'Keep it in "set" or in "fields".',
  };
}

export const updateData: StepKind<typeof schema> = {
  schema,
  name: 'Update data',
  icon: 'pencil',
  brief: 'Writes set: {FIELD: value} to the record. fields: [a] are typed in by a person.',
  blank: { id: 'update', title: 'Update the record' },
  keys: {
    set: {
      holds: 'template',
      isPublic: false,
      label: 'Set',
      input: { widget: 'values', slots: (_, place) => writableFields(place) },
    },
    fields: {
      holds: 'plain',
      isPublic: true,
      label: 'Left to fill in',
      input: { widget: 'choices', none: 'Nothing', options: (_, place) => namesOf(writableFields(place)) },
    },
    ...effect.keys,
  },
  mode: { default: 'confirm' },
  wireType: 'task',
  shape: 'task',
  usesRecord: true,
  effect: () => 'database-write',
  mayWait: ({ fields = [] }) => fields.length > 0,
  leavesOpen: ({ fields = [] }) => fields.length > 0,
  needs: () => ({}),
  results: ({ set = {}, fields = [] }) => [...Object.keys(set), ...fields].map((name) => ({ name })),
  check({ set = {}, fields = [] }, { collection }) {
    if (!collection) return [];
    if (Object.keys(set).length + fields.length === 0) {
      return [{ path: [], message: 'This step writes nothing.', suggestion: 'Add "set" or "fields".' }];
    }

    return [
      ...Object.entries(set).flatMap(([name, value]) => checkWrite(name, value, collection, ['set', name])),
      ...fields.flatMap((name, index) =>
        Object.hasOwn(set, name)
          ? setAndLeftOpen(name, ['fields', index])
          : checkWrite(name, undefined, collection, ['fields', index]),
      ),
    ];
  },
};
