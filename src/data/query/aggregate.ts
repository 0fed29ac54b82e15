import { Decimal } from 'decimal.js';
import { sql } from 'kysely';
import type { Value } from '../../definition/value.ts';
import { CountersignError } from '../../errors.ts';
import { quoted } from '../choices.ts';
import type { Dialect, Row, Sql } from '../driver.ts';
import type { AggregateQuery, AggregateSource, Measure } from '../records.ts';
import type { Kind } from '../schema/table.ts';
import { plainDecimal } from '../values/decimal.ts';
import { decode } from '../values/decode.ts';
import { columnFor, tableFor, type Viewer } from '../viewer.ts';
import { allOf, columnName, rootOf, type Source, tableName } from './clauses.ts';
import { callerCondition, scopeCondition } from './filter.ts';
import { assertParentExists, relatedTo } from './list.ts';

const NUMBERS: Kind[] = ['integer', 'decimal', 'float'];
const ORDERED: Kind[] = [...NUMBERS, 'timestamp', 'instant', 'date', 'time', 'text'];

/** The databases round an average each in its own way, so it is divided here. */
const Quotient = Decimal.clone({ precision: 34 });

interface Figure {
  expressions: Sql[];
  read(cells: Row): Value;
}

export async function aggregate(
  viewer: Viewer,
  from: AggregateSource,
  { filters, measures }: AggregateQuery,
): Promise<Value[]> {
  const { driver } = viewer;
  const { table, where } =
    'relation' in from
      ? relatedTo(viewer, from)
      : { table: tableFor(viewer, from.collection, 'read'), where: undefined };
  const source = rootOf(table);
  const figures = measures.map((measure) => figureOf(driver.dialect, source, measure));
  const expressions = [sql`count(*)`, ...figures.flatMap((figure) => figure.expressions)];
  const condition = allOf([where, scopeCondition(viewer, source), callerCondition(viewer, source, filters)]);

  const [[count, ...cells] = []] = await driver.scan(
    sql`select ${sql.join(expressions)} from ${tableName(source)} where ${condition}`,
  );
  if ('relation' in from && Number(count) === 0) await assertParentExists(viewer, from);

  return figures.map((figure) => figure.read(cells.splice(0, figure.expressions.length)));
}

function figureOf(dialect: Dialect, source: Source, { operation, field }: Measure): Figure {
  const readCount = ([count]: Row): number => Number(count);

  if (field === undefined) {
    if (operation === 'count') return { expressions: [sql`count(*)`], read: readCount };
    throw new CountersignError('invalid_input', `The measure ${quoted(operation)} needs a field.`);
  }

  const column = columnFor(source.table, field);
  const name = columnName(source, column);
  if (operation === 'count') return { expressions: [sql`count(${name})`], read: readCount };

  const isExtreme = operation === 'min' || operation === 'max';
  if (!(isExtreme ? ORDERED : NUMBERS).includes(column.kind)) {
    const wanted = isExtreme ? 'a number, a date, a time or text' : 'a number';
    const problem = `The measure ${quoted(operation)} takes ${wanted}, which ${quoted(field)} is not.`;
    throw new CountersignError('invalid_input', problem);
  }

  if (isExtreme) {
    const extreme = sql`${sql.raw(operation)}(${dialect.comparable(column, name)})`;

    return { expressions: [dialect.select(column, extreme)], read: ([cell]) => decode(column, cell) };
  }

  return {
    expressions: [dialect.select(column, dialect.sum(column, name)), sql`count(${name})`],
    read([cell, count]) {
      if (Number(count) === 0) return operation === 'sum' ? 0 : null;

      const total = decode(column, cell);
      const decimal = plainDecimal(total);
      if (operation === 'sum' || decimal === undefined) return total;

      const average = new Quotient(decimal).dividedBy(String(count));

      return column.kind === 'float' ? average.toNumber() : average.toFixed();
    },
  };
}
