import { Group, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { Change } from '../../../../src/definition/writes.ts';
import type { Output } from '../../../../src/doors/client/index.ts';
import { ChangedRows, Consequences } from '../../parts/ChangedRows.tsx';
import { ChangeTable } from '../../parts/ChangeTable.tsx';
import { RecordLink, RunLink } from '../../parts/links.tsx';
import { type Column, Table } from '../../parts/Table.tsx';
import { Tag } from '../../parts/Tag.tsx';
import { exactTime, Time } from '../../parts/Time.tsx';
import { useTeammates } from '../../server/lookups.ts';
import { CHANNEL_NAMES, counted, countInDigits } from '../../wording/names.ts';
import { sizeInWords } from '../../wording/numbers.ts';
import { OutsideChanges, UndoOfEntry } from './Afterwards.tsx';
import { useSeal } from './Seal.tsx';

type Entry = Output<'listActivity'>['items'][number];

const MAX_RECORDS_LINKED = 3;
const STATUS_TAGS: Record<Entry['status'], ReactNode> = {
  completed: null,
  pending: <Tag tone="accent">Pending</Tag>,
  failed: <Tag tone="bad">Failed</Tag>,
  unknown: <Tag tone="warn">Outcome unknown</Tag>,
};

/** A label names other users by number, so that the sealed log holds no address. Quoted text is left as it is. */
function useNamedLabel(label: string): string {
  const { data: people = [] } = useTeammates();

  return label
    .replace(/(?<=^\w+ a file of )(\d+) bytes$/, (_, size) => sizeInWords(Number(size)))
    .replace(
      /"[^"]*"|\buser (\d+)/g,
      (text, id) => people.find((each) => String(each.id) === id)?.email ?? text,
    );
}

/** The rows are drawn only once opened, since a page of entries can hold many thousands. */
function BeforeAndAfter({ changes }: { changes: Change[] }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [first, second] = changes;
  if (!first) return null;

  return (
    <details className="in-cell" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Before and after{second && `, ${counted(changes.length, 'row')}`}</summary>
      <Stack pt={6}>
        {second ? (
          isOpen && <ChangedRows changes={changes} />
        ) : (
          <>
            <ChangeTable {...first} />
            <Consequences changes={changes} />
          </>
        )}
      </Stack>
    </details>
  );
}

function Deed({ entry }: { entry: Entry }): ReactNode {
  const { userEmail, channel, status, detail, collectionName, recordIds, runId, changes = [] } = entry;
  const label = useNamedLabel(entry.label);
  const isAltered = useSeal().data?.entryIds?.includes(entry.id) || entry.isDamaged;
  const unlinked = recordIds.length - MAX_RECORDS_LINKED;

  return (
    <Stack gap={3}>
      <div className="exact">
        <Text span inherit fw={550}>
          {userEmail ?? CHANNEL_NAMES[channel]}
        </Text>{' '}
        {label} {STATUS_TAGS[status]} {isAltered && <Tag tone="bad">Altered</Tag>}
      </div>
      {detail && (
        <Text size="sm" c="dimmed" className="exact">
          {detail}
        </Text>
      )}
      <Group gap="sm" fz="xs">
        {entry.client && (
          <Text span inherit c="dimmed" className="narrow-only">
            Through {entry.client}
          </Text>
        )}
        {entry.proposedBy && (
          <Text span inherit c="dimmed">
            Proposed by {entry.proposedBy}
          </Text>
        )}
        {collectionName &&
          recordIds
            .slice(0, MAX_RECORDS_LINKED)
            .map((id) => <RecordLink key={id} collection={collectionName} id={id} />)}
        {unlinked > 0 && `and ${countInDigits(unlinked)} more`}
        {runId !== null && <RunLink id={runId} />}
        <UndoOfEntry entry={entry} />
      </Group>
      <BeforeAndAfter changes={changes} />
      <OutsideChanges entry={entry} />
    </Stack>
  );
}

const COLUMNS: Column<Entry>[] = [
  { name: 'What happened', cell: (entry) => <Deed entry={entry} /> },
  {
    name: 'Through',
    width: '18%',
    isMinor: true,
    cell: ({ channel, client }) => <span className="quiet">{client ?? CHANNEL_NAMES[channel]}</span>,
  },
  {
    name: 'When',
    width: '1%',
    cell: ({ createdAt }) => (
      <Text size="sm" c="dimmed" style={{ whiteSpace: 'nowrap' }}>
        <Text span inherit visibleFrom="sm">
          {exactTime(createdAt)}
        </Text>
        <Text span inherit hiddenFrom="sm">
          <Time at={createdAt} />
        </Text>
      </Text>
    ),
  },
];

export function ActivityTable({ entries }: { entries: Entry[] }): ReactNode {
  return <Table label="Activity" rows={entries} keyOf={({ id }) => id} columns={COLUMNS} />;
}
