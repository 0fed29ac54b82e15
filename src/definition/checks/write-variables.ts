import type { ASTNode } from '@marcbachmann/cel-js';
import { hasCode } from '../../errors.ts';
import { compile } from '../cel/compile.ts';
import { expressionsIn, isOneExpression, type Path } from '../cel/template.ts';
import type { Finding } from '../document/problem.ts';
import type { Slot } from '../form.ts';
import { linkIn } from '../links.ts';
import type { Step } from '../workflow.ts';
import { aimOf, creationsIn, type WriteTemplate } from '../write-template.ts';
import { checkField, checkName, named, namesOf } from './context.ts';
import type { Outline } from './outline.ts';
import { shapeOf } from './shapes.ts';

/** The writes up to and including the one that the path leads into. */
function writesUpTo(step: Step, [key, index]: Path): WriteTemplate[] {
  return step.type === 'change' && key === 'writes' ? step.writes.slice(0, Number(index) + 1) : [];
}

/** What `item` holds, where that can be told. */
export function itemSlotsOf(write: WriteTemplate, step: Step, outline: Outline): Slot[] | undefined {
  const { each, where } = write;
  if (where) return named(outline.context.collections, aimOf(write).collection)?.fields;
  if (typeof each !== 'string' || !isOneExpression(each)) return undefined;

  try {
    return shapeOf(compile(expressionsIn(each)[0] ?? '').tree, step, outline).shape?.items;
  } catch (error) {
    // The check of `each` itself reports it.
    if (hasCode(error, 'unprocessable')) return undefined;
    throw error;
  }
}

/** The fields that an expression takes from the items of a list, and that those do not have. */
export function checkFieldsOfItems(tree: ASTNode, step: Step, outline: Outline, path: Path): Finding[] {
  const write = writesUpTo(step, path).at(-1);
  const { misses } = shapeOf(tree, step, outline, write && itemSlotsOf(write, step, outline));

  return misses
    .flatMap(({ name, choices }) => checkName('item field', name, choices, path))
    .map((finding) => ({ ...finding, severity: 'fails-step' }));
}

export function checkItemUse(step: Step, path: Path): Finding[] {
  const write = writesUpTo(step, path).at(-1);
  if ((write?.each ?? write?.where) !== undefined && path[2] !== 'each' && path[2] !== 'where') return [];

  return [
    {
      path,
      message:
        '"item" is known only in the "id", "set" and "increment" of a write that has "each" or "where".',
      suggestion: 'Add "each" to the write, or name "record" or a step.',
    },
  ];
}

export function checkCreatedUse(expression: string, step: Step, outline: Outline, path: Path): Finding[] {
  const writes = writesUpTo(step, path);
  const isFieldOfSet = writes.length > 0 && path[2] === 'set' && path.length === 4;

  if (!isFieldOfSet) {
    return [
      {
        path,
        message: '"created" is known only in the values of a later write\'s "set".',
        suggestion: 'In a later step, write steps.ID.created.NAME.FIELD.',
      },
    ];
  }

  const link = linkIn(expression);
  if (!link) {
    return [
      {
        path,
        message: 'Nothing can be computed from "created", because the database supplies it while it writes.',
        suggestion: 'Write ${{ created.NAME.FIELD }}, alone or inside a text.',
      },
    ];
  }

  const creations = creationsIn(writes.slice(0, -1));
  const creation = named(creations, link.created);
  if (!creation && creations.length === 0) {
    const message = `No earlier write creates "${link.created}".`;

    return [
      { path, message, suggestion: `Give an earlier "create" without "each" the key "as: ${link.created}".` },
    ];
  }
  if (!creation) return checkName('new record', link.created, namesOf(creations), path);

  const collection = named(outline.context.collections, creation.collection);

  return collection ? checkField(link.field, collection, path) : [];
}
