import type { Parts } from '../core/core.ts';
import { type Approval, findApproval } from '../store/approvals.ts';
import { NO_RUN } from '../store/signals.ts';
import { keepVigil, type Patience } from '../tasks/patience.ts';

function isOpen({ status }: Approval): boolean {
  return status === 'pending' || status === 'running';
}

export async function waitForOutcome(
  core: Parts<'store' | 'signals' | 'draining'>,
  approval: Approval,
  patience: Patience,
): Promise<Approval> {
  if (patience.seconds === 0 || !isOpen(approval)) return approval;

  return keepVigil(core, NO_RUN, patience, async (vigil) => {
    for (;;) {
      const [woken, wasOver] = [vigil.next(), vigil.isOver()];
      const current = (await findApproval(core.store, approval.id)) ?? approval;
      if (wasOver || !isOpen(current)) return current;

      await woken;
    }
  });
}
