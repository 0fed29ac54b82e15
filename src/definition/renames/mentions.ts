import type { ASTNode } from '@marcbachmann/cel-js';
import { childrenOf, treeIfReadable } from '../cel/compile.ts';
import { MACROS, SELECTIONS } from '../cel/functions.ts';
import { parseTemplate } from '../cel/template.ts';
import { mapContents } from '../step-contents.ts';
import type { Value } from '../value.ts';
import type { Step } from '../workflow.ts';

const NAME = /^[A-Za-z_]\w*$/;
const RESERVED =
  'true false null in as break const continue else for function if import let loop package namespace return var void while'.split(
    ' ',
  );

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

/** Where an expression has a name or a choice, and what would stand there for another. */
interface Mention extends Omit<Rename, 'to'> {
  start: number;
  end: number;
  spell(to: string): string;
}

/** What `item`, `created` and the variables of `map` and its like stand for. */
type Locals = ReadonlyMap<string, Address | undefined>;

type Rewrite = (expression: string) => string;

export function member(owner: string, name: string): string {
  return NAME.test(name) && !RESERVED.includes(name)
    ? `${owner}.${name}`
    : `${owner}[${JSON.stringify(name)}]`;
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

function namesAt(source: string, node: ASTNode, locals: Locals): Mention[] {
  if (node.op !== '.' && node.op !== '[]') return [];

  const address = addressOf(node, locals) ?? [];
  const from = address.at(-1);
  if (typeof from !== 'string') return [];

  const start = source.indexOf(node.op === '.' ? '.' : '[', node.args[0].end);

  return [
    { of: 'name', owner: address.slice(0, -1), from, start, end: node.end, spell: (to) => member('', to) },
  ];
}

function choicesAt(node: ASTNode, locals: Locals): Mention[] {
  const sides = ['==', '!=', 'in'].includes(node.op) ? childrenOf(node) : [];
  const owner = sides.map((side) => addressOf(side, locals)).find(Boolean);
  if (!owner) return [];

  return sides
    .flatMap((side) => (side.op === 'list' ? side.args : side))
    .filter(({ op, args }) => op === 'value' && args !== null)
    .map(({ start, end, args }) => ({
      of: 'choice',
      owner,
      from: String(args),
      start,
      end,
      spell: (to) => (typeof args !== 'string' && /^\d+(\.\d+)?$/.test(to) ? to : JSON.stringify(to)),
    }));
}

function mentionsIn(expression: string, locals: Locals): Mention[] {
  const tree = treeIfReadable(() => expression);

  return (tree ? nodesIn(tree, locals) : [])
    .flatMap(([node, inner]) => [...namesAt(expression, node, inner), ...choicesAt(node, inner)])
    .sort((left, right) => left.start - right.start);
}

function inTemplate(text: string, rewrite: Rewrite): string {
  try {
    const parts = parseTemplate(text);
    if (parts.every((part) => 'text' in part || rewrite(part.expression) === part.expression)) return text;

    return parts.map((part) => ('text' in part ? part.text : `\${{ ${rewrite(part.expression)} }}`)).join('');
  } catch {
    // The checker reports an expression that is not closed.
    return text;
  }
}

function inValue(value: unknown, rewrite: Rewrite): unknown {
  if (typeof value === 'string') return inTemplate(value, rewrite);
  if (Array.isArray(value)) return value.map((item) => inValue(item, rewrite));
  if (value === null || typeof value !== 'object') return value;

  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, inValue(item, rewrite)]));
}

function localsAt(step: Step, [key, position]: (string | number)[]): Locals {
  const each = step.type === 'change' && key === 'writes' ? step.writes[Number(position)]?.each : undefined;
  const source = typeof each === 'string' ? /^\$\{\{(.*)\}\}$/s.exec(each)?.[1] : undefined;
  const list = treeIfReadable(() => source);

  return new Map([
    ['item', list && itemOf(addressOf(list, new Map()))],
    ['created', ['steps', step.id, 'created']],
  ]);
}

export function mapExpressions(step: Step, map: (expression: string, mentions: Mention[]) => string): Step {
  const at =
    (path: (string | number)[]): Rewrite =>
    (expression) =>
      map(expression, mentionsIn(expression, localsAt(step, path)));
  const rewritten = mapContents(step, 'expression', (expression, path) => at(path)(String(expression)));

  return mapContents(rewritten, 'template', (value, path) => inValue(value, at(path)) as Value);
}

/** The same for all the names, or all the choices, of one owner. */
export function familyOf({ of, owner }: Pick<Rename, 'of' | 'owner'>): string {
  return JSON.stringify([of, owner]);
}

export function renamedIn(step: Step, rename: Rename): Step {
  return mapExpressions(step, (expression, mentions) =>
    mentions
      .filter((mention) => mention.from === rename.from && familyOf(mention) === familyOf(rename))
      .reduceRight(
        (old, { start, end, spell }) => old.slice(0, start) + spell(rename.to) + old.slice(end),
        expression,
      ),
  );
}
