import { isDeepStrictEqual } from 'node:util';
import { MAX_KEYS } from '../query/by-key.ts';
import type { LocatedWrite, RowWrite } from './locate.ts';
import { ambiguousDocuments } from './statements.ts';

/** Fewer are sent one by one, so that a refusal can name its row. */
const MANY = 50;

/** Whether the order of such writes is nothing to the database, and their count of rows can be believed. */
function mayShareStatement(write: RowWrite): boolean {
  const { name, triggers, hasHeirs, foreignKeys } = write.table.description;
  if (triggers.length > 0 || hasHeirs) return false;
  if (write.kind === 'delete') return !write.isJoint && foreignKeys.every(({ target }) => target !== name);

  return Object.keys(write.links).length === 0 && ambiguousDocuments(write.table, write.values).length === 0;
}

function isAlike(one: RowWrite, other: LocatedWrite): other is RowWrite {
  if (other.kind !== one.kind || other.table !== one.table) return false;
  if (one.kind === 'delete' || other.kind === 'delete') return true;

  return isDeepStrictEqual(
    [one.values, one.increments, one.links],
    [other.values, other.increments, other.links],
  );
}

/** The writes from that position on that do the very same to different rows, if there are many. One statement makes them all. */
export function alikeFrom(writes: LocatedWrite[], position: number): RowWrite[] | undefined {
  const first = writes[position];
  if (!first || first.kind === 'create' || writes.length - position < MANY || !mayShareStatement(first))
    return undefined;

  const byRow = new Map<RowWrite['row'], RowWrite>();
  for (let at = position; byRow.size < MAX_KEYS; at++) {
    const write = writes[at];
    if (!write || !isAlike(first, write) || byRow.has(write.row)) break;
    byRow.set(write.row, write);
  }

  return byRow.size < MANY ? undefined : [...byRow.values()];
}
