import { failedWith } from './driver.ts';

interface Line {
  /** Settles when the last in line is through. */
  last: Promise<unknown>;
  /** How many have got through without being held up by a lock or by the database. */
  served: number;
}

/** Work that shares a name goes one piece after another, in the order of its arrival. */
export class Turns {
  readonly #lines = new Map<string, Line>();

  /** `work` is told how long it has waited in a line that was moving. One that stood still counts as 0. */
  take<Result>(names: string[], work: (movingMs: number) => Promise<Result>): Promise<Result> {
    const lines = names.map((name) => this.#lineOf(name));
    const countServed = (): number => lines.reduce((sum, { served }) => sum + served, 0);
    const [arrivedAt, servedBefore] = [performance.now(), countServed()];

    const done = Promise.all(lines.map(({ last }) => last)).then(() =>
      work(countServed() > servedBefore ? performance.now() - arrivedAt : 0),
    );
    const through = done
      .then(
        () => true,
        (error: unknown) => !failedWith(error, 'locked', 'deadlock', 'timeout', 'unreachable', 'unknown'),
      )
      .then((isServed) => {
        for (const line of isServed ? lines : []) line.served += 1;
      });
    for (const line of lines) line.last = through;

    return done;
  }

  #lineOf(name: string): Line {
    const line = this.#lines.get(name) ?? { last: Promise.resolve(), served: 0 };
    this.#lines.set(name, line);

    return line;
  }
}
