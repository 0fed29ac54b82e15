import { stringsIn } from '../cel/template.ts';
import type { Finding } from '../document/problem.ts';
import { contentsOf } from '../step-contents.ts';
import type { Step } from '../workflow.ts';

/** A real expression is matched too, so that what is quoted inside it is passed over. */
const BRACED =
  /\$\{\{.*?(?:\}\}|$)|(?:\{\{|\$\{)\s*((?:(?:record|steps|inputs|user|item|created)[.[]|now\b|format\()[^{}]*)\}\}?/gs;

/** `{{ record.name }}` and `${record.name}` are how other tools write an expression. */
export function warnOfLookalikes(step: Step): Finding[] {
  return contentsOf(step, 'template')
    .flatMap(({ value, path }) => stringsIn(value, path))
    .flatMap(({ source, path }) =>
      [...source.matchAll(BRACED)].flatMap(([written, expression]): Finding[] =>
        expression === undefined
          ? []
          : [
              {
                path,
                severity: 'warning',
                isNeverMeant: true,
                message: `${written} is plain text, so no value takes its place.`,
                suggestion: `Write \${{ ${expression.trim()} }}.`,
              },
            ],
      ),
    );
}
