import { z } from 'zod';
import { templatesIn } from '../cel/template.ts';
import { checkOneOf, refuseKeys } from '../checks/keys.ts';
import { parseDate } from '../date.ts';
import type { Finding } from '../document/problem.ts';
import { duration, name, stepSchemaOf } from './common-keys.ts';
import type { StepKind } from './kind.ts';

const schema = stepSchemaOf('wait', {
  for: duration.optional(),
  until: z.string().min(1).optional(),
  event: name.optional(),
  key: z.union([z.string().min(1), z.number()]).optional(),
});

const NOT_A_TIME: Finding = {
  path: ['until'],
  message: '"until" takes a date.',
  suggestion: 'Write one such as 2026-03-31T09:00:00Z, compute it with ${{ }}, or use "for: 2d".',
};

function checkWait(step: z.output<typeof schema>): Finding[] {
  const { until, event } = step;
  const isNoTime = until !== undefined && templatesIn(until).length === 0 && !parseDate(until);

  return [
    ...checkOneOf(step, ['for', 'until', 'event'], 'for: 2d'),
    ...(isNoTime ? [NOT_A_TIME] : []),
    ...(event === undefined ? refuseKeys(step, ['key'], 'the step waits for no event') : []),
  ];
}

export const wait: StepKind<typeof schema> = {
  schema,
  name: 'Wait',
  icon: 'clock',
  brief: 'Pauses for: 3d, until: a date, or until an event with this key (steps.ID.data).',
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
  shape: 'wait',
  usesRecord: false,
  effect: 'none',
  mayWait: () => false,
  leavesOpen: () => false,
  needs: () => ({}),
  results: ({ event }) => (event === undefined ? [] : [{ name: 'data' }]),
  check: checkWait,
};
