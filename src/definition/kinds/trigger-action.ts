import type { z } from 'zod';
import { type CheckContext, checkName, named, namesOf } from '../checks/context.ts';
import { checkLiteral } from '../checks/values.ts';
import type { Finding } from '../document/problem.ts';
import { slotsOf } from '../form.ts';
import { valuesSchema } from '../value.ts';
import { name, stepSchemaOf } from './common-keys.ts';
import { effect } from './effect-keys.ts';
import type { Place, StepKind } from './kind.ts';

const schema = stepSchemaOf('trigger-action', {
  action: name,
  values: valuesSchema.optional(),
  ...effect.shape,
});

function actionsAt({ context, collection }: Place): CheckContext['actions'] {
  return context.actions.filter((action) => action.collection === collection?.name);
}

function checkValues({ action, values = {} }: z.output<typeof schema>, place: Place): Finding[] {
  const form = named(actionsAt(place), action)?.form;

  return slotsOf(form)
    .filter(({ name, type }) => type !== 'String' && Object.hasOwn(values, name) && values[name] !== '')
    .flatMap((slot) => checkLiteral(values[slot.name], slot, ['values', slot.name]));
}

export const triggerAction: StepKind<typeof schema> = {
  schema,
  name: 'Action',
  icon: 'lightning',
  brief: "Runs an action with its form's values. steps.ID has message and result.",
  blank: { id: 'action', title: 'Run an action', action: '' },
  keys: {
    action: {
      holds: 'plain',
      isPublic: true,
      label: 'Action',
      input: { widget: 'choice', options: (_, place) => namesOf(actionsAt(place)) },
    },
    values: {
      holds: 'template',
      isPublic: false,
      label: 'Its form',
      input: { widget: 'action-values', action: ({ action }) => action },
    },
    ...effect.keys,
  },
  mode: { default: 'confirm' },
  wireType: 'task',
  shape: 'task',
  usesRecord: true,
  effect: (step, place) => (named(actionsAt(place), step.action)?.idempotent ? 'idempotent-call' : 'call'),
  // The action's form may be incomplete, or the action may need approval.
  mayWait: () => true,
  leavesOpen: () => true,
  needs: ({ action }) => ({ action }),
  results: () => [{ name: 'message' }, { name: 'result' }],
  check: (step, place) =>
    place.collection
      ? [
          ...checkName(`${place.collection.name} action`, step.action, namesOf(actionsAt(place)), ['action']),
          ...checkValues(step, place),
        ]
      : [],
};
