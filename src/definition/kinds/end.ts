import type { Finding } from '../document/problem.ts';
import { valueSchema } from '../value.ts';
import { stepSchemaOf } from './common-keys.ts';
import type { StepKind } from './kind.ts';

const schema = stepSchemaOf('end', { output: valueSchema.optional() });

const NOTHING_FOLLOWS: Finding = {
  path: ['next'],
  message: 'Nothing follows an "end" step.',
  suggestion: 'Remove "next".',
};

export const end: StepKind<typeof schema> = {
  schema,
  name: 'End',
  icon: 'flag',
  brief: 'Finishes, and gives output to the caller.',
  blank: { id: 'end', title: 'Done' },
  keys: {
    output: {
      holds: 'template',
      isPublic: false,
      label: 'What the caller gets back',
      input: { widget: 'value' },
    },
  },
  // As a run's history reports it. The step itself asks nobody.
  mode: { fixed: 'manual' },
  wireType: 'end',
  shape: 'end',
  usesRecord: false,
  effect: 'none',
  mayWait: () => false,
  leavesOpen: () => false,
  needs: () => ({}),
  exits: () => [],
  results: () => [],
  check: ({ next }) => (next === undefined ? [] : [NOTHING_FOLLOWS]),
};
