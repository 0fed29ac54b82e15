import type { Core } from '../core/core.ts';
import { isRunning } from '../machine/run.ts';
import { findRunWithData } from '../store/runs.ts';
import type { OpenRun } from './run-access.ts';

export interface Patience {
  seconds: number;
  /** Aborted when the caller has gone. */
  signal?: AbortSignal;
}

/** Holds until the run parks or ends. The store is read once at first, and then only when the run signals a change. */
export async function waitWhileRunning<Open extends Pick<OpenRun, 'run'>>(
  core: Core,
  open: Open,
  { seconds, signal }: Patience,
): Promise<Open> {
  if (seconds === 0 || !isRunning(open.run)) return open;

  let wake = (): void => {};
  let isOver = false;
  const giveUp = (): void => {
    isOver = true;
    wake();
  };
  const timer = setTimeout(giveUp, seconds * 1000);
  const stopListening = core.signals.listen(open.run.id, () => wake());
  const interruptions = signal ? [signal, core.draining] : [core.draining];
  for (const each of interruptions) each.addEventListener('abort', giveUp);

  try {
    for (;;) {
      const woken = new Promise<void>((resolve) => {
        wake = resolve;
      });
      const wasOver = isOver || interruptions.some((each) => each.aborted);
      const current = { ...open, ...(await findRunWithData(core.store, open.run.id)) };
      if (wasOver || !isRunning(current.run)) return current;

      await woken;
    }
  } finally {
    clearTimeout(timer);
    stopListening();
    for (const each of interruptions) each.removeEventListener('abort', giveUp);
  }
}
