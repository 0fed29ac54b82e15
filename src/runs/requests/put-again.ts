import { changesBetween } from '../../actions/approval-basis.ts';
import type { Parts } from '../../core.ts';
import { ASKED_AGAIN, type Notifier, tellApprovers } from '../../decisions/approval-notices.ts';
import { type Approval, isPendingAt, setBasisIfPending, setProposedChanges } from '../../store/approvals.ts';
import type { Transaction } from '../../store/sql.ts';
import type { Draft } from './proposal-basis.ts';

/** Gives a pending proposal today's rows, as its next revision. `byId` is whoever found them changed. */
export async function putAgain(
  core: Parts<'signals'> & Notifier,
  transaction: Transaction,
  approval: Approval,
  { readings, changes }: Draft,
  byId: number,
): Promise<void> {
  const { id, basis } = approval;
  const { revision = 0, readings: before = [] } = basis ?? {};
  if (!(await isPendingAt(transaction, id, revision))) return;

  const changed = changesBetween(before, readings);
  await setBasisIfPending(transaction, id, { readings, changed, revision: revision + 1, toldUserIds: [] });
  await setProposedChanges(transaction, id, changes);
  await tellApprovers(core, transaction, approval, ASKED_AGAIN, byId);
  transaction.afterCommit(() => core.signals.refreshPages());
}
