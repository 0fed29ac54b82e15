import type { Column, TableDescription } from '../../db/description.ts';
import type { Relation } from '../../definition/catalog.ts';

/** Rows of `table` are reached where each `far` column of it equals the `near` column of the table before. */
export interface Hop {
  table: Table;
  pairs: { near: Column; far: Column }[];
}

export interface Link extends Omit<Relation, 'targetCollection'> {
  /** Only for many-to-many: the hop to the join table, which comes before `target`. */
  through?: Hop;
  target: Hop;
}

/** A collection. Hidden fields are absent from `columns`, so no query can name one. */
export interface Table {
  name: string;
  columns: Map<string, Column>;
  key: Column[];
  /** Only the settings say that the key is one: the database does not hold it unique. The collection is read-only. */
  isKeyDeclared?: boolean;
  links: Map<string, Link>;
  description: TableDescription;
}

export function isRequired(column: Column): boolean {
  return !column.isNullable && !column.hasDefault && !column.isGenerated && !column.isFilledByTrigger;
}

export function isToOne(link: Link): boolean {
  return link.type === 'many-to-one' || link.type === 'one-to-one';
}

const unhidden = new WeakMap<Table, Table>();

/** Only for a row that is deleted, or put back. */
export function withHiddenFields(table: Table): Table {
  const whole = unhidden.get(table) ?? {
    ...table,
    columns: new Map(table.description.columns.map((column) => [column.name, column])),
  };
  unhidden.set(table, whole);

  return whole;
}
