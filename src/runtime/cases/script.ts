import type { Line } from '../../definition/test-case.ts';
import type { Failure } from './failure.ts';

/** A line can say several things of its step, which happen in this order. */
const PARTS = {
  rows: (line: Line) => line.given !== undefined,
  time: (line: Line) => line.after !== undefined,
  reply: ({ answer, values, confirm }: Line) => [answer, values, confirm].some((key) => key !== undefined),
  outcome: ({ returns, fails }: Line) => returns !== undefined || fails !== undefined,
};

export type Part = keyof typeof PARTS;

export interface Cue {
  part: Part;
  line: Line;
  index: number;
}

const NEVER_CAME: Record<Part, string> = {
  rows: 'It never waited, so no row could change meanwhile.',
  time: 'It never waited, so no time could pass there.',
  reply: 'It never asked the question that this line answers.',
  outcome: 'It never made the call, or waited for the event, that this line is for.',
};

function problemOf(line: Line): string | undefined {
  if (!Object.values(PARTS).some((says) => says(line)))
    return 'Give the line one of answer, values, confirm, returns, fails, after and given.';
  if (line.returns !== undefined && line.fails !== undefined) return 'A call either returns or fails.';
  if (line.sends && !PARTS.outcome(line)) return '"sends" goes with "returns" or "fails".';

  return (line.as || line.approvers) && !PARTS.reply(line)
    ? '"as" and "approvers" go with an answer.'
    : undefined;
}

/** A case's lines, each used once. */
export class Script {
  readonly failures: Failure[] = [];
  readonly #left: Cue[];

  constructor(lines: Line[]) {
    this.#left = lines.flatMap((line, index) => {
      const problem = problemOf(line);
      if (problem) this.fail({ line, index }, { message: problem });

      return (Object.keys(PARTS) as Part[])
        .filter((part) => PARTS[part](line))
        .map((part) => ({ part, line, index }));
    });
  }

  get left(): readonly Cue[] {
    return this.#left;
  }

  next(step: string, part: Part): Cue | undefined {
    return this.#left.find((cue) => cue.line.step === step && cue.part === part);
  }

  use(cue: Cue): void {
    this.#left.splice(this.#left.indexOf(cue), 1);
  }

  fail({ line, index }: Omit<Cue, 'part'>, failure: Omit<Failure, 'path'>): void {
    this.failures.push({ path: ['script', index], step: line.step, ...failure });
  }

  unused(): Failure[] {
    return this.#left.map(({ part, line, index }) => ({
      path: ['script', index],
      step: line.step,
      message: NEVER_CAME[part],
    }));
  }
}
