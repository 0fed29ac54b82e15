import type { Author, Deed } from '../audit/log.ts';
import type { Core } from '../core/core.ts';
import type { RunEvent } from '../machine/event.ts';
import { currentEntry, hasEnded } from '../machine/run.ts';
import { type StepData, withStepData } from '../machine/step-data.ts';
import { commitIfCurrent, type MovedRun, move } from '../runs/commit.ts';
import type { OpenRun } from '../runs/run-access.ts';
import { setAbortRequestedIfCurrent } from '../store/runs.ts';
import { type Transaction, together } from '../store/sql.ts';

/** The run was aborted or given to another runtime: whatever this claim has not committed is void. */
export class Superseded extends Error {}

class AbortRequested extends Error {}

/** A run in a runtime's hands. It moves in memory, and is committed before an effect and when it parks or ends. */
export class Claim {
  #current: MovedRun;
  /** The run just after its last effect, which is where an abort that waited for that effect ends it. */
  #afterEffect: MovedRun;
  #owedEntries: Deed[] = [];

  constructor(
    readonly core: Core,
    open: OpenRun,
  ) {
    this.#current = { ...open, effects: [] };
    this.#afterEffect = this.#current;
  }

  get open(): OpenRun {
    return this.#current;
  }

  get stepData(): StepData {
    return this.#current.data.steps[currentEntry(this.#current.run).stepIndex] ?? {};
  }

  get author(): Author {
    const { triggerType, actingUserId, userId, client, tokenId } = this.#current.run;
    const byHand = tokenId === null ? 'web' : 'api';

    return {
      channel: triggerType === 'manual' ? byHand : triggerType,
      userId: actingUserId,
      client: actingUserId === userId ? client : null,
    };
  }

  /** Adds to the data of the current entry. */
  keep(data: StepData): void {
    this.#current = keeping(this.#current, data);
  }

  apply(event: RunEvent): void {
    this.#current = move(this.core, this.#current, event);
  }

  /** The effect's outcome is known, or known to be unknown. Its entry goes into the next commit. */
  settle(outcome: Deed): void {
    this.#owedEntries.push(outcome);
    this.#afterEffect = this.#current;
  }

  /** Commits the path so far, the intent and its pending activity entry. If that fails, the claim is as it was. */
  async announce(deed: Deed): Promise<void> {
    const announced = move(this.core, this.#current, { type: 'began-effect' });

    await this.#commit(async (transaction) => {
      const entry = { ...deed, status: 'pending' as const, runId: announced.run.id };

      return keeping(announced, {
        activityId: await this.core.activity.write(transaction, this.author, entry),
      });
    });
  }

  commit(): Promise<void> {
    return this.#commit(async () => this.#current);
  }

  async #commit(prepare: (transaction: Transaction) => Promise<MovedRun>): Promise<void> {
    const { core } = this;

    try {
      this.#current = await core.store.sharedTransaction(
        `run:${this.#current.run.id}`,
        async (transaction) => {
          const owed = this.#owedEntries.map((deed) => core.activity.write(transaction, this.author, deed));
          const [, moved] = await together(together(...owed), prepare(transaction));
          const run = await commitIfCurrent(core, transaction, moved);
          if (!run) throw new Superseded();

          if (run.abortRequested && run.state !== 'aborted') {
            // An abort must not bury an outcome that nobody knows: a person has to look first.
            if (currentEntry(run).phase !== 'unknown') throw new AbortRequested();
            await setAbortRequestedIfCurrent(transaction, run, false);
          }

          return { ...moved, run, effects: [] };
        },
      );
      this.#owedEntries = [];
    } catch (error) {
      if (!(error instanceof AbortRequested) || hasEnded(this.#afterEffect.run)) throw error;

      this.#current = move(core, { ...this.#afterEffect, effects: [] }, { type: 'aborted' });
      await this.commit();
      throw new Superseded();
    }
  }
}

function keeping(moved: MovedRun, data: StepData): MovedRun {
  return { ...moved, data: withStepData(moved.data, currentEntry(moved.run).stepIndex, data) };
}
