import { toSafeError } from '../errors.ts';
import { Budget } from './cel/budget.ts';
import { compile, expressionError, pathOf } from './cel/compile.ts';
import { evaluate, test } from './cel/evaluate.ts';
import { fromFacts, toValue } from './cel/operand.ts';
import type { Path } from './cel/template.ts';
import type { Finding } from './document/problem.ts';
import { isValues, type Value } from './value.ts';

/** What an outside service has sent: a page of a reply, or a callback. The headers' names are in lower case. */
export type Message = { body: Value; headers: Record<string, string> };

const VARIABLES = ['body', 'headers'];

function partAt(value: Value, name: string): Value {
  return isValues(value) && Object.hasOwn(value, name) ? (value[name] ?? null) : null;
}

function run<Result>(
  expression: string,
  message: Message,
  finish: (...given: Parameters<typeof evaluate>) => Result,
): Result {
  const { tree } = compile(expression, VARIABLES);

  try {
    return finish(tree, { variables: fromFacts({ values: message }), budget: new Budget() });
  } catch (error) {
    throw expressionError(expression, error);
  }
}

/** Services leave out what is empty, so an expression that only names a missing field gives null. */
export function valueIn(message: Message, expression: string): Value {
  const path = pathOf(compile(expression, VARIABLES).tree);
  if (path) return path.reduce<Value>(partAt, message);

  return run(expression, message, (tree, evaluation) =>
    toValue(evaluate(tree, evaluation), evaluation.budget),
  );
}

export function holdsFor(message: Message, expression: string): boolean {
  return run(expression, message, test);
}

export function checkMessageExpression(expression: string | undefined, path: Path): Finding[] {
  if (expression === undefined) return [];
  if (expression.trimStart().startsWith('${{'))
    return [
      {
        path,
        message: `"${path.at(-1)}" takes a bare expression.`,
        suggestion: 'Remove the ${{ and }} around it.',
      },
    ];

  try {
    return compile(expression, VARIABLES).uses.flatMap(([variable, name = '']) =>
      variable === 'headers' && name !== name.toLowerCase()
        ? {
            path,
            message: "A header's name is read in lower case.",
            suggestion: `Write "${name.toLowerCase()}".`,
          }
        : [],
    );
  } catch (error) {
    return [{ path, message: toSafeError(error).message }];
  }
}
