import type { AuthoredLogEntry } from '../audit/log.ts';
import type { Settings } from '../config/settings.ts';
import type { Parts } from '../core.ts';
import type { Consequence } from '../machine/event.ts';
import { cursorsOf, type Entry, hasEnded, stepOf } from '../machine/run.ts';
import { isWaiting } from '../machine/transition.ts';
import { outgoingOf } from '../notices/notice.ts';
import { askingLinks } from '../store/askings.ts';
import { outgoingLinks } from '../store/outbox.ts';
import { type Preconditions, SAVED, saveLinks } from '../store/run-saves.ts';
import { asStored, type Run } from '../store/runs.ts';
import type { ChainLink, Chains } from '../store/sql.ts';
import type { Wait } from '../store/waits.ts';
import { findWorkflow } from '../store/workflows.ts';
import { changedAskings } from './askings.ts';
import { noticesOf } from './notices.ts';
import { type OpenRun, waitOf } from './open-run.ts';
import { escalationOf } from './permissions.ts';
import { nextNudgeOf, timersOf } from './timers.ts';

type Parking = Extract<Consequence, { type: 'park' }>;
type Home = Pick<Run, 'inbox' | 'assigneeId'>;

/** A save that is ready to be sent. It holds no connection, so it can be sent again after an outage. */
export interface Save {
  links: [ChainLink, ...ChainLink[]];
  /** The run as it is once the links have been committed. */
  saved: OpenRun;
}

/** The entries that have begun to wait since the last commit, and still do. */
function parkingsOf({ run, consequences = [] }: OpenRun): Map<Entry, Parking> {
  const waiting = hasEnded(run) ? [] : cursorsOf(run).filter(isWaiting);
  const parkings = consequences.filter((each) => each.type === 'park');

  return new Map(
    waiting.flatMap((entry) => {
      const parking = parkings.findLast(({ stepIndex }) => stepIndex === entry.stepIndex);

      return parking ? [[entry, parking]] : [];
    }),
  );
}

/** An escalation moves the run to its inbox for good. Until then, a run that nobody began by hand has the fallback. */
async function homeOf(core: Parts<'store'>, { run, data }: OpenRun, parked: Entry[]): Promise<Home> {
  const { inbox, assigneeId } = run;
  const escalation = parked
    .map((entry) => (entry.phase === 'asking' ? data.steps[entry.stepIndex]?.question : undefined))
    .findLast((question) => question?.kind === 'escalation');

  if (escalation?.inbox !== undefined) return { inbox: escalation.inbox, assigneeId: null };
  if (inbox !== null || run.triggerType === 'manual' || run.request || parked.length === 0)
    return { inbox, assigneeId };

  return {
    inbox: (await findWorkflow(core.store, run.workflowId))?.triggers.fallbackInbox ?? null,
    assigneeId,
  };
}

function newWait(
  settings: Settings,
  open: OpenRun,
  home: Home,
  entry: Entry,
  { since, until }: Parking,
): Wait {
  const { run, plan, data } = open;
  const timers = timersOf(settings, open, entry, since);
  const { waitingFor, reason } = entry.context;
  const { question, awaits = null } = data.steps[entry.stepIndex] ?? {};
  const ownInbox = entry.phase === 'asking' ? (question?.quorum?.inbox ?? question?.inbox) : undefined;
  const isForPerson = waitingFor === undefined;
  const isApproval =
    entry.phase === 'asking' &&
    (question?.kind === 'approval' ||
      question?.quorum !== undefined ||
      stepOf(plan, run, entry).otherPerson === true);

  return {
    stepIndex: entry.stepIndex,
    kind: waitingFor ?? 'person',
    reason: reason ?? null,
    inbox: isForPerson ? (ownInbox ?? home.inbox) : null,
    assigneeId: isForPerson && ownInbox === undefined && !isApproval ? home.assigneeId : null,
    alsoInbox: escalationOf(open, entry)?.inbox ?? null,
    since,
    dueAt: timers.dueAt ?? null,
    isApproval,
    isOverdue: entry.context.overdue === true,
    wakeAt: until ?? nextNudgeOf(timers),
    event: waitingFor === 'event' ? awaits : null,
  };
}

async function waitingOf(
  core: Parts<'settings' | 'store'>,
  moved: OpenRun,
  parkings: Map<Entry, Parking>,
): Promise<Home & Pick<Run, 'waits'>> {
  const { run } = moved;
  const forPeople = [...parkings.keys()].filter(({ phase }) => phase !== 'paused');
  const home = await homeOf(core, moved, forPeople);
  const waits = (hasEnded(run) ? [] : cursorsOf(run).filter(isWaiting)).flatMap((entry) => {
    const parking = parkings.get(entry);

    return parking ? newWait(core.settings, moved, home, entry, parking) : (waitOf(run, entry) ?? []);
  });

  return { ...home, waits };
}

/** One chain: the run's row, what it has appended, its waits, its notices and its activity entries. */
export async function prepareSave(
  core: Parts<'settings' | 'store' | 'activity' | 'now' | 'url'>,
  moved: OpenRun,
  entries: AuthoredLogEntry[],
  preconditions?: Preconditions,
): Promise<Save> {
  const now = core.now();
  const parkings = parkingsOf(moved);
  const waiting = await waitingOf(core, moved, parkings);
  const run = { ...moved.run, ...waiting, epoch: moved.run.epoch + 1, updatedAt: now };
  const next = { ...moved, run };
  const notices = await noticesOf(core, next, [...parkings.keys()]);

  return {
    links: [
      ...saveLinks(core.store, next, preconditions),
      ...(run.request ? [] : askingLinks(core.store, SAVED, run, changedAskings(next))),
      ...outgoingLinks(core.store, outgoingOf(core.settings, notices), SAVED, now),
      ...core.activity.links(entries, SAVED),
    ],
    saved: { ...asStored(run, moved.data), plan: moved.plan },
  };
}

/** The ids of the save's entries. Nothing, if somebody else has changed the run or a precondition fails. */
export function send(core: Parts<'activity'>, target: Chains, { links }: Save): ReturnType<Chains['chain']> {
  return target.chain(links).catch((error: unknown) => Promise.reject(core.activity.failureOfChain(error)));
}

export function announceCommitted(core: Parts<'signals' | 'metrics'>, saved: OpenRun): void {
  const { id, state } = saved.run;

  if (hasEnded(saved.run) && !saved.run.request) core.metrics.runsEnded.inc({ state });
  if (state !== 'held') core.signals.runChanged(id, saved);
}
