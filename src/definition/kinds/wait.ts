import { z } from 'zod';
import { duration, name, stepSchemaOf } from './common-keys.ts';
import type { StepKind } from './kind.ts';

const schema = stepSchemaOf('wait', {
  for: duration.optional(),
  until: z.string().min(1).optional(),
  event: name.optional(),
  key: z.union([z.string().min(1), z.number()]).optional(),
});

export const wait: StepKind<typeof schema> = {
  schema,
  name: 'Wait',
  icon: 'clock',
  blank: { id: 'pause', title: 'Wait', for: '1d' },
  keys: {
    for: { holds: 'plain', isPublic: true, label: 'For', input: { widget: 'text', example: '14d' } },
    until: {
      holds: 'template',
      isPublic: false,
      label: 'Or until',
      input: { widget: 'text', example: '${{ record.due_at }}' },
    },
    event: {
      holds: 'plain',
      isPublic: true,
      label: 'Or for the event',
      input: { widget: 'text', example: 'kyc-result' },
    },
    key: {
      holds: 'template',
      isPublic: false,
      label: 'The event’s key',
      input: { widget: 'text', example: '${{ record.id }}' },
    },
  },
  mode: { fixed: 'auto' },
  wireType: 'task',
  shape: 'task',
  usesRecord: false,
  effect: 'none',
  mayWait: () => false,
  leavesOpen: () => false,
  needs: () => ({}),
  results: ({ event }) => (event === undefined ? [] : [{ name: 'data' }]),
  check: () => [],
};
