import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Output } from '../../../../src/doors/client/index.ts';
import { Tag } from '../../parts/Tag.tsx';
import { ValueText } from '../../parts/Values.tsx';
import { humanize } from '../../wording/names.ts';
import { UndoButton, UndoLink } from '../runs/UndoButton.tsx';

type Entry = Output<'listActivity'>['items'][number];

export function UndoOfEntry({ entry: { id, isUndoable, undo } }: { entry: Entry }): ReactNode {
  return undo ? <UndoLink {...undo} /> : isUndoable && <UndoButton target={{ activityId: id }} />;
}

export function OutsideChanges({ entry: { changedOutside = [] } }: { entry: Entry }): ReactNode {
  return changedOutside.map(({ field, written, found, foundByEntryId }) => (
    <Text key={field} component="div" size="sm">
      <Tag tone="warn">Changed outside Countersign</Tag> {humanize(field)} went from{' '}
      <ValueText value={written} /> to <ValueText value={found} />{' '}
      {foundByEntryId === null ? 'since this entry' : 'before Countersign next wrote it'}.
    </Text>
  ));
}
