import { withScale } from '../../db/decimal.ts';
import type { Column } from '../../db/description.ts';
import { countInDigits } from '../../definition/counts.ts';
import { mapFields } from '../../definition/fields.ts';
import type { Value, Values } from '../../definition/value.ts';
import type { Restoration } from '../../definition/writes.ts';
import { CountersignError } from '../../errors.ts';
import { type Links, MAX_WRITES, type Write } from '../change-set.ts';
import { quoted } from '../choices.ts';
import type { Table } from '../schema/table.ts';
import { normalizeOrRefuse } from '../values/encode.ts';
import { refuseRounding } from '../values/stored.ts';
import { columnFor, tableFor, type Viewer } from '../viewer.ts';
import { prepareCreation, prepareUpdate } from './prepare.ts';
import { checkRestoration } from './restore.ts';

export interface Creation {
  kind: 'create';
  table: Table;
  values: Values;
  links: Links;
  as?: string;
  restores?: Restoration;
  /** The hidden fields of a row that is put back. They are written, and shown to nobody. */
  hidden?: Values;
}

export interface Update {
  kind: 'update';
  table: Table;
  id: string;
  values: Values;
  links: Links;
  increments: Values;
  expected: Values;
}

export interface Deletion {
  kind: 'delete';
  table: Table;
  id: string;
  expected: Values;
  /** What its hidden fields must still hold. */
  hidden?: Values;
  /** Goes in one statement with the like deletions beside it, so that rows which refer to each other can go. */
  isJoint?: boolean;
}

/** A write that the role may make, with its values as they would be stored. */
export type CheckedWrite = Creation | Update | Deletion;

export function refuseTooManyWrites(count: number): void {
  if (count <= MAX_WRITES) return;

  throw new CountersignError(
    'too_large',
    `One change writes at most ${countInDigits(MAX_WRITES)} rows, with those that go along, and this one has more.`,
  );
}

export function fieldsOf(write: Creation | Update): string[] {
  const increments = write.kind === 'update' ? write.increments : {};

  return [...Object.keys(write.values), ...Object.keys(write.links), ...Object.keys(increments)];
}

/** `named` holds the earlier creations that links may name, and gains this one. */
export function checkWrite(
  viewer: Viewer,
  write: Write,
  named: Map<string, Creation>,
  hidden?: Values,
): CheckedWrite {
  if (write.kind === 'create' && write.restores)
    return {
      kind: 'create',
      links: {},
      restores: write.restores,
      ...checkRestoration(viewer, write, hidden),
    };

  const table = tableFor(viewer, write.collection, write.kind);
  if (write.kind === 'delete')
    return { kind: 'delete', table, id: write.id, expected: write.expected ?? {}, hidden };

  const { links = {} } = write;
  checkLinks(viewer, links, named);

  if (write.kind === 'update') {
    const { id, increments = {}, expected = {} } = write;
    const values = prepareUpdate(table, write.values, [...Object.keys(links), ...Object.keys(increments)]);
    const amounts = mapFields(increments, (amount, name) => amountFor(columnFor(table, name), amount));

    return { kind: 'update', table, id, values, links, increments: amounts, expected };
  }

  const values = prepareCreation(table, write.values, Object.keys(links));
  const creation: Creation = { kind: 'create', table, values, links, as: write.as };
  if (write.as === undefined) return creation;

  if (named.has(write.as)) {
    throw new CountersignError('invalid_input', `Two new records are both called ${quoted(write.as)}.`);
  }
  named.set(write.as, creation);

  return creation;
}

function checkLinks(viewer: Viewer, links: Links, named: Map<string, Creation>): void {
  for (const part of Object.values(links).flat()) {
    if (typeof part === 'string') continue;

    const source = named.get(part.created);
    if (!source) {
      throw new CountersignError('invalid_input', `No earlier write creates ${quoted(part.created)}.`);
    }

    // Copying a field elsewhere would show it to a role that may create such records but not read them.
    const column = columnFor(source.table, part.field);
    const isKnown = source.table.key.includes(column) || fieldsOf(source).includes(column.name);
    if (!isKnown) tableFor(viewer, source.table.name, 'read');
  }
}

/** The column's range binds the sum and not the amount, which may be negative. */
function amountFor(column: Column, amount: Value): Value {
  const { name, kind, scale } = column;
  if (kind !== 'integer' && kind !== 'decimal' && kind !== 'float') {
    throw new CountersignError('invalid_input', `The field ${quoted(name)} is no number to add to.`);
  }

  const normalized = normalizeOrRefuse(name, { kind }, amount ?? undefined);
  refuseRounding(name, column, normalized);

  return kind === 'decimal' && scale !== undefined ? withScale(String(normalized), scale) : normalized;
}
