import { Group, Stack, Title } from '@mantine/core';
import { Link } from '@tanstack/react-router';
import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { SelectFilter, TextFilter, useFilters } from '../../parts/filters.tsx';
import { useInboxes } from '../../server/lookups.ts';
import { countInDigits, humanize } from '../../wording/names.ts';
import { WorkflowFilter } from '../runs/RunFilters.tsx';

const VIEWS: [string, string][] = [
  ['mine', 'Taken by me'],
  ['overdue', 'Overdue'],
  ['failed', 'Failed steps'],
  ['approvals', 'Approval requests'],
  ['requested', 'Requested by me'],
];

const ORDERS: [string, string][] = [
  ['newest', 'Newest first'],
  ['due', 'Due first'],
];

export function InboxHead(): ReactNode {
  const { data: inboxes = [] } = useInboxes();
  const hasOneTeam = inboxes.filter(({ isTeam }) => isTeam).length === 1;
  const areTasks = useFilters()[0].show !== 'requested';

  return (
    <Stack gap="sm" p="md" pt={22}>
      <Title order={1} fz="xl" fw={600}>
        Inbox
      </Title>
      <nav className="tabs" aria-label="Inboxes">
        <Link to="/inbox" search={{ inbox: undefined }} activeOptions={{ explicitUndefined: true }}>
          All
        </Link>
        {inboxes.map(({ name, isTeam, count, hasMore }) => (
          <Link key={name} to="/inbox" search={{ inbox: name }}>
            {isTeam && hasOneTeam ? 'My team' : humanize(name.replace(/^team:/, 'team '))}{' '}
            {count > 0 && (
              <span className="quiet">
                {countInDigits(count)}
                {hasMore && '+'}
              </span>
            )}
          </Link>
        ))}
      </nav>
      <Group gap="xs" grow>
        <SelectFilter name="show" label="Show" any="Everything" choices={VIEWS} />
        {areTasks && <WorkflowFilter />}
      </Group>
      {areTasks && (
        <Group gap="xs" grow>
          <TextFilter name="search" label="Search tasks" type="search" leftSection={<Search size={13} />} />
          <SelectFilter name="order" label="Order" any="Oldest first" choices={ORDERS} />
        </Group>
      )}
    </Stack>
  );
}
