import type { ReactNode } from 'react';
import type { Value, Values } from '../../../src/definition/value.ts';
import { humanize } from '../wording/names.ts';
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

export function ChangeTable({ before = {}, after }: { before?: Values; after?: Values }): ReactNode {
  const fields = Object.keys(after ?? before);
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
