import { own } from '../access/grants.ts';
import { type Parts, runUrl } from '../core.ts';
import { titleOf } from '../definition/graph.ts';
import { VALUES_CHANGED } from '../machine/question.ts';
import { type Entry, entryAt, isIn, stepOf } from '../machine/run.ts';
import { entriesAt } from '../notices/entries.ts';
import type { Audience, Notice } from '../notices/notice.ts';
import { isRequest } from '../store/approvals.ts';
import type { Wait } from '../store/waits.ts';
import { inboxesOfWait } from '../store/waits.ts';
import { findWorkflow } from '../store/workflows.ts';
import { type News, type OpenRun, waitingTaskAt, waitOf } from './open-run.ts';
import { taskOf } from './permissions.ts';
import { noticesOfRequest } from './requests/notices.ts';

interface Occasion {
  /** Only a wait for a person is told of. */
  wait: Wait | undefined;
  what: string;
  audience: Audience;
}

function quotedTitle({ plan, run }: OpenRun, entry: Entry): string {
  return `"${titleOf(stepOf(plan, run, entry))}"`;
}

function ofParking(open: OpenRun, entry: Entry): Occasion {
  const hasFailed = isIn(['failed', 'unknown'], entry);
  const again = !hasFailed && entry.context.reason === VALUES_CHANGED;

  return {
    wait: waitOf(open.run, entry),
    what: `${hasFailed ? 'failed' : 'is waiting'} at ${quotedTitle(open, entry)}${again ? ' again, as its values have changed' : ''}`,
    audience: { kind: hasFailed ? 'handlers' : 'answerers', task: taskOf(open, entry) },
  };
}

/** The run may have left the step, so the wait is the one that was stored. */
function ofOverdue(open: OpenRun, stepIndex: number): Occasion {
  const wait = open.stored.waits.find((each) => each.stepIndex === stepIndex);
  const address = { inbox: wait?.inbox ?? null, team: open.run.team };
  const task = { ...taskOf(open, entryAt(open.run, stepIndex)), address };

  return { wait, what: 'is overdue', audience: { kind: 'handlers', task } };
}

/** For those who could answer, and have not. */
function ofNudge(open: OpenRun, { kind, stepIndex }: News): Occasion {
  const entry = entryAt(open.run, stepIndex);
  const voterIds =
    entry.phase === 'asking' ? open.data.steps[stepIndex]?.votes?.map(({ userId }) => userId) : [];

  return {
    wait: waitOf(open.run, entry),
    what: `is still waiting at ${quotedTitle(open, entry)}${kind === 'escalated' ? ', and has been escalated' : ''}`,
    audience: { kind: 'answerers', task: taskOf(open, entry), exceptIds: voterIds },
  };
}

function ofNews(open: OpenRun, news: News): Occasion {
  if (news.kind === 'reminded' || news.kind === 'escalated') return ofNudge(open, news);

  const option = 'option' in news && news.option !== undefined ? ` with "${news.option}"` : '';

  return {
    wait: open.stored.waits.find(({ stepIndex }) => stepIndex === news.stepIndex),
    what: `was ${news.kind}${option} at ${quotedTitle(open, entryAt(open.run, news.stepIndex))}`,
    audience:
      news.kind === 'assigned'
        ? { kind: 'assignee', userId: news.assigneeId }
        : { kind: 'requester', userId: open.run.userId },
  };
}

/** A run that was started by hand waits for its starter's team. If that has the workflow's inbox, the inbox is told. */
async function entriesOf(
  { settings, store }: Parts<'settings' | 'store'>,
  { run }: OpenRun,
  wait: Wait,
): Promise<string[]> {
  const { inbox } = wait;
  const entries = inboxesOfWait(wait).flatMap((each) => entriesAt(settings, { inbox: each, team: run.team }));
  const notified = own(settings.teams, run.team)?.inboxes.filter((name) => own(settings.notify, name)) ?? [];
  if (inbox !== null || notified.length === 0) return entries;

  const workflow = await findWorkflow(store, run.workflowId);

  return [...notified.filter((name) => name === workflow?.triggers.fallbackInbox), ...entries];
}

/** `open` has the waits that are about to be saved, and `parked` are the entries that have begun to wait. */
export async function noticesOf(
  core: Parts<'settings' | 'store' | 'url'>,
  open: OpenRun,
  parked: Entry[],
): Promise<Notice[]> {
  if (Object.keys(core.settings.notify).length === 0) return [];
  if (isRequest(open)) return noticesOfRequest(core, open, parked);

  const { run, plan, news, consequences = [] } = open;
  const overdue = consequences.filter((each) => each.type === 'report-overdue');
  const occasions = [
    ...(news ? [ofNews(open, news)] : []),
    ...overdue.map(({ stepIndex }) => ofOverdue(open, stepIndex)),
    ...parked.map((entry) => ofParking(open, entry)),
  ];
  const notices: Notice[] = [];

  for (const { wait, what, audience } of occasions) {
    if (wait?.kind !== 'person') continue;

    notices.push({
      text: `${plan.workflow.name}: run ${run.id} ${what}.`,
      link: runUrl(core, run.id),
      audience,
      entries: await entriesOf(core, open, wait),
      task: audience.kind === 'requester' ? undefined : waitingTaskAt(run, wait.stepIndex),
    });
  }

  return notices;
}
