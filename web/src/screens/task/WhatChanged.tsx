import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Value } from '../../../../src/definition/value.ts';
import { LongTable } from '../../parts/LongTable.tsx';
import { Notice } from '../../parts/Notice.tsx';
import { ValueText } from '../../parts/Values.tsx';
import { counted, humanize } from '../../wording/names.ts';
import type { Task } from './AnswerButtons.tsx';

type ChangedValue = NonNullable<Task['changed']>[number];

const MAX_NAMED = 5;

/** A value with no record is a query's count, figure or list. */
function recordOf({ collectionName, recordId }: ChangedValue): string {
  return recordId === ''
    ? `${humanize(collectionName)} found`.trim()
    : `${humanize(collectionName)} ${recordId}`;
}

function listsOf({ recordId, before, after }: ChangedValue): [Value[], Value[]] | undefined {
  return recordId === '' && Array.isArray(before) && Array.isArray(after) ? [before, after] : undefined;
}

/** Names a few of the ids that only `list` holds. */
function onlyIn(list: Value[], other: Value[], verb: string): string {
  const others = new Set(other);
  const ids = list.filter((id) => !others.has(id));
  if (ids.length === 0) return '';

  const named = ids.slice(0, MAX_NAMED).map((id) => `#${id}`);
  const rest = ids.length > MAX_NAMED ? ` and ${ids.length - MAX_NAMED} more` : '';

  return `; ${verb} ${named.join(', ')}${rest}`;
}

function Was(changed: ChangedValue): ReactNode {
  const [before] = listsOf(changed) ?? [];

  return before ? counted(before.length, 'row') : <ValueText value={changed.before} />;
}

function IsNow(changed: ChangedValue): ReactNode {
  const lists = listsOf(changed);
  if (!lists) return <ValueText value={changed.after} />;

  const [before, after] = lists;

  return counted(after.length, 'row') + onlyIn(after, before, 'new:') + onlyIn(before, after, 'gone:');
}

export function ChangedValues({ changed }: { changed: ChangedValue[] }): ReactNode {
  return (
    changed.length > 0 && (
      <LongTable
        label="What changed"
        rows={changed}
        keyOf={(each) => `${recordOf(each)} ${each.field}`}
        columns={[
          { name: 'Record', cell: recordOf },
          { name: 'Field', cell: ({ field }) => humanize(field.replace(/^\((.*)\)$/, '$1')) },
          { name: 'Was', cell: (each) => <Was {...each} /> },
          { name: 'Is now', cell: (each) => <IsNow {...each} /> },
        ]}
      />
    )
  );
}

/** Why a question is put again. */
export function WhatChanged({ changed }: { changed: ChangedValue[] | undefined }): ReactNode {
  if (!changed) return null;

  return (
    <Stack gap="xs">
      <Notice tone="warn">
        Values changed after this was first asked, so nothing was done. Check today's values and answer again.
      </Notice>
      <ChangedValues changed={changed} />
    </Stack>
  );
}
