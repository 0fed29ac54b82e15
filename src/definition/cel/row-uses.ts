import type { ASTNode } from '@marcbachmann/cel-js';
import { childrenOf, compile, pathOf, type Use } from './compile.ts';
import { MACROS } from './functions.ts';

/** Follows the name of a query's `records` where one of its rows is meant, and where only which rows they are. */
export const A_ROW = '*';
export const THE_ROWS = '#';

/** By name, the row that a macro's variable stands for. Any other variable of a macro has none. */
type Locals = ReadonlyMap<string, Use | undefined>;

/** These give rows as they are, and look at no more of them than their argument names. */
const KEEP_ROWS = ['filter', 'sortBy', 'reverse'];

const known = new WeakMap<ASTNode, Use[]>();

function resolve(node: ASTNode, locals: Locals): Use | undefined {
  if (node.op === '.') {
    const row = node.args[0].op === '[]' ? listOf(node.args[0].args[0], locals) : undefined;
    const isNumbered = node.args[0].op === '[]' && node.args[0].args[1].op === 'value';
    if (row?.uses.length === 0 && isNumbered) return [...row.path, A_ROW, node.args[1]];
  }

  const [variable, ...names] = pathOf(node) ?? [];
  if (variable === undefined) return undefined;

  const start = locals.has(variable) ? locals.get(variable) : ([variable] as Use);

  return start && [...start, ...names];
}

function usesOfBody(parts: ASTNode[], row: Use | undefined, locals: Locals): Use[] {
  const [variable, ...body] = parts;
  const inner = new Map(locals).set(String(variable?.args), row);

  return body.flatMap((child) => usesIn(child, inner));
}

/** If the node is a query's `records`, or some of them: their path, and what choosing them uses. */
function listOf(node: ASTNode, locals: Locals): { path: Use; uses: Use[] } | undefined {
  if (node.op === 'rcall' && KEEP_ROWS.includes(node.args[0])) {
    const list = listOf(node.args[1], locals);

    return (
      list && { ...list, uses: [...list.uses, ...usesOfBody(node.args[2], [...list.path, A_ROW], locals)] }
    );
  }

  const path = pathOf(node);

  return path?.length === 3 && path[0] === 'steps' && path[2] === 'records' ? { path, uses: [] } : undefined;
}

function usesIn(node: ASTNode, locals: Locals): Use[] {
  const path = resolve(node, locals);
  if (path || pathOf(node)) return path ? [path] : [];

  const isMacro = node.op === 'rcall' && MACROS.includes(node.args[0]);
  const isSize = (node.op === 'call' || node.op === 'rcall') && node.args[0] === 'size';
  const [target, ...others] = childrenOf(node);
  const list = target && (isMacro || isSize) ? listOf(target, locals) : undefined;
  if (!target || (!list && !isMacro)) return childrenOf(node).flatMap((child) => usesIn(child, locals));
  if (!list) return [...usesIn(target, locals), ...usesOfBody(others, undefined, locals)];

  // What `filter` or `sortBy` lets through goes on whole.
  const taken = node.op === 'rcall' && KEEP_ROWS.includes(node.args[0]) ? A_ROW : THE_ROWS;

  return [[...list.path, taken], ...list.uses, ...usesOfBody(others, [...list.path, A_ROW], locals)];
}

/** What an expression names, down to the fields of a query's rows: `steps.paid.records.*.total`. */
export function exactUsesOf(expression: string): Use[] {
  const { tree } = compile(expression);
  const uses = known.get(tree) ?? usesIn(tree, new Map());
  known.set(tree, uses);

  return uses;
}
