import { namesOf } from '../checks/context.ts';
import { name, stepId, stepSchemaOf } from './common-keys.ts';
import type { StepKind } from './kind.ts';

const schema = stepSchemaOf('for-each', { in: stepId, workflow: name });

export const forEach: StepKind<typeof schema> = {
  schema,
  name: 'For each',
  icon: 'repeat',
  blank: { id: 'each', title: 'Run a workflow on each record', in: '', workflow: '' },
  keys: {
    in: { holds: 'earlier-step', isPublic: true, label: 'Query', input: { widget: 'text', example: 'find' } },
    workflow: {
      holds: 'plain',
      isPublic: true,
      label: 'Workflow to run',
      input: { widget: 'choice', options: (_, { context }) => namesOf(context.workflows) },
    },
  },
  mode: { default: 'auto' },
  wireType: 'sub-workflow',
  shape: 'call',
  usesRecord: false,
  effect: 'none',
  mayWait: () => false,
  leavesOpen: () => false,
  needs: ({ workflow }) => ({ workflow }),
  results: () => [{ name: 'outputs', type: 'Array' }],
  check: () => [],
};
