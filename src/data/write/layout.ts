import type { ForeignKey } from '../../db/description.ts';
import type { Schema } from '../schema/schema.ts';
import type { Table } from '../schema/table.ts';

/** What it takes to put a table's rows back. */
export interface Layout {
  foreignKeys: ForeignKey[];
  /** The columns outside the key that the database computes. */
  computed: string[];
  /** All the others, hidden ones too. */
  stored: string[];
  binary: string[];
  hasHiddenFields: boolean;
}

/** A collection, or a table whose rows go along with those of one. */
export function tableNamed({ tables, dependents }: Schema, name: string): Table | undefined {
  return tables.get(name) ?? [...dependents.values()].flat().find(({ table }) => table.name === name)?.table;
}

export function hiddenColumnsOf({ description, columns }: Table): string[] {
  return description.columns.flatMap(({ name, isGenerated }) =>
    columns.has(name) || isGenerated ? [] : name,
  );
}

export function computedColumnsOf({ description: { columns, primaryKey }, key }: Table): string[] {
  const kept = [...primaryKey, ...key.map(({ name }) => name)];

  return columns.flatMap(({ name, isGenerated }) => (isGenerated && !kept.includes(name) ? name : []));
}

export function layoutOf(schema: Schema, name: string): Layout | undefined {
  const table = tableNamed(schema, name);

  return (
    table && {
      foreignKeys: table.description.foreignKeys,
      computed: computedColumnsOf(table),
      stored: table.description.columns.flatMap(({ name, isGenerated }) => (isGenerated ? [] : name)),
      binary: table.description.columns.flatMap(({ name, kind }) => (kind === 'binary' ? name : [])),
      hasHiddenFields: hiddenColumnsOf(table).length > 0,
    }
  );
}
