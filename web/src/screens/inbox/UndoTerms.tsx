import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { LongTable } from '../../parts/LongTable.tsx';
import { Notice } from '../../parts/Notice.tsx';
import { ValueText } from '../../parts/Values.tsx';
import { humanize, recordName } from '../../wording/names.ts';
import type { Approval } from './items.ts';

type Terms = NonNullable<Approval['undo']>;

function inWords({ count, inbox, team, roles, approves }: Terms['approvers'][number]): string {
  if (approves !== undefined) return `somebody who may approve the action "${approves}"`;

  return [
    count === 1 ? 'one other person' : `${count} other people`,
    inbox && `of the inbox ${humanize(inbox)}`,
    team && `of the team ${humanize(team)}`,
    roles && `with the role ${roles.join(' or ')}`,
  ]
    .filter(Boolean)
    .join(' ');
}

function Conflicts({ conflicts }: Pick<Terms, 'conflicts'>): ReactNode {
  return (
    <Stack gap="xs">
      <Notice tone="warn">
        <b>Changed since.</b> These are left as they are now.
      </Notice>
      <LongTable
        label="Changed since"
        rows={conflicts.map((each, position) => ({ ...each, position }))}
        keyOf={({ position }) => position}
        columns={[
          {
            name: 'Record',
            cell: ({ collectionName, recordId }) =>
              recordId ? recordName(collectionName, recordId) : humanize(collectionName),
          },
          { name: 'Field', cell: ({ field }) => humanize(field) },
          { name: 'Was written', cell: ({ written }) => <ValueText value={written} /> },
          { name: 'Is now', cell: ({ current }) => <ValueText value={current} /> },
        ]}
      />
    </Stack>
  );
}

/** What an undo leaves alone, and whom it needs. */
export function UndoTerms({
  terms: { conflicts, notUndone, approvers, approvedBy },
}: {
  terms: Terms;
}): ReactNode {
  return (
    <>
      {conflicts.length > 0 && <Conflicts conflicts={conflicts} />}
      {notUndone.length > 0 && (
        <Notice tone="warn">
          <b>Cannot be undone:</b> {[...new Set(notUndone.map(({ label }) => label))].join('; ')}.
        </Notice>
      )}
      {approvers.length > 0 && (
        <Notice>
          Like the original, this needs {approvers.map(inWords).join(', and ')}.
          {approvedBy.length > 0 && ` Approved by ${approvedBy.join(', ')}.`}
        </Notice>
      )}
    </>
  );
}
