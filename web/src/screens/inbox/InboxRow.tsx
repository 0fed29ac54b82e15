import { Group, Text } from '@mantine/core';
import { Link } from '@tanstack/react-router';
import { type ReactNode, useEffect, useRef } from 'react';
import type { Search } from '../../parts/filters.tsx';
import { Tag } from '../../parts/Tag.tsx';
import { Time } from '../../parts/Time.tsx';
import type { ListedRun } from '../../server/api.ts';
import { useMe } from '../../server/me.ts';
import { counted, humanize, recordName } from '../../wording/names.ts';
import { currentStepOf, DueTag, hasRecord, recordNameOf, StatusTag } from '../runs/run-facts.tsx';
import { type Approval, type Item, selectionOf } from './items.ts';

function Lines({
  title,
  subject,
  at,
  children,
}: {
  title: string;
  subject: string;
  at: string;
  children: ReactNode;
}): ReactNode {
  return (
    <>
      <Group wrap="nowrap" gap="xs">
        <Text size="sm" fw={550} truncate flex={1}>
          {title}
        </Text>
        <Text size="xs" c="dimmed">
          <Time at={at} />
        </Text>
      </Group>
      <Group wrap="nowrap" gap={6} mih={21}>
        <Text size="sm" c="dimmed" truncate flex={1}>
          {subject}
        </Text>
        {children}
      </Group>
    </>
  );
}

function RunLines({ run }: { run: ListedRun }): ReactNode {
  const me = useMe();
  const { assignee } = run;

  return (
    <Lines
      title={currentStepOf(run)}
      subject={`${hasRecord(run) ? recordNameOf(run) : `Run ${run.id}`} · ${run.workflowName}`}
      at={run.parkedAt ?? run.createdAt}
    >
      {assignee && <Tag tone="accent">{assignee.id === me.id ? 'You' : assignee.email.split('@')[0]}</Tag>}
      {run.summary.status === 'failed' ? <StatusTag run={run} /> : <DueTag run={run} />}
    </Lines>
  );
}

function ApprovalLines({
  approval: { title, changes, actionName, collectionName, recordIds, recordLabel, createdAt },
}: {
  approval: Approval;
}): ReactNode {
  const [first] = recordIds;
  const several = `${humanize(collectionName)}${first === undefined ? '' : `, ${counted(recordIds.length, 'record')}`}`;

  return (
    <Lines
      title={changes ? title : humanize(actionName)}
      subject={
        first !== undefined && recordIds.length === 1
          ? recordName(collectionName, first, recordLabel)
          : several
      }
      at={createdAt}
    >
      <Tag tone="warn">Approval</Tag>
    </Lines>
  );
}

export function InboxRow({ item, isSelected }: { item: Item; isSelected: boolean }): ReactNode {
  const row = useRef<HTMLAnchorElement>(null);

  useEffect(() => {
    if (isSelected) row.current?.scrollIntoView({ block: 'nearest' });
  }, [isSelected]);

  return (
    <Link
      ref={row}
      to="/inbox"
      search={(search: Search) => ({ ...search, ...selectionOf(item) })}
      className="inbox-row"
      aria-current={isSelected ? 'page' : undefined}
    >
      {item.kind === 'run' ? <RunLines run={item.run} /> : <ApprovalLines approval={item.approval} />}
    </Link>
  );
}
