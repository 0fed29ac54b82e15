import { z } from 'zod';
import type { Finding } from '../document/problem.ts';
import { name, stepId, stepSchemaOf } from './common-keys.ts';
import type { Place, StepKind } from './kind.ts';

export const MAX_OPTIONS = 50;

const option = z.strictObject({ answer: name, when: z.string().optional(), next: stepId.optional() });
const schema = stepSchemaOf('condition', { options: z.array(option).min(1).max(MAX_OPTIONS) });

function checkOptions(step: z.output<typeof schema>, { mode }: Place): Finding[] {
  const decidesAlone = mode === 'auto' && !step.ai;

  return step.options.flatMap(({ answer, when }, index) => {
    const earlier = step.options.slice(0, index);
    const path = ['options', index];

    if (earlier.some((each) => each.answer === answer)) {
      return [
        { path, message: `Two options have the answer "${answer}".`, suggestion: 'Rename one of them.' },
      ];
    }

    if (decidesAlone && when === undefined && earlier.some((each) => each.when === undefined)) {
      const message = `The option "${answer}" is never chosen, because an earlier one has no "when" either.`;

      return [{ path, message, suggestion: 'Add a "when", or "mode: manual" to let a person choose.' }];
    }

    if (mode === 'manual' && when !== undefined) {
      const message = '"when" does nothing here, because in "manual" mode a person chooses unaided.';
      const suggestion = 'Remove it, or set "mode: confirm" to have it suggest an answer.';

      return [{ path: [...path, 'when'], severity: 'warning', message, suggestion }];
    }

    return [];
  });
}

export const condition: StepKind<typeof schema> = {
  schema,
  name: 'Decision',
  icon: 'split',
  brief:
    'options: [{answer, when?, next?}] takes the first whose when holds; the last has none. With mode: manual a person chooses. steps.ID.answer.',
  blank: { id: 'decision', title: 'Decide', options: [{ answer: 'Yes' }, { answer: 'No' }] },
  keys: {
    options: {
      holds: { when: 'expression', next: 'link' },
      isPublic: true,
      label: 'Branches',
      input: { widget: 'options' },
    },
  },
  mode: { default: 'auto' },
  wireType: 'condition',
  shape: 'gateway',
  usesRecord: false,
  effect: 'none',
  // With no default option, a person chooses when no rule holds.
  mayWait: ({ options }) => options.every(({ when }) => when !== undefined),
  leavesOpen: ({ options }) => options.some(({ when }) => when === undefined),
  needs: () => ({}),
  exits: ({ options }) => options.map(({ answer, when, next }) => ({ answer, when, to: next })),
  results: ({ options }) => [
    { name: 'answer', type: 'String', enumValues: options.map(({ answer }) => answer) },
  ],
  check: checkOptions,
};
