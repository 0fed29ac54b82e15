import { type LogEntry, SYSTEM } from '../../audit/log.ts';
import { logEntryOfSet } from '../../changes/deed.ts';
import type { Parts } from '../../core.ts';
import { type Notifier, settleRequest } from '../../decisions/approval-notices.ts';
import { listApprovals } from '../../store/approvals.ts';

const BATCH = 100;

/** What was approved is never done a second time: if its process died, the request says so. */
export async function settleInterruptedApprovals(
  core: Parts<'store' | 'activity' | 'signals'> & Notifier,
): Promise<void> {
  const overdue = await listApprovals(core.store, { status: 'running', dueBefore: core.now() }, BATCH);

  for (const approval of overdue) {
    const { actionName, proposal, activityId } = approval;
    const message = `Outcome unknown: the ${proposal ? 'change' : 'action'} was interrupted, and may or may not have happened. Look before asking for it again.`;
    const { action, label } = proposal
      ? logEntryOfSet(proposal)
      : { action: 'executeAction', label: `ran the action "${actionName}"` };
    const logEntry: LogEntry = { action, label, status: 'unknown', detail: message, outcomeOf: activityId };

    await core.store.transaction(async (transaction) => {
      if (!(await settleRequest(core, transaction, approval, ['running'], { status: 'unknown', message })))
        return;

      await core.activity.write(transaction, SYSTEM, logEntry);
      transaction.afterCommit(() => core.signals.refreshPages());
    });
  }
}
