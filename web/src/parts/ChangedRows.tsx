import { Group, Stack, Text, VisuallyHidden } from '@mantine/core';
import type { ReactNode } from 'react';
import { type Change, triggersIn } from '../../../src/definition/writes.ts';
import { counted, humanize } from '../wording/names.ts';
import { Side } from './ChangeTable.tsx';
import { LongTable } from './LongTable.tsx';
import { RecordLink } from './links.tsx';
import { Notice } from './Notice.tsx';
import type { Column } from './Table.tsx';
import { Tag, type Tone } from './Tag.tsx';
import { ValueText } from './Values.tsx';

const TONES = { Create: 'good', Update: 'accent', Delete: 'bad' } satisfies Record<string, Tone>;

type Verb = keyof typeof TONES;

/** One row can be written twice, and a new one has no id yet, so only its position tells it from the others. */
type Row = Change & { position: number };

interface RowGroup {
  verb: Verb;
  collection: string;
  rows: Row[];
}

function verbOf({ before, after, isSoftDelete }: Change): Verb {
  if (!after || isSoftDelete) return 'Delete';

  return before ? 'Update' : 'Create';
}

function groupsOf(changes: Change[]): RowGroup[] {
  const groups = new Map<string, RowGroup>();

  for (const [position, change] of changes.entries()) {
    const verb = verbOf(change);
    const key = `${verb} ${change.collection}`;
    const group = groups.get(key) ?? { verb, collection: change.collection, rows: [] };

    group.rows.push({ ...change, position });
    groups.set(key, group);
  }

  return [...groups.values()];
}

function Cell({ row: { before, after }, field }: { row: Row; field: string }): ReactNode {
  if (!after) return <ValueText value={before?.[field]} />;
  if (!Object.hasOwn(after, field)) return <span className="quiet">{before ? 'Unchanged' : 'Not set'}</span>;
  if (!before) return <Side value={after[field]} tone="good" />;

  return (
    <>
      <Side value={before[field]} tone="plain" /> <span aria-hidden>→</span>
      <VisuallyHidden>becomes</VisuallyHidden> <Side value={after[field]} tone="good" />
    </>
  );
}

function RowName({ row }: { row: Row }): ReactNode {
  const { collection, recordId } = row;
  if (recordId === undefined) return <span className="quiet">{row.before ? 'No id' : 'New'}</span>;
  if (verbOf(row) === 'Delete' || row.isLink) return `#${recordId}`;

  return <RecordLink collection={collection} id={recordId} label={`#${recordId}`} />;
}

function repeatsItsId({ recordId, before, after }: Row): boolean {
  return !(before && after) && String((after ?? before)?.id) === recordId;
}

function columnsOf(rows: Row[]): Column<Row>[] {
  const fields = new Set(rows.flatMap(({ before = {}, after }) => Object.keys(after ?? before)));
  if (rows.every(repeatsItsId)) fields.delete('id');

  return [
    { name: '', head: 'Record', width: '1%', cell: (row) => <RowName row={row} /> },
    ...[...fields].map((field) => ({
      name: field,
      head: humanize(field),
      cell: (row: Row) => <Cell row={row} field={field} />,
    })),
  ];
}

function Tables({ changes }: { changes: Change[] }): ReactNode {
  return groupsOf(changes).map(({ verb, collection, rows }) => (
    <Stack key={`${verb} ${collection}`} gap={6}>
      <Group gap={8}>
        <Tag tone={TONES[verb]}>{verb}</Tag>
        <Text size="sm">
          {counted(rows.length, 'row')} in <b>{humanize(collection)}</b>
        </Text>
      </Group>
      <LongTable
        label={`${verb} ${humanize(collection)}${rows[0]?.causedBy ? ', going along' : ''}`}
        rows={rows}
        keyOf={({ position }) => position}
        columns={columnsOf(rows)}
      />
    </Stack>
  ));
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
export function Consequences({ changes }: { changes: Change[] }): ReactNode {
  const along = changes.filter(({ causedBy }) => causedBy);

  return (
    <>
      {along.length > 0 && (
        <Notice tone="warn">
          <b>
            {counted(along.length, 'more row')} {along.length === 1 ? 'goes' : 'go'} along.
          </b>{' '}
          The database changes the rows that refer to those above.
        </Notice>
      )}
      <Tables changes={along} />
      <Triggers changes={changes} />
    </>
  );
}

/** A change set, as one table for each collection and kind of write. */
export function ChangedRows({ changes }: { changes: Change[] }): ReactNode {
  if (changes.length === 0)
    return (
      <Text size="sm" c="dimmed">
        No rows change.
      </Text>
    );

  return (
    <Stack gap="sm">
      <Tables changes={changes.filter(({ causedBy }) => !causedBy)} />
      <Consequences changes={changes} />
    </Stack>
  );
}
