import type { Parts } from '../../core.ts';
import { type Approval, findApproval } from '../../store/approvals.ts';
import { type Patience, watchSignals } from '../../store/signal-watch.ts';
import { NO_RUN } from '../../store/signals.ts';

function isOpen({ status }: Approval): boolean {
  return status === 'pending' || status === 'running';
}

export async function waitForOutcome(
  core: Parts<'store' | 'signals' | 'draining'>,
  approval: Approval,
  patience: Patience,
): Promise<Approval> {
  if (patience.seconds === 0 || !isOpen(approval)) return approval;

  return watchSignals(core, NO_RUN, patience, async (watch) => {
    for (;;) {
      const [woken, wasOver] = [watch.next(), watch.isOver()];
      const current = (await findApproval(core.store, approval.id)) ?? approval;
      if (wasOver || !isOpen(current)) return current;

      await woken;
    }
  });
}
