import { countInDigits } from '../counts.ts';

const MAX_OPERATIONS = 100_000;

const CHARACTERS_PER_OPERATION = 50;

/** Its message describes kinds of values and never holds one, because it is shown to callers. */
export class ExpressionFailure extends Error {}

/** Expressions run on the server's only thread, so all of their work is counted. */
export class Budget {
  #left = MAX_OPERATIONS;

  spend(operations: number): void {
    this.#left -= operations;

    if (this.#left < 0)
      throw new ExpressionFailure(`it needs more than ${countInDigits(MAX_OPERATIONS)} operations`);
  }

  spendOnText(length: number): void {
    this.spend(length / CHARACTERS_PER_OPERATION);
  }
}
