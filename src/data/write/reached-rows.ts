import type { Values } from '../../definition/value.ts';
import type { Change } from '../change-set.ts';
import { toRecord } from '../query/by-key.ts';
import { type Allowance, bytesOfAll } from '../query/size.ts';
import type { Table } from '../schema/table.ts';
import { refuseTooManyWrites } from './check.ts';
import { identityOf } from './referring-rows.ts';

/** A row as a set's writes, taken in their order, have left it so far. */
export interface ReachedRow {
  table: Table;
  /** The same in every reading of the row. */
  identity: string;
  /** As it is in the database, hidden columns included. */
  values: Values;
  /** The values that it has been given since. */
  written: Values;
  /** Those of them that a foreign key gave. */
  altered: Values;
  /** Columns that no longer refer to the row to which they did. */
  moved: Set<string>;
  isDeleted: boolean;
  /** What the set itself does to it. */
  own?: 'update' | 'delete';
  cause?: ReachedRow;
  isLink?: boolean;
}

export type RowAlong = ReachedRow & { cause: ReachedRow };

export function nameOf({
  table,
  values,
}: Pick<ReachedRow, 'table' | 'values'>): NonNullable<Change['causedBy']> {
  return { collection: table.name, ...(table.key.length > 0 && { recordId: toRecord(table, values).id }) };
}

/** Each row once, however many ways lead to it. */
export class ReachedRows {
  readonly #rows = new Map<string, ReachedRow>();

  constructor(
    private readonly allowance: Allowance,
    private readonly creations: number,
  ) {}

  /** A row that the set itself writes, and whose values have been paid for. */
  written(table: Table, values: Values): ReachedRow {
    return this.#at(table, this.#identify(table, values), values);
  }

  /** Equal rows of a table with no key always come in one reading, where `copies` tells them apart. */
  found(table: Table, values: Values, copies: Map<string, number>): ReachedRow {
    const identity = this.#identify(table, values);
    const copy = identityOf(table).length > 0 ? 0 : (copies.get(identity) ?? 0);
    copies.set(identity, copy + 1);

    const row = this.#at(table, copy === 0 ? identity : `${identity} ${copy}`, {});
    const unread = Object.fromEntries(
      Object.entries(values).filter(([name]) => !Object.hasOwn(row.values, name)),
    );
    this.allowance.spend(bytesOfAll(unread));
    row.values = { ...row.values, ...unread };

    return row;
  }

  /** In one order, whichever way the database returned them. */
  along(): RowAlong[] {
    return [...this.#rows.values()]
      .filter((row): row is RowAlong => row.cause !== undefined && row.own !== 'delete')
      .filter(({ isDeleted, altered }) => isDeleted || Object.keys(altered).length > 0)
      .sort(
        (one, other) => compare(one.table.name, other.table.name) || compare(one.identity, other.identity),
      );
  }

  #identify(table: Table, values: Values): string {
    const identity = identityOf(table);

    return JSON.stringify([
      table.name,
      identity.length > 0 ? identity.map(({ name }) => values[name]) : values,
    ]);
  }

  #at(table: Table, identity: string, values: Values): ReachedRow {
    const known = this.#rows.get(identity);
    if (known) return known;

    const row = {
      table,
      identity,
      values,
      written: {},
      altered: {},
      moved: new Set<string>(),
      isDeleted: false,
    };
    this.#rows.set(identity, row);
    refuseTooManyWrites(this.creations + this.#rows.size);

    return row;
  }
}

/** The shorter comes first, which puts whole numbers in their order. */
function compare(one: string, other: string): number {
  return one.length - other.length || Number(one > other) - Number(one < other);
}
