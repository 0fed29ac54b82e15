import type { ASTNode } from '@marcbachmann/cel-js';
import { childrenOf, pathOf } from '../cel/compile.ts';
import { MACROS, SELECTIONS } from '../cel/functions.ts';
import { type Slot, slotsOf } from '../form.ts';
import type { Step } from '../workflow.ts';
import { named, namesOf } from './context.ts';
import type { Outline } from './outline.ts';

/** What is known of a value without computing it: the fields of a map, or those of each map in a list. */
export type Shape = Pick<Slot, 'parts' | 'items'> | undefined;

/** A field that is taken from a map which has none of that name. */
export interface Miss {
  name: string;
  choices: string[];
}

interface Following {
  variable(name: string): Shape;
  locals: ReadonlyMap<string, Shape>;
  misses: Miss[];
}

function fieldOf(node: ASTNode, holder: Shape, name: string, { locals, misses }: Following): Shape {
  const slot = named(holder?.parts ?? [], name);
  const [variable] = pathOf(node) ?? [];
  // What a variable is followed by directly has checks of its own.
  if (holder?.parts && !slot && (variable === undefined || variable === 'item' || locals.has(variable)))
    misses.push({ name, choices: namesOf(holder.parts) });

  return slot;
}

function ofMacro([name, receiver, parts]: [string, ASTNode, ASTNode[]], following: Following): Shape {
  const list = follow(receiver, following);
  const [variable, ...body] = parts;
  const locals = new Map(following.locals).set(String(variable?.args), { parts: list?.items });
  const result = body.map((node) => follow(node, { ...following, locals })).at(-1);
  if (name === 'map') return { items: result?.parts };

  return SELECTIONS.includes(name) ? { items: list?.items } : undefined;
}

function ofMap(entries: [ASTNode, ASTNode][], following: Following): Shape {
  const parts = entries.map(([key, value]) => ({ ...follow(value, following), name: String(key.args) }));

  return entries.every(([key]) => key.op === 'value') ? { parts } : undefined;
}

function follow(node: ASTNode, following: Following): Shape {
  const { locals, variable } = following;
  if (node.op === 'id') return locals.has(node.args) ? locals.get(node.args) : variable(node.args);
  if (node.op === '.') return fieldOf(node, follow(node.args[0], following), node.args[1], following);
  if (node.op === 'map') return ofMap(node.args, following);
  if (node.op === 'rcall' && MACROS.includes(node.args[0])) return ofMacro(node.args, following);

  const [first] = childrenOf(node).map((child) => follow(child, following));
  if (node.op === 'rcall' && SELECTIONS.includes(node.args[0])) return { items: first?.items };
  if (node.op !== '[]') return undefined;

  const [, key] = node.args;

  return key.op === 'value' && typeof key.args === 'string'
    ? fieldOf(node, first, key.args, following)
    : { parts: first?.items };
}

/** Follows an expression's fields through its lists. `item` holds those of a write's `each`. */
export function shapeOf(
  tree: ASTNode,
  step: Step,
  outline: Outline,
  item?: Slot[],
): { shape: Shape; misses: Miss[] } {
  const { workflow } = outline;
  const variables: Record<string, () => Slot[] | undefined> = {
    item: () => item,
    record: () => outline.collectionOf(step)?.fields,
    inputs: () => slotsOf(workflow.inputs),
    steps: () =>
      workflow.steps.map((source) => ({
        name: source.id,
        get parts() {
          return outline.resultsOf(source);
        },
      })),
  };
  const misses: Miss[] = [];
  const shape = follow(tree, {
    variable: (name) => ({ parts: variables[name]?.() }),
    locals: new Map(),
    misses,
  });

  return { shape, misses };
}
