import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { RunLink } from '../../parts/links.tsx';
import { type Column, Table } from '../../parts/Table.tsx';
import { Time } from '../../parts/Time.tsx';
import type { ListedRun } from '../../server/api.ts';
import { currentStepOf, DueTag, recordNameOf, StatusTag, starterOf, TRIGGER_ICONS } from './run-facts.tsx';

function Starter({ run }: { run: ListedRun }): ReactNode {
  const Icon = TRIGGER_ICONS[run.triggerType];

  return (
    <Group gap={6} wrap="nowrap" c="dimmed">
      <Icon size={14} />
      <Text span inherit className="clipped">
        {starterOf(run)}
      </Text>
    </Group>
  );
}

const COLUMNS: Column<ListedRun>[] = [
  {
    name: 'Workflow',
    cell: (run) => (
      <RunLink id={run.id} className="row-link">
        {run.workflowName}
      </RunLink>
    ),
  },
  { name: 'Record', cell: recordNameOf },
  {
    name: 'Status',
    cell: (run) => (
      <Group gap={6}>
        <StatusTag run={run} />
        <DueTag run={run} />
      </Group>
    ),
  },
  { name: 'Step', isMinor: true, cell: currentStepOf },
  { name: 'Started by', isMinor: true, cell: (run) => <Starter run={run} /> },
  {
    name: 'Started',
    isMinor: true,
    cell: (run) => (
      <span className="quiet">
        <Time at={run.createdAt} />
      </span>
    ),
  },
];

export function RunTable({ runs, without = [] }: { runs: ListedRun[]; without?: string[] }): ReactNode {
  return (
    <Table
      label="Runs"
      rows={runs}
      keyOf={({ id }) => id}
      columns={COLUMNS.filter(({ name }) => !without.includes(name))}
    />
  );
}
