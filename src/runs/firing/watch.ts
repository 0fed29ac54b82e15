import { hash } from 'node:crypto';
import type { Parts } from '../../core.ts';
import { dueMs } from '../../definition/graph.ts';
import { DEFAULT_WATCH_INTERVAL } from '../../definition/triggers/watch.ts';
import { deleteMembers, insertFirings, insertMembers, listMembers } from '../../store/firings.ts';
import { moveTriggerIfCurrent, noteFired, type WatchState } from '../../store/trigger-states.ts';
import { idsInSegment, subjectOf } from './subject.ts';

/**
 * Compares the segment with the records that it held before, and says whether it looked. The state was read before
 * the segment is, so a comparison that commits has seen rows no older than the last one did.
 */
export async function followWatch(
  core: Parts<'settings' | 'store' | 'database' | 'plans' | 'now'>,
  state: WatchState,
): Promise<boolean> {
  const now = core.now();
  const { segment, every = DEFAULT_WATCH_INTERVAL, existing = false, runAs } = state.options;
  const { collection } = (await core.plans.of(state)).workflow;
  const basis = JSON.stringify([collection, segment, runAs]);
  const isFirstLook = basis !== state.basis;
  const msLeft = (state.nextAt ?? now) - now;
  // More than an interval is left if the interval was shortened, or the clock set back.
  if (!isFirstLook && msLeft > 0 && msLeft <= dueMs(every)) return false;

  const ids = await idsInSegment(core, await subjectOf(core, state));
  const membersDigest = hash('sha256', JSON.stringify(ids), 'base64url');

  await core.store.transaction(async (transaction) => {
    const position = { basis, membersDigest, nextAt: now + dueMs(every) };
    if (!(await moveTriggerIfCurrent(transaction, state, position)) || membersDigest === state.membersDigest)
      return;

    const before = await listMembers(transaction, state);
    const present = new Set(ids);
    const entered = ids.filter((id) => !before.has(id));
    await deleteMembers(
      transaction,
      state,
      [...before].filter((id) => !present.has(id)),
    );
    await insertMembers(transaction, state, entered);
    if (entered.length === 0 || (isFirstLook && !existing)) return;

    await insertFirings(transaction, state, entered, now);
    await noteFired(transaction, state, now);
  });

  return true;
}
