import { own } from '../access/grants.ts';
import { type Core, runUrl } from '../core/core.ts';
import { titleOf } from '../definition/graph.ts';
import type { Effect, RunEvent } from '../machine/event.ts';
import { currentEntry, hasEnded, statusOf, stepOf } from '../machine/run.ts';
import { transition } from '../machine/transition.ts';
import { insertNotice } from '../store/outbox.ts';
import { type Run, saveIfCurrent } from '../store/runs.ts';
import type { Transaction } from '../store/sql.ts';
import { findWorkflow } from '../store/workflows.ts';
import type { OpenRun } from './run-access.ts';

/** A run that has moved on in memory, with the effects that its commit must carry out. */
export interface MovedRun extends OpenRun {
  effects: Effect[];
}

export function move(core: Core, open: OpenRun & Partial<MovedRun>, event: RunEvent): MovedRun {
  const { progress, effects } = transition(open.plan, open.run, event, core.now());
  const run = { ...open.run, state: progress.state, history: progress.history };

  return { ...open, run, effects: [...(open.effects ?? []), ...effects] };
}

/** Saves the run and carries out its effects. Nothing, if somebody else has changed the run since it was read. */
export async function commitIfCurrent(
  core: Core,
  transaction: Transaction,
  moved: MovedRun,
): Promise<Run | undefined> {
  const parking =
    moved.run.state === 'started' ? moved.effects.findLast((each) => each.type === 'park') : undefined;
  const run = parking ? await park(core, transaction, moved, parking.dueAt) : moved.run;
  const saved = await saveIfCurrent(transaction, { run, data: moved.data }, core.now());
  if (!saved) return undefined;

  for (const effect of moved.effects) {
    if (effect.type === 'enqueue') await core.queue.enqueue(transaction, run.id);
    if (effect.type === 'report-overdue') await notify(core, transaction, { ...moved, run }, 'is overdue');
  }
  if (parking) await notify(core, transaction, { ...moved, run }, reasonOfParking({ ...moved, run }));

  transaction.afterCommit(() => {
    if (hasEnded(run)) core.metrics.runsEnded.inc({ state: run.state });
    if (run.state !== 'loading') core.signals.send(run.id);
  });

  return { ...run, ...saved, epoch: run.epoch + 1, updatedAt: core.now() };
}

async function park(
  core: Core,
  transaction: Transaction,
  { run, plan }: OpenRun,
  dueAt: number | undefined,
): Promise<Run> {
  const entry = currentEntry(run);
  const step = stepOf(plan, run, entry);
  const parked = { ...run, parkedAt: core.now(), dueAt: dueAt ?? null };

  if (step.type === 'escalation' && entry.phase === 'asking')
    return { ...parked, inbox: step.inbox, assigneeId: null };
  if (run.inbox !== null || run.triggerType === 'manual') return parked;

  const workflow = await findWorkflow(transaction, run.workflowId);

  return { ...parked, inbox: workflow?.triggers.fallbackInbox ?? null };
}

function reasonOfParking({ run, plan }: OpenRun): string {
  const title = titleOf(stepOf(plan, run, currentEntry(run)));

  return `${statusOf(run) === 'failed' ? 'failed' : 'is waiting'} at "${title}"`;
}

/** Titles go out as their author wrote them, unrendered: a notice carries no record values. */
async function notify(
  core: Core,
  transaction: Transaction,
  { run, plan }: OpenRun,
  what: string,
): Promise<void> {
  if (run.inbox === null || !own(core.settings.notify, run.inbox)) return;

  const message = `${plan.workflow.name}: run ${run.id} ${what}. ${runUrl(core, run.id)}`;
  await insertNotice(transaction, run.inbox, message, core.now());
}
