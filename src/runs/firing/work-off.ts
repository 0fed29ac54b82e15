import type { Actor } from '../../access/actor.ts';
import { type Core, recordsFor } from '../../core.ts';
import { hasCode } from '../../errors.ts';
import {
  deleteFiringIfPresent,
  type Firing,
  insertMembers,
  isMember,
  listFirings,
  postponeFiring,
} from '../../store/firings.ts';
import { countActiveRuns, findActiveRun } from '../../store/run-lists.ts';
import type { Transaction } from '../../store/sql.ts';
import { restUntil, type TriggerState } from '../../store/trigger-states.ts';
import { findEligibleId } from '../admission.ts';
import { ClaimLost } from '../start.ts';
import { startRun } from '../trigger.ts';
import { type Subject, subjectOf } from './subject.ts';

const BATCH = 100;
/** A round is short, so that a long backlog delays no due time. */
const ROUND_MS = 200;
const POSTPONE_MS = 2000;

async function isStillWanted(
  core: Core,
  { plan, user, segment }: Subject,
  recordId: string,
): Promise<boolean> {
  if (!segment) return true;
  if (!(await recordsFor(core, user).get(plan.workflow.collection, recordId, { within: segment })))
    return false;

  return !plan.workflow.segments?.length || (await findEligibleId(core, user, plan, recordId)) !== undefined;
}

async function start(
  core: Core,
  state: TriggerState,
  { user, segment }: Subject,
  firing: Firing,
): Promise<void> {
  const { type, workflowId } = state;
  const actor: Actor = { user, credential: 'none', tokenId: null, scopes: [], client: null, channel: type };

  async function claim(transaction: Transaction): Promise<boolean> {
    if (state.type === 'schedule' && state.options.oncePerRecord)
      await insertMembers(transaction, state, [firing.recordId]);

    return deleteFiringIfPresent(transaction, firing.id);
  }

  const recordId = segment && firing.recordId;
  await startRun(core, actor, {
    type,
    workflowId,
    recordId,
    claim,
    detail: `Due at ${new Date(firing.dueAt).toISOString()}.`,
  });
}

/** A record with an active run misses a schedule's turn. A watch owes it a run of its own, once that one has ended. */
async function serve(core: Core, state: TriggerState, subject: Subject, firing: Firing): Promise<void> {
  const { id, recordId } = firing;
  const { collection } = subject.plan.workflow;
  // One replica can owe a record a run just as another gives it its only one.
  const isServed =
    state.type === 'schedule' && state.options.oncePerRecord && (await isMember(core.store, state, recordId));
  const isWanted = !isServed && (await isStillWanted(core, subject, recordId));
  const isBusy =
    isWanted && (await findActiveRun(core.store, { workflowId: state.workflowId, collection, recordId }));
  if (isWanted && !isBusy) return start(core, state, subject, firing);

  await core.store.transaction<unknown>((transaction) =>
    isBusy && state.type === 'watch'
      ? postponeFiring(transaction, id, core.now() + POSTPONE_MS)
      : deleteFiringIfPresent(transaction, id),
  );
}

/** Starts the runs that a trigger owes, in order, as far as the limits allow. Says whether more can follow at once. */
export async function workOff(core: Core, state: TriggerState): Promise<boolean> {
  const firings = await listFirings(core.store, state, core.now(), BATCH);
  if (firings.length === 0) return false;

  const subject = await subjectOf(core, state);
  const room = core.settings.limits.activeRunsPerUser - (await countActiveRuns(core.store, subject.user.id));
  const endsAt = performance.now() + ROUND_MS;

  try {
    for (const firing of firings.slice(0, Math.max(0, room))) {
      await serve(core, state, subject, firing);
      if (performance.now() > endsAt) break;
    }

    return room > 0;
  } catch (error) {
    // Another replica is on it, or somebody has just started this record's run. The next round finds out.
    if (error instanceof ClaimLost || hasCode(error, 'run_already_active')) return false;
    if (!hasCode(error, 'rate_limited')) throw error;

    const until = core.now() + (error.retryAfterSeconds ?? 1) * 1000;
    await core.store.transaction((transaction) => restUntil(transaction, state, until));

    return false;
  }
}
