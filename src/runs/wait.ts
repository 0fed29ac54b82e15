import type { Parts } from '../core/core.ts';
import { isRunning } from '../machine/run.ts';
import { findRunWithData, type RunWithData } from '../store/runs.ts';

export interface Patience {
  seconds: number;
  /** Aborted when the caller has gone. */
  signal?: AbortSignal;
}

/** Holds until the run parks or ends. The store is read only where a signal may have been missed, or brings no run. */
export async function waitWhileRunning<Open extends Pick<RunWithData, 'run'>>(
  core: Parts<'store' | 'ownRuntime' | 'signals' | 'draining'>,
  open: Open,
  { seconds, signal }: Patience,
): Promise<Open> {
  if (seconds === 0 || !isRunning(open.run)) return open;

  let wake = (_committed?: RunWithData): void => {};
  let isOver = false;
  const giveUp = (): void => {
    isOver = true;
    wake();
  };
  const timer = setTimeout(giveUp, seconds * 1000);
  const stopListening = core.signals.listen(open.run.id, (committed) => wake(committed));
  const interruptions = signal ? [signal, core.draining] : [core.draining];
  for (const each of interruptions) each.addEventListener('abort', giveUp);

  try {
    // This process's runtime signals before it lets go of a run, so nothing has been missed while it has it.
    for (let needsReading = !core.ownRuntime?.isWorkingOn(open.run.id); ; needsReading = true) {
      const woken = new Promise<RunWithData | undefined>((resolve) => {
        wake = resolve;
      });
      const wasOver = isOver || interruptions.some((each) => each.aborted);

      if (needsReading || wasOver) {
        const current = { ...open, ...(await findRunWithData(core.store, open.run.id)) };
        if (wasOver || !isRunning(current.run)) return current;
      }

      const committed = await woken;
      if (committed && !isRunning(committed.run)) return { ...open, ...committed };
    }
  } finally {
    clearTimeout(timer);
    stopListening();
    for (const each of interruptions) each.removeEventListener('abort', giveUp);
  }
}
