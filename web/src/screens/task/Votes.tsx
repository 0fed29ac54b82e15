import { Group, Stack, Text } from '@mantine/core';
import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Values } from '../../../../src/definition/value.ts';
import { Time } from '../../parts/Time.tsx';
import { Fields, hasValues } from '../../parts/Values.tsx';
import type { Me, RunStep } from '../../server/api.ts';
import { counted, humanize } from '../../wording/names.ts';
import type { Task } from './AnswerButtons.tsx';

type Approval = NonNullable<Task['approval']>;

export function missingVotesOf({ count, votes }: Approval): number {
  return count - votes.length;
}

/** Of a task or a request. */
export function hasVotedOn(
  { approval, undo }: { approval?: Approval; undo?: { approvedBy: string[] } },
  me: Me,
): boolean {
  return approval
    ? approval.votes.some(({ userId }) => userId === me.id)
    : Boolean(undo?.approvedBy.includes(me.email));
}

export function Votes({ votes = [] }: Pick<RunStep, 'votes'>): ReactNode {
  return votes.map(({ userId, email, at, comment }) => (
    <Group key={userId} gap={8} wrap="nowrap" align="start">
      <CircleCheck size={15} color="var(--good)" style={{ flex: 'none', marginTop: 2 }} />
      <Text size="sm" className="exact">
        {email} approved{' '}
        <span className="quiet">
          <Time at={at} />
        </span>
        {comment && `\n${comment}`}
      </Text>
    </Group>
  ));
}

/** Who has agreed, to which values, and how many are missing. */
export function Tally({
  approval,
  values,
  rule,
}: {
  approval: Approval;
  values?: Values;
  rule?: string;
}): ReactNode {
  const { inbox, count, roles, votes } = approval;

  return (
    <Stack component="section" aria-label="Approvals" className="card" p="sm" gap={6}>
      <Text size="sm" fw={550}>
        {votes.length} of {counted(count, 'approval')}, {missingVotesOf(approval)} missing
      </Text>
      <Votes votes={votes} />
      {votes.length > 0 && hasValues(values) && <Fields values={values} />}
      <Text size="xs" c="dimmed">
        {rule ? `The rule "${rule}" asks this of` : 'Asked of'} {humanize(inbox)}
        {roles && `, with the role ${roles.join(' or ')}`}. Whoever started it has no vote, and one decline
        declines.
      </Text>
    </Stack>
  );
}
