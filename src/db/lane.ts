import { DatabaseFailure } from './driver.ts';

/** Lets so many pieces of work go on at once, and the rest wait their turn until a deadline. */
export class Lane {
  readonly #waiting = new Set<() => void>();
  #free: number;

  constructor(width: number) {
    this.#free = width;
  }

  /** `deadline` is on the clock of `performance.now()`. */
  async run<Result>(deadline: number, work: () => Promise<Result>): Promise<Result> {
    if (this.#free > 0) this.#free -= 1;
    else await this.#turn(deadline);

    try {
      return await work();
    } finally {
      const [next] = this.#waiting;
      if (next) next();
      else this.#free += 1;
    }
  }

  #turn(deadline: number): Promise<void> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(
        () => {
          this.#waiting.delete(begin);
          reject(new DatabaseFailure('locked'));
        },
        Math.max(0, deadline - performance.now()),
      );
      const begin = (): void => {
        clearTimeout(timer);
        this.#waiting.delete(begin);
        resolve();
      };

      this.#waiting.add(begin);
    });
  }
}
