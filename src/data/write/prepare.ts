import type { Value, Values } from '../../definition/value.ts';
import { CountersignError } from '../../errors.ts';
import { quoted } from '../choices.ts';
import { type Column, isRequired, type Table } from '../schema/table.ts';
import { encode } from '../values/encode.ts';
import { columnFor } from '../viewer.ts';

export function prepareUpdate(table: Table, values: Values): Values {
  if (Object.keys(values).length === 0) {
    throw new CountersignError('invalid_input', 'An update needs at least one field.');
  }

  const keyColumn = table.key.find((column) => Object.hasOwn(values, column.name));
  if (keyColumn) {
    const message = `The field ${quoted(keyColumn.name)} is part of the record's id and cannot be changed.`;
    throw new CountersignError('invalid_input', message);
  }

  return encodeAll(table, values);
}

export function prepareCreation(table: Table, values: Values): Values {
  const prepared = encodeAll(table, values);
  const missing = [...table.columns.values()].filter(
    (column) => isRequired(column) && !Object.hasOwn(values, column.name),
  );
  if (missing.length > 0) throw valueRequired(missing);

  return prepared;
}

function encodeAll(table: Table, values: Values): Values {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, encodeWritable(columnFor(table, name), value)]),
  );
}

function encodeWritable(column: Column, value: Value): Value {
  if (column.isGenerated) {
    const message = `The field ${quoted(column.name)} is computed by the database and cannot be written.`;
    throw new CountersignError('invalid_input', message);
  }
  if (value === null && !column.isNullable) throw valueRequired([column]);

  return encode(column, value);
}

function valueRequired(columns: Column[]): CountersignError {
  const names = columns.map((column) => quoted(column.name)).join(', ');

  return new CountersignError('constraint_violation', `A value is required for ${names}.`);
}
