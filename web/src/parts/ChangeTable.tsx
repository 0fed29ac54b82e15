import type { ReactNode } from 'react';
import type { Value } from '../../../src/definition/value.ts';
import type { Change } from '../../../src/definition/writes.ts';
import { humanize } from '../wording/names.ts';
import { useTableOrder } from './field-order.ts';
import { Table } from './Table.tsx';
import type { Tone } from './Tag.tsx';
import { ValueText } from './Values.tsx';

export function Side({ value, tone }: { value: Value | undefined; tone: Tone }): ReactNode {
  const isMarked = value !== undefined && typeof value !== 'object';

  return (
    <span className={isMarked ? 'changed' : undefined} data-tone={tone}>
      <ValueText value={value} />
    </span>
  );
}

export function ChangeTable({ collection, before = {}, after }: Partial<Change>): ReactNode {
  const fields = useTableOrder(Object.keys(after ?? before), collection);
  if (fields.length === 0) return null;

  return (
    <Table
      label="Before and after"
      rows={fields}
      keyOf={(field) => field}
      columns={[
        { name: 'Field', width: '30%', cell: humanize },
        { name: 'Before', width: '35%', cell: (field) => <Side value={before[field]} tone="plain" /> },
        {
          name: 'After',
          width: '35%',
          cell: (field) => (after ? <Side value={after[field]} tone="good" /> : 'Deleted'),
        },
      ]}
    />
  );
}
