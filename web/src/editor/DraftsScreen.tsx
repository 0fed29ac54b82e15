import { Button } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import { Empty } from '../parts/Empty.tsx';
import { LoadedList } from '../parts/Loaded.tsx';
import { Page } from '../parts/Page.tsx';
import { type Column, Table } from '../parts/Table.tsx';
import { api } from '../server/api.ts';
import { readAll } from '../server/pages.ts';
import { humanize } from '../wording/names.ts';
import { DraftTag } from './DraftTag.tsx';
import { NewWorkflowDialog } from './dialogs.tsx';
import type { Draft } from './editing.ts';

const COLUMNS: Column<Omit<Draft, 'definition'>>[] = [
  {
    name: 'Workflow',
    cell: ({ id, name }) => (
      <Link to="/workflows/editor/$id" params={{ id }} className="row-link">
        {name}
      </Link>
    ),
  },
  { name: 'Runs on', isMinor: true, cell: ({ collectionName }) => humanize(collectionName) || 'No record' },
  { name: 'Kept in', isMinor: true, cell: ({ file }) => file ?? 'The editor' },
  { name: 'State', cell: (draft) => <DraftTag {...draft} /> },
];

export function DraftsScreen(): ReactNode {
  const [isCreating, creating] = useDisclosure();
  const drafts = useQuery({
    queryKey: ['drafts'],
    queryFn: () => readAll((cursor) => api.listDrafts({ cursor, limit: 200 })),
  });
  const empty = (
    <Empty icon={Workflow} title="No workflows yet">
      Create one, then draw it or import a BPMN diagram.
    </Empty>
  );

  return (
    <Page
      title="Editor"
      parent={<Link to="/workflows">Workflows</Link>}
      description="Every workflow, with drafts and archived ones."
      actions={drafts.data && <Button onClick={creating.open}>New workflow</Button>}
    >
      <LoadedList query={drafts} empty={empty}>
        {(rows) => (
          <Table
            label="Workflows"
            rows={rows.toSorted(
              (a, b) => Number(a.isArchived) - Number(b.isArchived) || a.name.localeCompare(b.name),
            )}
            keyOf={({ id }) => id}
            columns={COLUMNS}
          />
        )}
      </LoadedList>
      {isCreating && <NewWorkflowDialog onClose={creating.close} />}
    </Page>
  );
}
