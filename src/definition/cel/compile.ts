import { type ASTNode, ParseError } from '@marcbachmann/cel-js';
import { LRUCache } from 'lru-cache';
import { CountersignError, hasCode } from '../../errors.ts';
import { countInDigits } from '../counts.ts';
import { suggestionFor } from '../suggest.ts';
import { ExpressionFailure } from './budget.ts';
import { FORMAT_OPTIONS } from './format.ts';
import { type Arity, environment, FUNCTIONS, MACROS, METHODS } from './functions.ts';

const MAX_EXPRESSION_LENGTH = 2000;
const MAX_EXPRESSION_DEPTH = 64;

const VARIABLES = ['record', 'steps', 'inputs', 'user', 'now', 'item', 'created'];
export const RULE_VARIABLES = ['before', 'after', 'values', 'user', 'now'];
const MAX_QUOTED_LENGTH = 200;

/** A variable and the names that follow it, as far as they are written out: `steps.profile.name`. */
export type Use = [variable: string, ...names: string[]];

export interface Compiled {
  tree: ASTNode;
  uses: Use[];
}

const compiled = new LRUCache<string, Compiled>({ max: 2000 });

/** The parser quotes the character that it stopped at, and these look like the right ones. */
function pastingAdvice(summary: string): string {
  if (/[“”‘’]/.test(summary)) return '. Replace the curly quotes with straight ones';

  return /(?! )\p{Zs}/u.test(summary) ? '. Replace the no-break space with an ordinary one' : '';
}

export function expressionError(expression: string, error: unknown): CountersignError {
  const source = expression.trim();
  const quoted = source.length > MAX_QUOTED_LENGTH ? `${source.slice(0, MAX_QUOTED_LENGTH)}…` : source;

  let reason = 'a value is out of range';
  if (error instanceof ExpressionFailure) reason = error.message;
  if (error instanceof ParseError)
    reason = `it is not valid CEL (${error.summary})${pastingAdvice(error.summary)}`;

  const message = `The expression \`${quoted}\` failed: ${reason}${/[.?]$/.test(reason) ? '' : '.'}`;

  return new CountersignError('unprocessable', message, { cause: error });
}

export function pathOf(node: ASTNode): Use | undefined {
  if (node.op === 'id') return [node.args];
  if (node.op !== '.' && node.op !== '[]') return undefined;

  const key = node.op === '.' ? node.args[1] : node.args[1].op === 'value' && node.args[1].args;
  const parent = typeof key === 'string' ? pathOf(node.args[0]) : undefined;

  return parent && [...parent, String(key)];
}

export function childrenOf(node: ASTNode): ASTNode[] {
  if (node.op === 'value') return [];

  return [node.args].flat(3).filter((part): part is ASTNode => typeof part !== 'string');
}

function checkCall(name: string, parts: ASTNode[], known: Map<string, Arity>): void {
  if (name === 'matches') {
    throw new ExpressionFailure(
      'matches() is refused, because a pattern can stall the server; use contains(), startsWith() or endsWith()',
    );
  }

  const arity = known.get(name);
  if (!arity) throw new ExpressionFailure(`there is no ${name}(). ${suggestionFor(name, [...known.keys()])}`);

  if (parts.length < arity[0] || parts.length > arity[1]) {
    throw new ExpressionFailure(`${name}() takes ${[...new Set(arity)].join(' or ')} argument(s)`);
  }

  if (name === 'has' && parts[0]?.op !== '.') {
    throw new ExpressionFailure('has() takes a field, as in has(steps.review)');
  }
}

/** CEL wants a map's keys in quotes. Those of the options of `format` may go without. */
function quoteOptions(options: ASTNode | undefined): void {
  for (const entry of options?.op === 'map' ? options.args : []) {
    const [key] = entry;
    if (key.op === 'id' && FORMAT_OPTIONS.includes(key.args))
      entry[0] = environment.parse(`"${key.args}"`).ast;
  }
}

function usesIn(node: ASTNode, variables: string[], locals: string[], depth: number): Use[] {
  const path = pathOf(node);

  if (depth + (path?.length ?? 0) > MAX_EXPRESSION_DEPTH) {
    throw new ExpressionFailure(`it is nested more than ${MAX_EXPRESSION_DEPTH} deep`);
  }

  if (path) {
    if (locals.includes(path[0])) return [];
    if (variables.includes(path[0])) return [path];

    throw new ExpressionFailure(
      `"${path[0]}" is unknown (text needs quotes). ${suggestionFor(path[0], variables)}`,
    );
  }

  if (node.op === 'value' && node.args instanceof Uint8Array) {
    throw new ExpressionFailure('bytes are not supported');
  }
  if (node.op === 'call' && node.args[0] === 'format') quoteOptions(node.args[1][2]);
  if (node.op === 'call') checkCall(node.args[0], node.args[1], FUNCTIONS);
  if (node.op === 'rcall') checkCall(node.args[0], node.args[2], METHODS);

  if (node.op === 'rcall' && MACROS.includes(node.args[0])) {
    const [variable, ...body] = node.args[2];
    const inner = [...locals, String(variable?.args)];

    return [
      ...usesIn(node.args[1], variables, locals, depth + 1),
      ...body.flatMap((child) => usesIn(child, variables, inner, depth + 1)),
    ];
  }

  return childrenOf(node).flatMap((child) => usesIn(child, variables, locals, depth + 1));
}

function parse(expression: string, variables: string[]): Compiled {
  if (expression.length > MAX_EXPRESSION_LENGTH) {
    throw new ExpressionFailure(`it is longer than ${countInDigits(MAX_EXPRESSION_LENGTH)} characters`);
  }

  const tree = environment.parse(expression).ast;

  return { tree, uses: usesIn(tree, variables, [], 0) };
}

export function compile(expression: string, variables = VARIABLES): Compiled {
  const key = variables === VARIABLES ? expression : `${variables}\0${expression}`;

  try {
    const result = compiled.get(key) ?? parse(expression, variables);
    compiled.set(key, result);

    return result;
  } catch (error) {
    throw expressionError(expression, error);
  }
}

/** Nothing for an expression that cannot be found or read, which the check of expressions reports. */
export function treeIfReadable(expression: () => string | undefined): ASTNode | undefined {
  try {
    const source = expression();

    return source === undefined ? undefined : compile(source).tree;
  } catch (error) {
    if (hasCode(error, 'unprocessable')) return undefined;
    throw error;
  }
}
