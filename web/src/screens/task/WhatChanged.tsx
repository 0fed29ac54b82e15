import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { LongTable } from '../../parts/LongTable.tsx';
import { Notice } from '../../parts/Notice.tsx';
import { ValueText } from '../../parts/Values.tsx';
import { humanize } from '../../wording/names.ts';
import type { Task } from './AnswerButtons.tsx';

type ChangedValue = NonNullable<Task['changed']>[number];

/** A value with no record is a query's count, figure or list. */
function recordOf({ collectionName, recordId }: ChangedValue): string {
  return recordId === ''
    ? `${humanize(collectionName)} found`.trim()
    : `${humanize(collectionName)} ${recordId}`;
}

/** Why a question is put again. */
export function WhatChanged({ changed }: { changed: ChangedValue[] | undefined }): ReactNode {
  if (!changed) return null;

  return (
    <Stack gap="xs">
      <Notice tone="warn">
        Values changed after this was first asked, so nothing was done. Check today's values and answer again.
      </Notice>
      {changed.length > 0 && (
        <LongTable
          label="What changed"
          rows={changed}
          keyOf={(each) => `${recordOf(each)} ${each.field}`}
          columns={[
            { name: 'Record', cell: recordOf },
            { name: 'Field', cell: ({ field }) => humanize(field) },
            { name: 'Was', cell: ({ before }) => <ValueText value={before} /> },
            { name: 'Is now', cell: ({ after }) => <ValueText value={after} /> },
          ]}
        />
      )}
    </Stack>
  );
}
