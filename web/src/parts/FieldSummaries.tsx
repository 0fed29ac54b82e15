import { Stack, VisuallyHidden } from '@mantine/core';
import type { ReactNode } from 'react';
import type { FieldSummary, GroupSummary } from '../../../src/definition/change-summary.ts';
import type { Value } from '../../../src/definition/value.ts';
import { counted, humanize } from '../wording/names.ts';
import { Side } from './ChangeTable.tsx';
import { useTableOrder } from './field-order.ts';
import { Table } from './Table.tsx';

export function Becomes({ before, after }: { before?: Value; after?: Value }): ReactNode {
  return (
    <>
      {before !== undefined && <Side value={before} tone="plain" />}
      {before !== undefined && after !== undefined && (
        <>
          {' '}
          <span aria-hidden>→</span>
          <VisuallyHidden>becomes</VisuallyHidden>{' '}
        </>
      )}
      {after !== undefined && <Side value={after} tone="good" />}
    </>
  );
}

function Summary({ total, values = [], otherCount = 0 }: FieldSummary): ReactNode {
  if (total)
    return (
      <>
        Total <Becomes {...total} />, a difference of{' '}
        <b>{Number(total.difference) > 0 ? `+${total.difference}` : total.difference}</b>
      </>
    );

  return (
    <Stack gap={4}>
      {values.map(({ count, ...sides }) => (
        <div key={JSON.stringify(sides)}>
          <Becomes {...sides} /> in {counted(count, 'row')}
        </div>
      ))}
      {otherCount > 0 && <span className="quiet">Other values in {counted(otherCount, 'row')}</span>}
    </Stack>
  );
}

/** What a large change does to each field, over all its rows. */
export function FieldSummaries({
  label,
  summary: { collection, fields },
}: {
  label: string;
  summary: GroupSummary;
}): ReactNode {
  const order = useTableOrder(
    fields.map(({ field }) => field),
    collection,
  );

  return (
    <Table
      label={label}
      rows={fields.toSorted((one, other) => order.indexOf(one.field) - order.indexOf(other.field))}
      keyOf={({ field }) => field}
      columns={[
        { name: 'Field', width: '25%', cell: ({ field }) => humanize(field) },
        { name: 'Over all rows', cell: (summary) => <Summary {...summary} /> },
      ]}
    />
  );
}
