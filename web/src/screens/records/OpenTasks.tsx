import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Input } from '../../../../src/doors/client/index.ts';
import { LoadedList } from '../../parts/Loaded.tsx';
import { RunLink } from '../../parts/links.tsx';
import { Section } from '../../parts/Page.tsx';
import { type Column, Table } from '../../parts/Table.tsx';
import { Time } from '../../parts/Time.tsx';
import { api } from '../../server/api.ts';
import { LIVE } from '../../server/cache.ts';
import { usePages } from '../../server/pages.ts';
import { subjectOf, titleOf } from '../inbox/InboxRow.tsx';
import type { Item } from '../inbox/items.ts';

function TaskLink({ task }: { task: Item }): ReactNode {
  return task.runId ? (
    <RunLink id={Number(task.runId)} className="row-link">
      {titleOf(task)}
    </RunLink>
  ) : (
    <Link to="/inbox" search={{ approval: task.approvalRequestId }} className="row-link">
      {titleOf(task)}
    </Link>
  );
}

const COLUMNS: Column<Item>[] = [
  { name: 'Task', cell: (task) => <TaskLink task={task} /> },
  { name: 'On', cell: subjectOf },
  { name: 'Taken by', isMinor: true, cell: ({ assignee }) => assignee },
  { name: 'Since', isMinor: true, cell: ({ since }) => <Time at={since} /> },
];

/** On the record and on its related records. */
export function OpenTasks(record: Input<'listRecordTasks'>): ReactNode {
  const tasks = usePages([LIVE, 'record tasks', record], (cursor) =>
    api.listRecordTasks({ ...record, cursor }),
  );
  if (!tasks.error && !tasks.data?.length) return null;

  return (
    <Section title="Open tasks">
      <LoadedList query={tasks} empty={null}>
        {(items) => (
          <Table
            label="Open tasks"
            rows={items}
            keyOf={({ runId, stepIndex, approvalRequestId }) => `${runId} ${stepIndex} ${approvalRequestId}`}
            columns={COLUMNS}
          />
        )}
      </LoadedList>
    </Section>
  );
}
