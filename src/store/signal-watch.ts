import type { RunWithData } from './runs.ts';
import type { Signals } from './signals.ts';

export interface Patience {
  seconds: number;
  /** Aborted when the caller has gone. */
  signal?: AbortSignal;
}

export interface SignalWatch {
  /** The time is up, the caller has gone, or the process drains. */
  isOver(): boolean;
  /** Resolves at the next signal, or when it is over. Call it before reading, so that no signal is missed. */
  next(): Promise<RunWithData | undefined>;
}

/** Lets `work` wait on the signals of one run, or of `NO_RUN`. */
export async function watchSignals<Result>(
  core: { signals: Signals; draining: AbortSignal },
  runId: number,
  { seconds, signal }: Patience,
  work: (watch: SignalWatch) => Promise<Result>,
): Promise<Result> {
  let wake = (_committed?: RunWithData): void => {};
  let isOver = false;
  const giveUp = (): void => {
    isOver = true;
    wake();
  };
  const timer = setTimeout(giveUp, seconds * 1000);
  const stopListening = core.signals.listen(runId, (committed) => wake(committed));
  const interruptions = signal ? [signal, core.draining] : [core.draining];
  for (const each of interruptions) each.addEventListener('abort', giveUp);

  try {
    return await work({
      isOver: () => isOver || interruptions.some((each) => each.aborted),
      next: () =>
        new Promise((resolve) => {
          wake = resolve;
        }),
    });
  } finally {
    clearTimeout(timer);
    stopListening();
    for (const each of interruptions) each.removeEventListener('abort', giveUp);
  }
}
