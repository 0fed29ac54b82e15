import { z } from 'zod';
import { stepId, stepSchemaOf } from './common-keys.ts';
import type { StepKind } from './kind.ts';

export const MAX_BRANCHES = 20;

const schema = stepSchemaOf('parallel', { branches: z.array(stepId).min(1).max(MAX_BRANCHES) });

export const parallel: StepKind<typeof schema> = {
  schema,
  name: 'Parallel',
  icon: 'fork',
  brief:
    'Begins each step in branches, and goes on at next once all have led there with a next of their own. An end in a branch ends the run.',
  blank: { id: 'together', title: 'Do these side by side', branches: [] },
  keys: { branches: { holds: 'link', isPublic: true, label: 'Branches', input: { widget: 'branches' } } },
  mode: { fixed: 'auto' },
  wireType: 'task',
  shape: 'fork',
  usesRecord: false,
  effect: 'none',
  mayWait: () => false,
  leavesOpen: () => false,
  needs: () => ({}),
  branches: ({ branches }) => branches,
  results: () => [],
  // The shape of the branches is checked with the rest of the graph.
  check: () => [],
};
