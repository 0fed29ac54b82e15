import { isDeepStrictEqual } from 'node:util';
import type { Parts } from '../core.ts';
import { ASKED_AGAIN, type Notifier, tellApprovers } from '../decisions/approval-notices.ts';
import { CountersignError } from '../errors.ts';
import { keyOf, readingsOf } from '../machine/readings.ts';
import type { ChangedValue, Reading } from '../machine/step-data.ts';
import { type Approval, type ApprovalBasis, setBasisIfPending } from '../store/approvals.ts';
import type { ActionCall } from './call.ts';

/** An action is handed its whole records, so all of their fields are what an approver agrees to. */
export function basisOf({ action, records }: ActionCall): ApprovalBasis {
  const readings = records.flatMap(({ id, values }) =>
    readingsOf({ collection: action.collection, id }, values),
  );

  return { readings, revision: 0, toldUserIds: [] };
}

export function changesBetween(before: Reading[], after: Reading[]): ChangedValue[] {
  const today = new Map(after.map((reading) => [keyOf(reading), reading.value]));

  return before
    .map((reading) => ({
      collectionName: reading.collection,
      recordId: reading.id,
      field: reading.field,
      before: reading.value,
      after: today.get(keyOf(reading)) ?? null,
    }))
    .filter((change) => !isDeepStrictEqual(change.before, change.after));
}

/**
 * Throws, and puts the request again, unless the approver has seen the very records that the action would get.
 * One who names no `revision` has seen the latest only if they were told of it here.
 */
export async function assertApproverHasSeen(
  core: Parts<'store' | 'signals'> & Notifier,
  approval: Approval,
  call: ActionCall,
  { userId, revision }: { userId: number; revision: number | undefined },
): Promise<void> {
  const { id, basis } = approval;
  // Release 0.1.0 kept no basis with a request.
  if (!basis) return;

  const today = basisOf(call);
  const changed = changesBetween(basis.readings, today.readings);
  const seen = revision ?? (basis.toldUserIds.includes(userId) ? basis.revision : 0);
  if (changed.length === 0 && seen === basis.revision) return;

  const current = changed.length > 0 ? { ...today, revision: basis.revision + 1, changed } : basis;
  await core.store.transaction(async (transaction) => {
    await setBasisIfPending(transaction, id, {
      ...current,
      toldUserIds: [...new Set([...current.toldUserIds, userId])],
    });
    if (changed.length > 0) await tellApprovers(core, transaction, approval, ASKED_AGAIN, userId);
  });
  core.signals.refreshPages();

  const fields = [...new Set(current.changed?.map(({ field }) => field))].join(', ');

  throw new CountersignError(
    'conflict',
    `The record has changed since this was requested (${fields}), so the action was not run. Look at it again, and decide anew.`,
  );
}
