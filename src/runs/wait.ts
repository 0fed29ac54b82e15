import type { Parts } from '../core.ts';
import { isRunning } from '../machine/run.ts';
import { findRunWithData, type Run, type RunWithData } from '../store/runs.ts';
import { type Patience, watchSignals } from '../store/signal-watch.ts';

/** Holds until the run parks or ends, or else until `goesOn` is false. The store is read only where a signal may have been missed, or brings no run. */
export async function waitWhileRunning<Open extends Pick<RunWithData, 'run'>>(
  core: Parts<'store' | 'ownRuntime' | 'signals' | 'draining'>,
  open: Open,
  patience: Patience,
  goesOn: (run: Run) => boolean = isRunning,
): Promise<Open> {
  if (patience.seconds === 0 || !goesOn(open.run)) return open;

  return watchSignals(core, open.run.id, patience, async (watch) => {
    // This process's runtime signals before it lets go of a run, so nothing has been missed while it has it.
    for (let needsReading = !core.ownRuntime?.isWorkingOn(open.run.id); ; needsReading = true) {
      const [woken, wasOver] = [watch.next(), watch.isOver()];

      if (needsReading || wasOver) {
        const current = { ...open, ...(await findRunWithData(core.store, open.run.id)) };
        if (wasOver || !goesOn(current.run)) return current;
      }

      const committed = await woken;
      if (committed && !goesOn(committed.run)) return { ...open, ...committed };
    }
  });
}
