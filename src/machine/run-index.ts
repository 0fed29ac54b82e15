import { append, Ledger } from './ledger.ts';
import type { Entry, Progress } from './run.ts';
import type { RunData } from './step-data.ts';

/**
 * Finds a run's entries without a pass over its history, so that a step costs the same however many came before it.
 * It goes only by what never changes in an entry, and gives each one's `stepIndex`.
 */
export class RunIndex {
  readonly ledger = new Ledger();
  readonly #byFrame = new Map<number | undefined, number[]>();
  readonly #byPlace = new Map<string, number[]>();
  readonly #laterItems = new Map<string, number[]>();
  readonly #placesOfFrames = new Map<number | undefined, string>([[undefined, '']]);
  #length = 0;

  constructor({ steps }: RunData) {
    for (const [stepIndex, found] of Object.entries(steps))
      for (const alteration of found.alterations ?? [])
        this.ledger.note(Number(stepIndex), alteration, found);
  }

  /** Takes in the entries that were added since the last call. */
  follow({ history }: Progress, { steps }: RunData): this {
    for (const entry of history.slice(this.#length)) {
      const { stepIndex, frame } = entry;
      const opener = frame === undefined ? undefined : history[frame];

      if (opener && !this.#placesOfFrames.has(frame)) {
        const item = opener.item === undefined ? '' : steps[opener.stepIndex]?.record?.id;
        this.#placesOfFrames.set(frame, `${this.#placeOf(opener)}\0${item}\0`);
      }

      if (entry.item) append(this.#laterItems, this.#placeOf(entry), stepIndex);
      else append(this.#byPlace, this.#placeOf(entry), stepIndex);
      this.#addToFrame(entry, history);
    }
    this.#length = history.length;

    return this;
  }

  /** The entries of one workflow's own steps. Of those that repeat a workflow, only the first and the latest. */
  inFrame(frame: number | undefined): number[] {
    return this.#byFrame.get(frame) ?? [];
  }

  /** Every entry for the same step, in the same sub-workflows and for the same record of each `for-each`. */
  visitsOf(entry: Entry): number[] {
    return this.#byPlace.get(this.#placeOf(entry)) ?? [];
  }

  /** For a step that repeats a workflow: its entries for the second record and on. */
  laterItemsOf(entry: Entry): number[] {
    return this.#laterItems.get(this.#placeOf(entry)) ?? [];
  }

  #placeOf({ frame, stepName }: Entry): string {
    return this.#placesOfFrames.get(frame) + stepName;
  }

  #addToFrame({ stepIndex, frame, stepName, item }: Entry, history: Entry[]): void {
    const inFrame = this.inFrame(frame);
    const previous = item ? inFrame.findLastIndex((at) => history[at]?.stepName === stepName) : -1;

    if (history[inFrame[previous] ?? -1]?.item) inFrame.splice(previous, 1);
    append(this.#byFrame, frame, stepIndex);
  }
}
