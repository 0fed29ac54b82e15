import type { Parts } from '../../core.ts';
import { nextDueTime } from '../../definition/cron.ts';
import { CountersignError } from '../../errors.ts';
import { insertFirings, listMembers } from '../../store/firings.ts';
import { moveTriggerIfCurrent, noteFired, type ScheduleState } from '../../store/trigger-states.ts';
import { idsInSegment, subjectOf } from './subject.ts';

/** A process that is this late was frozen or cut off, which counts as having been down. */
const MAX_LATENESS_MS = 10_000;

type Needs = Parts<'settings' | 'store' | 'database' | 'activity' | 'plans' | 'startedAt' | 'now'>;

function dueAfter(options: Parameters<typeof nextDueTime>[0], time: number): number | null {
  try {
    return nextDueTime(options, time) ?? null;
  } catch (cause) {
    throw new CountersignError('unprocessable', 'Its "cron" or its "timeZone" is not valid.', { cause });
  }
}

async function recordsDue(core: Needs, state: ScheduleState): Promise<string[]> {
  const subject = await subjectOf(core, state);
  if (!subject.segment) return [''];

  const ids = await idsInSegment(core, subject);
  const served = state.options.oncePerRecord ? await listMembers(core.store, state) : undefined;

  return ids.filter((id) => !served?.has(id));
}

/** Turns a due time into firings. The times that passed while no server was up count as one. Says whether it looked. */
export async function followSchedule(core: Needs, state: ScheduleState): Promise<boolean> {
  const now = core.now();
  const { nextAt: dueAt } = state;
  const options = { timeZone: core.settings.timeZone, ...state.options };
  const position = { basis: JSON.stringify([options.cron, options.timeZone]), membersDigest: null };

  if (position.basis !== state.basis) {
    const nextAt = dueAfter(options, Math.max(now, state.firedAt ?? now));
    await subjectOf(core, state);
    await core.store.transaction((transaction) =>
      moveTriggerIfCurrent(transaction, state, { ...position, nextAt }),
    );

    return true;
  }
  if (dueAt === null || dueAt > now) return false;

  const ids = await recordsDue(core, state);
  const upSince = now - dueAt > MAX_LATENESS_MS ? now : core.startedAt;
  const nextAt = dueAfter(options, Math.max(dueAt, upSince));

  await core.store.transaction(async (transaction) => {
    if (!(await moveTriggerIfCurrent(transaction, state, { ...position, nextAt }))) return;

    await insertFirings(transaction, state, ids, dueAt);
    await noteFired(transaction, state, dueAt);
  });

  return true;
}
