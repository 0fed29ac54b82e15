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
import { isSortable, isTextual } from './operators.ts';

const NUMBERS: Kind[] = ['integer', 'decimal', 'float'];
const ORDERED: Kind[] = [...NUMBERS, 'timestamp', 'instant', 'date', 'time', 'text'];

/** The databases round an average each in its own way, so it is divided here. */
const Quotient = Decimal.clone({ precision: 100 });
/** An average has this many decimals more than its values, and at least as many significant digits. */
const EXTRA_PLACES = 4;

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
function comparedFigure(dialect: Dialect, column: Column, name: Sql, express: (value: Sql) => Sql): Figure {
  if (column.kind !== 'instant' || !dialect.inUtc)
    return plainFigure(dialect, column, express(dialect.comparable(column, name)));

  const inUtc = plainFigure(dialect, { kind: 'timestamp' }, express(dialect.inUtc(name)));

  return { ...inUtc, read: ([cell]) => decode(column, cell) };
}

/** The value by which rows fall into one group. */
export function groupFigure(dialect: Dialect, column: Column, name: Sql): Figure {
  return comparedFigure(dialect, column, name, (value) =>
    isTextual(column) ? dialect.distinct(column, value) : value,
  );
}

function countOf(dialect: Dialect, counted: Sql): Figure {
  return plainFigure(dialect, { kind: 'integer' }, sql`count(${counted})`);
}

/** Values count as different where they would be different groups. */
function distinctCountOf(dialect: Dialect, column: Column, name: Sql): Figure {
  if (!isSortable(column))
    throw new CountersignError(
      'invalid_input',
      `The distinct values of ${quoted(column.name)} cannot be counted.`,
    );

  return countOf(dialect, sql`distinct ${sql.join(groupFigure(dialect, column, name).parts)}`);
}

/** A sum of floats of 32 bits has more digits than they do. */
function typeOfSum(column: Column): ColumnType {
  return { ...column, isSingle: false };
}

function sumOf(dialect: Dialect, column: Column, name: Sql): Figure {
  return {
    ...plainFigure(dialect, typeOfSum(column), dialect.sum(column, name)),
    // Adding zero turns SQLite's exact numeral into a number.
    order: ([sum]) => sql`(coalesce(${sum}, 0) + 0)`,
    read: ([cell]) => decode(typeOfSum(column), cell) ?? 0,
  };
}

function averageOf(dialect: Dialect, column: Column, name: Sql): Figure {
  return {
    parts: [dialect.sum(column, name), sql`count(${name})`],
    selected: ([sum, count]) => [dialect.select(typeOfSum(column), sql`${sum}`), sql`${count}`],
    order: ([sum, count]) => sql`(${sum} * 1.000000000000 / nullif(${count}, 0))`,
    read([cell, count]) {
      const total = decode(typeOfSum(column), cell);
      const decimal = plainDecimal(total);
      if (decimal === undefined) return total;

      const sum = new Quotient(decimal);
      const average = sum.dividedBy(String(count));
      const places = Math.max(
        (column.scale ?? sum.decimalPlaces()) + EXTRA_PLACES,
        EXTRA_PLACES - 1 - average.e,
      );
      const rounded = average.toDecimalPlaces(places);

      return column.kind === 'float' ? rounded.toNumber() : rounded.toFixed();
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
  if (operation === 'countDistinct') return distinctCountOf(dialect, column, name);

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
