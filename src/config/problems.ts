import type { Problem } from '../definition/yaml.ts';
import { CountersignError } from '../errors.ts';

/** Always one line, whatever the file's own text holds. */
export function formatProblem({ file, line, severity, message, suggestion }: Problem): string {
  const place = file === undefined ? `line ${line}` : `${file}:${line}`;

  return [`${place}:`, severity && 'Warning:', message, suggestion]
    .filter(Boolean)
    .join(' ')
    .replace(/\p{Cc}+/gu, ' ');
}

export function inFile(file: string, problems: Problem[]): Problem[] {
  return problems.map((problem) => ({ file, ...problem }));
}

export function problemsError(problems: Problem[]): CountersignError {
  return new CountersignError('invalid_input', problems.map(formatProblem).join('\n'));
}
