import { EventEmitter } from 'node:events';
import type { RunWithData } from './runs.ts';

const ANY = 'any';
export const NO_RUN = 0;

/** Tells waiting calls and live pages that something has changed. */
export class Signals {
  readonly #emitter = new EventEmitter().setMaxListeners(0);
  /** Passes a signal on to the other processes of a shared store. */
  relay: ((runId: number, isUrgent: boolean) => void) | undefined;

  /** Listeners in this process are handed the run as it was committed, where the sender has it. */
  runChanged(runId: number, committed?: RunWithData): void {
    this.deliver(runId, committed);
    this.relay?.(runId, true);
  }

  /** No call waits for a run to begin, so other processes' pages may hear of it a moment later. */
  runBegan(runId: number): void {
    this.deliver(runId);
    this.relay?.(runId, false);
  }

  /** For a change that is not a run's, such as an approval request or a user. */
  refreshPages(): void {
    this.runChanged(NO_RUN);
  }

  /** In this process only. */
  deliver(runId: number, committed?: RunWithData): void {
    this.#emitter.emit(String(runId), committed);
    this.#emitter.emit(ANY);
  }

  /** For when signals may have been missed. */
  wakeAll(): void {
    for (const name of this.#emitter.eventNames()) this.#emitter.emit(name);
  }

  /** Returns the function that stops listening. */
  listen(runId: number | typeof ANY, listener: (committed?: RunWithData) => void): () => void {
    this.#emitter.on(String(runId), listener);

    return () => this.#emitter.off(String(runId), listener);
  }
}
