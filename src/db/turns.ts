import { failedWith } from './driver.ts';

interface Line {
  /** Resolves when the last in line is through. */
  last: Promise<unknown>;
  /** The time spent so far on work that neither a lock nor an outage held up. */
  movingMs: number;
}

function isHoldUp(error: unknown): boolean {
  return failedWith(error, 'locked', 'deadlock', 'timeout', 'unreachable', 'unknown');
}

/** Work that shares a name goes one piece after another, in the order of its arrival. */
export class Turns {
  readonly #lines = new Map<string, Line>();

  /** `work` is told for how much of its wait the line was moving. */
  take<Result>(names: string[], work: (movingMs: number) => Promise<Result>): Promise<Result> {
    const lines = names.map((name) => this.#lineOf(name));
    const movedSoFar = (): number => lines.reduce((sum, { movingMs }) => sum + movingMs, 0);
    const [arrivedAt, movedBefore] = [performance.now(), movedSoFar()];

    const done = Promise.all(lines.map(({ last }) => last)).then(async () => {
      const startedAt = performance.now();
      let isHeldUp = false;

      try {
        return await work(Math.min(startedAt - arrivedAt, movedSoFar() - movedBefore));
      } catch (error) {
        isHeldUp = isHoldUp(error);
        throw error;
      } finally {
        for (const line of isHeldUp ? [] : lines) line.movingMs += performance.now() - startedAt;
      }
    });
    for (const line of lines) line.last = done.catch(() => undefined);

    return done;
  }

  #lineOf(name: string): Line {
    const line = this.#lines.get(name) ?? { last: Promise.resolve(), movingMs: 0 };
    this.#lines.set(name, line);

    return line;
  }
}
