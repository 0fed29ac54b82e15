import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Tag } from '../parts/Tag.tsx';
import type { Draft } from './editing.ts';

export function DraftTag({
  isArchived,
  version,
  hasUnpublishedChanges,
  publishAskedBy,
  draftedBy,
}: Omit<Draft, 'definition'>): ReactNode {
  if (isArchived) return <Tag>Archived</Tag>;
  if (publishAskedBy) return <Tag tone="warn">Waits for a second manager</Tag>;
  if (draftedBy && hasUnpublishedChanges)
    return (
      <>
        <Tag tone="warn">Drafted by an assistant</Tag>{' '}
        <Text span size="xs" c="dimmed" className="exact">
          {draftedBy}
        </Text>
      </>
    );
  if (version === null) return <Tag tone="accent">Draft</Tag>;

  return hasUnpublishedChanges ? (
    <Tag tone="accent">Changed since version {version}</Tag>
  ) : (
    <Tag tone="good">Version {version}</Tag>
  );
}
