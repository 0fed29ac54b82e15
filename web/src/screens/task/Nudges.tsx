import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { exactTime } from '../../parts/Time.tsx';
import { humanize } from '../../wording/names.ts';
import type { Task } from './AnswerButtons.tsx';

function escalationInWords({ inbox, roles, at }: NonNullable<Task['escalation']>): string {
  const people = [inbox && humanize(inbox), roles && `the role ${roles.join(' or ')}`]
    .filter(Boolean)
    .join(', with ');

  return at
    ? `From ${exactTime(at)}, it is open to ${people} too.`
    : `It has been escalated, and is open to ${people} too.`;
}

/** What happens while nobody answers. */
export function Nudges({ task: { escalation, remindAt } }: { task: Task }): ReactNode {
  if (!escalation && !remindAt) return null;

  return (
    <Text size="xs" c="dimmed">
      {escalation && escalationInWords(escalation)}{' '}
      {remindAt && `The next reminder is due at ${exactTime(remindAt)}.`}
    </Text>
  );
}
