import { Bot, CalendarClock, Eye, Hand, type LucideIcon, Webhook } from 'lucide-react';
import type { ReactNode } from 'react';
import { Tag, type Tone } from '../../parts/Tag.tsx';
import { Time, useNow } from '../../parts/Time.tsx';
import type { ListedRun } from '../../server/api.ts';
import { recordName } from '../../wording/names.ts';

export const STATUSES: Record<ListedRun['summary']['status'], { name: string; tone: Tone }> = {
  running: { name: 'Running', tone: 'accent' },
  waiting: { name: 'Waiting', tone: 'warn' },
  failed: { name: 'Failed', tone: 'bad' },
  finished: { name: 'Finished', tone: 'good' },
  aborted: { name: 'Aborted', tone: 'plain' },
};

const PAUSE_NAMES: Record<NonNullable<ListedRun['summary']['waitingFor']>, string> = {
  time: 'Paused',
  event: 'Waiting for an event',
  retry: 'Waiting to retry',
};

export const TRIGGER_ICONS: Record<ListedRun['triggerType'], LucideIcon> = {
  manual: Hand,
  webhook: Webhook,
  mcp: Bot,
  schedule: CalendarClock,
  watch: Eye,
};

export function StatusTag({ run }: { run: ListedRun }): ReactNode {
  const { status, waitingFor } = run.summary;
  if (waitingFor) return <Tag tone="accent">{PAUSE_NAMES[waitingFor]}</Tag>;

  const { name, tone } = STATUSES[status];

  return <Tag tone={tone}>{name}</Tag>;
}

export function DueTag({
  run: { dueAt, runState, workflowHistory, stepIndex },
}: {
  run: ListedRun;
}): ReactNode {
  return (
    runState === 'started' && (
      <Deadline dueAt={dueAt ?? undefined} isOverdue={workflowHistory[stepIndex]?.context.overdue} />
    )
  );
}

export function Deadline({ dueAt, isOverdue }: { dueAt?: string; isOverdue?: boolean }): ReactNode {
  const now = useNow();
  if (isOverdue || (dueAt !== undefined && Date.parse(dueAt) <= now)) return <Tag tone="bad">Overdue</Tag>;

  return (
    dueAt && (
      <Tag>
        Due <Time at={dueAt} />
      </Tag>
    )
  );
}

export function hasRecord({ collectionId }: ListedRun): boolean {
  return collectionId !== '';
}

export function recordNameOf(run: ListedRun): string {
  return hasRecord(run) ? recordName(run.collectionId, run.selectedRecordId, run.recordLabel) : 'No record';
}

export function runTitleOf(run: ListedRun): string {
  return hasRecord(run) ? `${run.workflowName}: ${recordNameOf(run)}` : run.workflowName;
}

export function currentStepOf(run: ListedRun): string {
  return run.workflowHistory[run.stepIndex]?.stepDefinition.title ?? run.workflowName;
}

export function starterOf({ triggerType, client, startedBy }: ListedRun): string {
  const person = startedBy?.email ?? 'someone';
  if (triggerType === 'manual') return person;
  if (triggerType === 'schedule' || triggerType === 'watch') return `its ${triggerType}, as ${person}`;

  return `${client ?? (triggerType === 'mcp' ? 'an assistant' : 'a webhook')} for ${person}`;
}

export function isActive({ runState }: ListedRun): boolean {
  return runState !== 'finished' && runState !== 'aborted';
}
