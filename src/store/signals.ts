import { EventEmitter } from 'node:events';

const ANY = 'any';

/** Tells waiting calls and live pages that a run has changed. A signal carries no state: read the store again. */
export class Signals {
  readonly #emitter = new EventEmitter().setMaxListeners(0);
  /** Passes a signal on to the other processes of a shared store. */
  relay: ((runId: number) => void) | undefined;

  /** `runId` is 0 for a change that is not a run's, such as an approval request. */
  send(runId: number): void {
    this.deliver(runId);
    this.relay?.(runId);
  }

  deliver(runId: number): void {
    this.#emitter.emit(String(runId));
    this.#emitter.emit(ANY);
  }

  /** For when signals may have been missed. */
  wakeAll(): void {
    for (const name of this.#emitter.eventNames()) this.#emitter.emit(name);
  }

  /** Returns the function that stops listening. */
  listen(runId: number | typeof ANY, listener: () => void): () => void {
    this.#emitter.on(String(runId), listener);

    return () => this.#emitter.off(String(runId), listener);
  }
}
