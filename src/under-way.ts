import type { Parts } from './core.ts';
import type { Store } from './store/sql.ts';

/** Named pieces of work that go on in the background, of which each server has one of a name at a time. */
export class WorkUnderWay {
  readonly #byStore = new WeakMap<Store, Map<string, Promise<void>>>();
  readonly #warning: string;

  /** `warning` is logged when a piece fails. */
  constructor(warning: string) {
    this.#warning = warning;
  }

  /** Does nothing while work of that name is under way. */
  begin({ store, log }: Parts<'store' | 'log'>, name: string, work: () => Promise<void>): void {
    const working = this.#byStore.get(store) ?? new Map<string, Promise<void>>();
    this.#byStore.set(store, working);
    if (working.has(name)) return;

    const begun = work()
      .catch((err: unknown) => log.warn({ err }, this.#warning))
      .finally(() => working.delete(name));
    working.set(name, begun);
  }

  async finish({ store }: Parts<'store'>): Promise<void> {
    await Promise.all(this.#byStore.get(store)?.values() ?? []);
  }
}
