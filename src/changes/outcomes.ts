import { setTimeout as sleep } from 'node:timers/promises';
import type { Author, LogEntry } from '../audit/log.ts';
import type { Parts } from '../core.ts';
import type { Transaction } from '../store/sql.ts';

/** The caller is kept waiting this long for a store that is down. After that, the tries go on behind its back. */
const PATIENCE_MS = 2000;
const FIRST_PAUSE_MS = 50;
const MAX_PAUSE_MS = 2000;

export type Recorder = Parts<'store' | 'activity' | 'log' | 'draining'>;

/** Logs what came of a pending entry. The outcome is known, so it is kept until the store takes it or the process ends. */
export async function recordOutcome(
  recorder: Recorder,
  author: Author,
  outcome: LogEntry,
  alongside?: (transaction: Transaction) => Promise<unknown>,
): Promise<void> {
  const { store, activity, log, draining } = recorder;
  const waitsUntil = performance.now() + PATIENCE_MS;
  let pauseMs = FIRST_PAUSE_MS;

  async function isStored(): Promise<boolean> {
    try {
      await store.transaction(async (transaction) => {
        await alongside?.(transaction);
        await activity.write(transaction, author, outcome);
      });

      return true;
    } catch (err) {
      if (pauseMs === FIRST_PAUSE_MS) log.warn({ err }, 'An outcome could not be logged, and is tried again');

      return false;
    }
  }

  async function keepTrying(goesOn: () => boolean, isAwaited: boolean): Promise<boolean> {
    while (goesOn()) {
      if (await isStored()) return true;

      await sleep(pauseMs, undefined, { ref: isAwaited });
      pauseMs = Math.min(pauseMs * 2, MAX_PAUSE_MS);
    }

    return false;
  }

  if (await keepTrying(() => performance.now() < waitsUntil, true)) return;

  void keepTrying(() => !draining.aborted, false);
}
