import { Button, Checkbox, Group, Text, UnstyledButton, VisuallyHidden } from '@mantine/core';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import type { Value } from '../../../../src/definition/value.ts';
import type { Output } from '../../../../src/doors/client/index.ts';
import { useTableOrder } from '../../parts/field-order.ts';
import { RecordLink } from '../../parts/links.tsx';
import { type Column, Table } from '../../parts/Table.tsx';
import { ValueText } from '../../parts/Values.tsx';
import { counted, countInDigits, humanize } from '../../wording/names.ts';

export interface Sort {
  field: string;
  ascending: boolean;
}

interface Props {
  collection: string;
  page: Output<'list'>;
  sorting?: { sortable: string[]; sort: Sort | undefined; onSort(sort: Sort): void };
  selection?: { ids: string[]; onChange(ids: string[]): void };
}

type Row = { id: string; values: Record<string, Value> };

function Cell({ value }: { value: Value | undefined }): ReactNode {
  const isNested = typeof value === 'object' && value !== null;

  return (
    <div className="clipped">
      {isNested ? counted(Object.keys(value).length, 'value') : <ValueText value={value} />}
    </div>
  );
}

function SortButton({ field, sort, onSort }: { field: string } & NonNullable<Props['sorting']>): ReactNode {
  const ascending = sort?.field === field ? sort.ascending : undefined;
  const Arrow = ascending ? ArrowUp : ArrowDown;

  return (
    <UnstyledButton
      fz="inherit"
      fw="inherit"
      aria-label={`Sort by ${humanize(field)}`}
      onClick={() => onSort({ field, ascending: !ascending })}
    >
      {humanize(field)} {ascending !== undefined && <Arrow size={11} />}
    </UnstyledButton>
  );
}

function selectColumn({ ids, onChange }: NonNullable<Props['selection']>): Column<Row> {
  const toggle = (id: string): void =>
    onChange(ids.includes(id) ? ids.filter((each) => each !== id) : [...ids, id]);

  return {
    name: ' select',
    head: <VisuallyHidden>Select</VisuallyHidden>,
    width: '1%',
    cell: ({ id }) => (
      <Checkbox
        size="xs"
        mt={2}
        pos="relative"
        style={{ zIndex: 1 }}
        aria-label={`Select ${id}`}
        disabled={id === ''}
        checked={ids.includes(id)}
        onChange={() => toggle(id)}
      />
    ),
  };
}

export function RecordTable({
  collection,
  page: { records, recordIds },
  sorting,
  selection,
}: Props): ReactNode {
  const rows = records.map((values, index): Row => ({ id: recordIds[index] ?? '', values }));
  const columns = useTableOrder(Object.keys(records[0] ?? {}), collection).map(
    (field, index): Column<Row> => ({
      name: field,
      head: sorting?.sortable.includes(field) ? <SortButton field={field} {...sorting} /> : humanize(field),
      cell({ id, values }) {
        const cell = <Cell value={values[field]} />;

        return index > 0 ? (
          cell
        ) : (
          <RecordLink collection={collection} id={id} className="row-link">
            {cell}
          </RecordLink>
        );
      },
    }),
  );

  return (
    <Table
      label={humanize(collection)}
      rows={rows}
      keyOf={({ id }) => id}
      columns={selection ? [selectColumn(selection), ...columns] : columns}
    />
  );
}

interface PagerProps {
  number: number;
  size: number;
  total: number;
  onTurn(number: number): void;
}

export function Pager({ number, size, total, onTurn }: PagerProps): ReactNode {
  const last = Math.max(1, Math.ceil(total / size));

  // An old address, or rows that have gone, can leave one past the end.
  useEffect(() => {
    if (number > last) onTurn(last);
  });

  if (last === 1) return null;

  return (
    <Group gap="xs">
      <Text size="sm" c="dimmed" flex={1}>
        Page {countInDigits(number)} of {countInDigits(last)}, {counted(total, 'record')}
      </Text>
      <Button variant="default" disabled={number === 1} onClick={() => onTurn(number - 1)}>
        Previous
      </Button>
      <Button variant="default" disabled={number * size >= total} onClick={() => onTurn(number + 1)}>
        Next
      </Button>
    </Group>
  );
}
