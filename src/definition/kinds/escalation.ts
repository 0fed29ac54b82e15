import type { Finding } from '../document/problem.ts';
import { name, stepSchemaOf } from './common-keys.ts';
import type { StepKind } from './kind.ts';

const schema = stepSchemaOf('escalation', { inbox: name });

const NO_ASSISTANT: Finding = {
  path: ['assistantMayAnswer'],
  message: 'An assistant may never answer an escalation.',
  suggestion: 'Remove "assistantMayAnswer".',
};

export const escalation: StepKind<typeof schema> = {
  schema,
  name: 'Escalation',
  icon: 'hand-up',
  brief: 'Hands the run to an inbox, whose person it then acts as.',
  blank: { id: 'escalate', title: 'Hand over to an inbox', inbox: '' },
  keys: {
    inbox: {
      holds: 'plain',
      isPublic: true,
      label: 'Inbox',
      input: { widget: 'choice', options: (_, { context }) => context.inboxes },
    },
  },
  mode: { fixed: 'manual' },
  wireType: 'escalation',
  shape: 'task',
  usesRecord: false,
  effect: 'none',
  mayWait: () => true,
  leavesOpen: () => false,
  needs: () => ({}),
  results: () => [],
  check: (step) => (step.assistantMayAnswer ? [NO_ASSISTANT] : []),
};
