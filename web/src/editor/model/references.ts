import type { ASTNode } from '@marcbachmann/cel-js';
import { childrenOf, compile } from '../../../../src/definition/cel/compile.ts';
import { MACROS, SELECTIONS } from '../../../../src/definition/cel/functions.ts';
import { hasCode } from '../../../../src/errors.ts';
import { member } from './comparison.ts';

/** In an address, any item of a list. */
export const ITEM = 0;

/** Where a value is, such as `['inputs', 'lines', ITEM, 'price']`. */
export type Address = (string | typeof ITEM)[];

/** A new name for something that `owner` holds, or new wording for a choice that `owner` can be. */
export interface Rename {
  of: 'name' | 'choice';
  owner: Address;
  from: string;
  to: string;
}

/** What `item` and the variables of `map` and its like stand for. */
type Locals = ReadonlyMap<string, Address | undefined>;

interface Edit {
  start: number;
  end: number;
  text: string;
}

function treeOf(expression: string): ASTNode | undefined {
  try {
    return compile(expression).tree;
  } catch (error) {
    // The checker reports an expression that cannot be read.
    if (hasCode(error, 'unprocessable')) return undefined;
    throw error;
  }
}

function itemOf(list: Address | undefined): Address | undefined {
  return list && [...list, ITEM];
}

function addressOf(node: ASTNode, locals: Locals): Address | undefined {
  if (node.op === 'id') return locals.has(node.args) ? locals.get(node.args) : [node.args];
  if (node.op === 'rcall' && SELECTIONS.includes(node.args[0])) return addressOf(node.args[1], locals);
  if (node.op !== '.' && node.op !== '[]') return undefined;

  const owner = addressOf(node.args[0], locals);
  const key = node.op === '.' ? node.args[1] : node.args[1].op === 'value' && node.args[1].args;

  return typeof key === 'string' ? owner && [...owner, key] : itemOf(owner);
}

function nodesIn(node: ASTNode, locals: Locals): [ASTNode, Locals][] {
  if (node.op !== 'rcall' || !MACROS.includes(node.args[0]))
    return [[node, locals], ...childrenOf(node).flatMap((child) => nodesIn(child, locals))];

  const [, list, [variable, ...body]] = node.args;
  const inner = new Map(locals).set(String(variable?.args), itemOf(addressOf(list, locals)));

  return [...nodesIn(list, locals), ...body.flatMap((child) => nodesIn(child, inner))];
}

function isAt(node: ASTNode, locals: Locals, address: Address): boolean {
  return JSON.stringify(addressOf(node, locals)) === JSON.stringify(address);
}

function nameEdits(source: string, node: ASTNode, locals: Locals, { owner, from, to }: Rename): Edit[] {
  if ((node.op !== '.' && node.op !== '[]') || !isAt(node, locals, [...owner, from])) return [];

  const start = source.indexOf(node.op === '.' ? '.' : '[', node.args[0].end);

  return [{ start, end: node.end, text: member('', to) }];
}

function choiceEdits(node: ASTNode, locals: Locals, { owner, from, to }: Rename): Edit[] {
  const sides = ['==', '!=', 'in'].includes(node.op) ? childrenOf(node) : [];
  if (!sides.some((side) => isAt(side, locals, owner))) return [];

  return sides
    .flatMap((side) => (side.op === 'list' ? side.args : side))
    .filter(({ op, args }) => op === 'value' && args !== null && String(args) === from)
    .map(({ start, end, args }) => ({
      start,
      end,
      text: typeof args !== 'string' && /^\d+(\.\d+)?$/.test(to) ? to : JSON.stringify(to),
    }));
}

/** `each` is the expression whose items `item` stands for. */
export function renamedIn(expression: string, rename: Rename, each?: string): string {
  const tree = treeOf(expression);
  const list = each === undefined ? undefined : treeOf(each);
  if (!tree) return expression;

  return nodesIn(tree, new Map([['item', list && itemOf(addressOf(list, new Map()))]]))
    .flatMap(([node, locals]) =>
      rename.of === 'name' ? nameEdits(expression, node, locals, rename) : choiceEdits(node, locals, rename),
    )
    .sort((left, right) => right.start - left.start)
    .reduce((old, { start, end, text }) => old.slice(0, start) + text + old.slice(end), expression);
}
