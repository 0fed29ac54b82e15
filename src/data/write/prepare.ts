import type { Column } from '../../db/description.ts';
import { mapFields } from '../../definition/fields.ts';
import type { Value, Values } from '../../definition/value.ts';
import { CountersignError } from '../../errors.ts';
import { quoted } from '../choices.ts';
import { isRequired, type Table } from '../schema/table.ts';
import { encode, round } from '../values/stored.ts';
import { columnFor } from '../viewer.ts';

/** `later` names the fields whose values are known only inside the transaction. */
export function prepareUpdate(table: Table, values: Values, later: string[] = []): Values {
  const names = writtenFields(table, values, later);
  if (names.length === 0) throw new CountersignError('invalid_input', 'An update needs at least one field.');

  const keyColumn = table.key.find((column) => names.includes(column.name));
  if (keyColumn) {
    const message = `The field ${quoted(keyColumn.name)} is part of the record's id and cannot be changed.`;
    throw new CountersignError('invalid_input', message);
  }

  return encodeAll(table, values);
}

export function prepareCreation(table: Table, values: Values, later: string[] = []): Values {
  const names = writtenFields(table, values, later);
  const prepared = encodeAll(table, values);
  const missing = [...table.columns.values()].filter(
    (column) => isRequired(column) && !names.includes(column.name),
  );
  if (missing.length > 0) throw valueRequired(missing);

  return prepared;
}

function writtenFields(table: Table, values: Values, later: string[]): string[] {
  const names = Object.keys(values);

  for (const name of later) {
    writableColumn(table, name);
    if (names.includes(name)) {
      throw new CountersignError('invalid_input', `One write gives the field ${quoted(name)} two values.`);
    }
    names.push(name);
  }

  return names;
}

export function encodeAll(table: Table, values: Values): Values {
  return mapFields(values, (value, name) => encodeGiven(writableColumn(table, name), value));
}

/** A table or a field that does not exist is left for the write to refuse. */
export function roundAll(table: Table | undefined, values: Values): Values {
  return mapFields(values, (value, name) => {
    const column = table?.columns.get(name);

    return column ? round(column, value) : value;
  });
}

function writableColumn(table: Table, name: string): Column {
  const column = columnFor(table, name);
  if (!column.isGenerated) return column;

  const message = `The field ${quoted(name)} is computed by the database and cannot be written.`;
  throw new CountersignError('invalid_input', message);
}

function encodeGiven(column: Column, value: Value): Value {
  if (value === null && !column.isNullable) throw valueRequired([column]);

  return encode(column, value);
}

function valueRequired(columns: Column[]): CountersignError {
  const names = columns.map((column) => quoted(column.name)).join(', ');

  return new CountersignError('constraint_violation', `A value is required for ${names}.`);
}
