import { Decimal } from 'decimal.js';
import { plainDecimal } from '../../db/decimal.ts';
import type { Column, ColumnType, Kind } from '../../db/description.ts';
import type { Dialect, Row } from '../../db/driver.ts';
import type { Sql } from '../../db/sql.ts';
import { sql } from '../../db/sql.ts';
import type { Value } from '../../definition/value.ts';
import { CountersignError } from '../../errors.ts';
import { quoted } from '../choices.ts';
import type { Measure } from '../records.ts';
import { decode } from '../values/decode.ts';

const NUMBERS: Kind[] = ['integer', 'decimal', 'float'];
const ORDERED: Kind[] = [...NUMBERS, 'timestamp', 'instant', 'date', 'time', 'text'];

/** The databases round an average each in its own way, so it is divided here. */
const Quotient = Decimal.clone({ precision: 34 });

/** A value that the database computes from a group's rows. */
export interface Figure {
  parts: Sql[];
  /** These two take the parts, or the names that a subquery gave them. */
  selected(parts: Sql[]): Sql[];
  order(parts: Sql[]): Sql;
  read(cells: Row): Value;
}

export type Locate = (field: string) => { column: Column; name: Sql };

export function plainFigure(dialect: Dialect, type: ColumnType, expression: Sql): Figure {
  return {
    parts: [expression],
    selected: (parts) => parts.map((part) => dialect.select(type, part)),
    order: (parts) => sql.join(parts),
    read: ([cell]) => decode(type, cell),
  };
}

/** A figure that the database finds by comparing the column's values: an extreme, or the key of a group. */
export function comparedFigure(
  dialect: Dialect,
  column: Column,
  name: Sql,
  express: (value: Sql) => Sql,
): Figure {
  if (column.kind !== 'instant' || !dialect.inUtc)
    return plainFigure(dialect, column, express(dialect.comparable(column, name)));

  const inUtc = plainFigure(dialect, { kind: 'timestamp' }, express(dialect.inUtc(name)));

  return { ...inUtc, read: ([cell]) => decode(column, cell) };
}

function countOf(dialect: Dialect, counted: Sql): Figure {
  return plainFigure(dialect, { kind: 'integer' }, sql`count(${counted})`);
}

function sumOf(dialect: Dialect, column: Column, name: Sql): Figure {
  return {
    ...plainFigure(dialect, column, dialect.sum(column, name)),
    // Adding zero turns SQLite's exact numeral into a number.
    order: ([sum]) => sql`(coalesce(${sum}, 0) + 0)`,
    read: ([cell]) => decode(column, cell) ?? 0,
  };
}

function averageOf(dialect: Dialect, column: Column, name: Sql): Figure {
  return {
    parts: [dialect.sum(column, name), sql`count(${name})`],
    selected: ([sum, count]) => [dialect.select(column, sql`${sum}`), sql`${count}`],
    order: ([sum, count]) => sql`(${sum} * 1.000000000000 / nullif(${count}, 0))`,
    read([cell, count]) {
      const total = decode(column, cell);
      const decimal = plainDecimal(total);
      if (decimal === undefined) return total;

      const average = new Quotient(decimal).dividedBy(String(count));

      return column.kind === 'float' ? average.toNumber() : average.toFixed();
    },
  };
}

export function figureOf(dialect: Dialect, locate: Locate, { operation, field }: Measure): Figure {
  if (field === undefined) {
    if (operation === 'count') return countOf(dialect, sql`*`);
    throw new CountersignError('invalid_input', `The measure ${quoted(operation)} needs a field.`);
  }

  const { column, name } = locate(field);
  if (operation === 'count') return countOf(dialect, name);

  const isExtreme = operation === 'min' || operation === 'max';
  if (!(isExtreme ? ORDERED : NUMBERS).includes(column.kind)) {
    const wanted = isExtreme ? 'a number, a date, a time or text' : 'a number';
    const problem = `The measure ${quoted(operation)} takes ${wanted}, which ${quoted(field)} is not.`;
    throw new CountersignError('invalid_input', problem);
  }

  if (isExtreme)
    return comparedFigure(dialect, column, name, (value) => sql`${sql.raw(operation)}(${value})`);

  return (operation === 'sum' ? sumOf : averageOf)(dialect, column, name);
}

export function readFigures(figures: Figure[], row: Row): Value[] {
  const cells = [...row];

  return figures.map((figure) => figure.read(cells.splice(0, figure.parts.length)));
}
