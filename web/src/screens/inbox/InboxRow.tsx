import { Checkbox, Group, Text } from '@mantine/core';
import { Link } from '@tanstack/react-router';
import { type ReactNode, useEffect, useRef } from 'react';
import type { Search } from '../../parts/filters.tsx';
import { Tag } from '../../parts/Tag.tsx';
import { Time } from '../../parts/Time.tsx';
import { useMe } from '../../server/me.ts';
import { humanize, recordName } from '../../wording/names.ts';
import { Deadline } from '../runs/run-facts.tsx';
import { type Item, mayBeTicked, selectionOf } from './items.ts';

const STATUS_TAGS: Partial<Record<Item['status'], ReactNode>> = {
  failed: <Tag tone="bad">Failed</Tag>,
  running: <Tag tone="accent">Running</Tag>,
  completed: <Tag tone="good">Done</Tag>,
  unknown: <Tag tone="warn">Outcome unknown</Tag>,
  rejected: <Tag>Rejected</Tag>,
};

export function titleOf({ actionName, title }: Item): string {
  return actionName ? humanize(actionName) : title;
}

export function subjectOf({
  collectionName,
  recordId,
  recordLabel,
  ownersLabel,
  runId,
  workflowName,
}: Item): string {
  const unnamed = runId ? `Run ${runId}` : humanize(collectionName);

  return [
    recordId === undefined ? unnamed : recordName(collectionName, recordId, recordLabel),
    ownersLabel,
    workflowName,
  ]
    .filter(Boolean)
    .join(' · ');
}

function Standing({ item }: { item: Item }): ReactNode {
  if (item.isOverdue || item.dueAt) return <Deadline {...item} />;

  return item.isApproval && <Tag tone="warn">Approval</Tag>;
}

interface Props {
  item: Item;
  isSelected: boolean;
  isTicked: boolean;
  onTick(): void;
}

export function InboxRow({ item, isSelected, isTicked, onTick }: Props): ReactNode {
  const row = useRef<HTMLAnchorElement>(null);
  const me = useMe();
  const { assignee, status, since } = item;

  useEffect(() => {
    if (isSelected) row.current?.scrollIntoView({ block: 'nearest' });
  }, [isSelected]);

  return (
    <div className="inbox-item">
      {mayBeTicked(item) && (
        <Checkbox
          size="xs"
          aria-label={`Select ${titleOf(item)}, ${subjectOf(item)}`}
          checked={isTicked}
          onChange={onTick}
        />
      )}
      <Link
        ref={row}
        to="/inbox"
        search={(search: Search) => ({ ...search, ...selectionOf(item) })}
        className="inbox-row"
        aria-current={isSelected ? 'page' : undefined}
      >
        <Group wrap="nowrap" gap="xs">
          <Text size="sm" fw={550} truncate flex={1}>
            {titleOf(item)}
          </Text>
          <Text size="xs" c="dimmed">
            <Time at={since} />
          </Text>
        </Group>
        <Group wrap="nowrap" gap={6} mih={21}>
          <Text size="sm" c="dimmed" truncate flex={1}>
            {subjectOf(item)}
          </Text>
          {assignee && <Tag tone="accent">{assignee === me.email ? 'You' : assignee.split('@')[0]}</Tag>}
          {STATUS_TAGS[status] ?? <Standing item={item} />}
        </Group>
      </Link>
    </div>
  );
}
