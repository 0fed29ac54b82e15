import type { Problem } from './problem.ts';

/** At the start of a line, it cannot be part of a text, since those are indented. */
const FENCE = /^(```|~~~)/;

const ODD_SPACE = /[\u00A0\u2000-\u200A\u202F\u205F\u3000]/g;

/** Where YAML needs an ordinary space: in the indentation, after a dash and after a key. */
const STRUCTURE = /^[\s-]*(?:[\w"'.*-]+:\s*)?/;

/**
 * What text that was pasted from a chat or a web page has brought along, if that is a cause of its problems.
 * `problemsOf` reads a text again, so that an odd space within a value is not blamed for another mistake.
 */
export function pastingProblem(
  text: string,
  problems: Problem[],
  problemsOf: (text: string) => Problem[],
): Problem | undefined {
  const lines = text.replace(/^\uFEFF/, '').split(/\r\n?|\n/);

  const fence = lines.findIndex((line) => FENCE.test(line));
  if (fence !== -1) {
    return {
      line: fence + 1,
      message: 'This is not valid YAML: the line is a Markdown code fence.',
      suggestion: 'Remove the ``` lines around the YAML, and anything outside them.',
    };
  }

  const mended = lines.map((line) => line.replace(STRUCTURE, (start) => start.replace(ODD_SPACE, ' ')));
  const first = mended.findIndex((line, index) => line !== lines[index]);
  if (first === -1 || JSON.stringify(problemsOf(mended.join('\n'))) === JSON.stringify(problems))
    return undefined;

  return {
    line: first + 1,
    message:
      'This is not valid YAML: the line has a no-break space, or another that only looks like a space.',
    suggestion: 'Replace the no-break spaces in the file with ordinary ones.',
  };
}
