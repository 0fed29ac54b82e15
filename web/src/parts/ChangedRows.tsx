import { Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useContext } from 'react';
import type { ChangeSummary, GroupSummary } from '../../../src/definition/change-summary.ts';
import {
  type Change,
  kindOfChange,
  SAMPLE_ROWS,
  triggersIn,
  type Write,
} from '../../../src/definition/writes.ts';
import { counted, humanize } from '../wording/names.ts';
import { Becomes, FieldSummaries } from './FieldSummaries.tsx';
import { useTableOrder } from './field-order.ts';
import { LongTable } from './LongTable.tsx';
import { RecordLink } from './links.tsx';
import { Notice } from './Notice.tsx';
import { Owner } from './owner.ts';
import { type Column, Table } from './Table.tsx';
import { Tag, type Tone } from './Tag.tsx';
import { ValueText } from './Values.tsx';

const TONES = { create: 'good', update: 'accent', delete: 'bad' } satisfies Record<string, Tone>;

interface Props {
  changes: Change[];
  changeSummary?: ChangeSummary;
}

/** One row can be written twice, and a new one has no id yet, so only its position tells it from the others. */
type Row = Change & { position: number };

interface RowGroup {
  kind: Write['kind'];
  collection: string;
  rows: Row[];
}

function groupsOf(changes: Change[]): RowGroup[] {
  const groups = new Map<string, RowGroup>();

  for (const [position, change] of changes.entries()) {
    const kind = kindOfChange(change);
    const key = `${kind} ${change.collection}`;
    const group = groups.get(key) ?? { kind, collection: change.collection, rows: [] };

    group.rows.push({ ...change, position });
    groups.set(key, group);
  }

  return [...groups.values()];
}

function Cell({ row: { before, after }, field }: { row: Row; field: string }): ReactNode {
  if (!after) return <ValueText value={before?.[field]} />;
  if (!Object.hasOwn(after, field)) return <span className="quiet">{before ? 'Unchanged' : 'Not set'}</span>;

  return <Becomes before={before && (before[field] ?? null)} after={after[field]} />;
}

function RowName({ row }: { row: Row }): ReactNode {
  const { collection, recordId } = row;
  const named = useContext(Owner)?.rowLabels?.find(
    (each) => each.collection === collection && each.id === recordId,
  );
  const label = named ? `#${recordId} ${named.label}` : `#${recordId}`;
  if (recordId === undefined) return <span className="quiet">{row.before ? 'No id' : 'New'}</span>;
  if (kindOfChange(row) === 'delete' || row.isLink) return label;

  return <RecordLink collection={collection} id={recordId} label={label} />;
}

function repeatsItsId({ recordId, before, after }: Row): boolean {
  return !(before && after) && String((after ?? before)?.id) === recordId;
}

function GroupRows({ label, rows, isWhole }: { label: string; rows: Row[]; isWhole?: boolean }): ReactNode {
  const Rows = isWhole ? Table<Row> : LongTable<Row>;
  const fields = new Set(rows.flatMap(({ before = {}, after }) => Object.keys(after ?? before)));
  if (rows.every(repeatsItsId)) fields.delete('id');

  const columns: Column<Row>[] = [
    { name: '', head: 'Record', cell: (row) => <RowName row={row} /> },
    ...useTableOrder([...fields], rows[0]?.collection).map((field) => ({
      name: field,
      head: humanize(field),
      cell: (row: Row) => <Cell row={row} field={field} />,
    })),
  ];

  return <Rows label={label} rows={rows} keyOf={({ position }) => position} columns={columns} />;
}

export function Tables({
  changes,
  summaries,
  isWhole,
}: {
  changes: Change[];
  summaries?: GroupSummary[];
  isWhole?: boolean;
}): ReactNode {
  return groupsOf(changes).map(({ kind, collection, rows }) => {
    const summary = summaries?.find((each) => each.kind === kind && each.collection === collection);
    const count = summary?.count ?? rows.length;
    const label = `${humanize(kind)} ${humanize(collection)}${rows[0]?.causedBy ? ', going along' : ''}`;

    return (
      <Stack key={label} gap={6}>
        <Group gap={8}>
          <Tag tone={TONES[kind]}>{humanize(kind)}</Tag>
          <Text size="sm">
            {counted(count, 'row')} in <b>{humanize(collection)}</b>
          </Text>
        </Group>
        {summary && count > SAMPLE_ROWS && <FieldSummaries label={`${label}, by field`} summary={summary} />}
        {count > rows.length && (
          <Text size="xs" c="dimmed">
            A sample of {counted(rows.length, 'row')}
          </Text>
        )}
        <GroupRows label={label} rows={rows} isWhole={isWhole} />
      </Stack>
    );
  });
}

function Triggers({ changes }: { changes: Change[] }): ReactNode {
  const names = triggersIn(changes);
  const count = changes.find(({ changedByTriggers }) => changedByTriggers !== undefined)?.changedByTriggers;
  if (names.length === 0) return null;

  return (
    <Notice tone="warn">
      This fires the database's {names.length === 1 ? 'trigger' : 'triggers'} <b>{names.join(', ')}</b>, which{' '}
      {count === undefined ? 'may change other rows' : `changed ${counted(count, 'other row')}`}.
    </Notice>
  );
}

/** What the database adds to a change: the rows that its foreign keys take along, and its triggers. */
export function Consequences({ changes, changeSummary }: Props): ReactNode {
  const along = changes.filter(({ causedBy }) => causedBy);
  const summaries = changeSummary?.groups.filter(({ goesAlong }) => goesAlong);
  const count = summaries?.reduce((sum, group) => sum + group.count, 0) ?? along.length;

  return (
    <>
      {along.length > 0 && (
        <Notice tone="warn">
          <b>
            {counted(count, 'more row')} {count === 1 ? 'goes' : 'go'} along.
          </b>{' '}
          The database changes the rows that refer to those above.
        </Notice>
      )}
      <Tables changes={along} summaries={summaries} />
      <Triggers changes={changes} />
    </>
  );
}

/** A change set, as one table for each collection and kind of write. */
export function ChangedRows({ changes, changeSummary }: Props): ReactNode {
  if (changes.length === 0)
    return (
      <Text size="sm" c="dimmed">
        No rows change.
      </Text>
    );

  return (
    <Stack gap="sm">
      <Tables
        changes={changes.filter(({ causedBy }) => !causedBy)}
        summaries={changeSummary?.groups.filter(({ goesAlong }) => !goesAlong)}
      />
      <Consequences changes={changes} changeSummary={changeSummary} />
    </Stack>
  );
}
