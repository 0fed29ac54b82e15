import { parseDate } from '@internationalized/date';
import type { Column } from '../../db/description.ts';
import { isNumeric } from '../../db/description.ts';
import type { Dialect } from '../../db/driver.ts';
import type { Sql } from '../../db/sql.ts';
import { sql } from '../../db/sql.ts';
import type { FieldLeaf, Operator } from '../../definition/filter.ts';
import type { Value } from '../../definition/value.ts';
import { CountersignError } from '../../errors.ts';
import { listChoices, quoted } from '../choices.ts';
import { normalizeOrRefuse } from '../values/encode.ts';
import { parseMoment } from '../values/moment.ts';
import { allOf, anyOf, isAmong } from './clauses.ts';
import { countOperand, likeOperand, listOperand, literalOperand, patternOperand } from './operands.ts';
import { isTextual, operatorsOf } from './operators.ts';
import { COUNTED_PERIODS, FIXED_PERIODS, firstDayFrom, type Period, startOf } from './periods.ts';

export interface Subject {
  now?: number;
  timeZone?: string;
  dialect: Dialect;
  column: Column;
  name: Sql;
}

const OPPOSITES = {
  NotEqual: 'Equal',
  NotIn: 'In',
  Present: 'Blank',
  NotContains: 'Contains',
  NotIContains: 'IContains',
} as const satisfies Partial<Record<Operator, Operator>>;

const SIGNS = {
  LessThan: '<',
  Before: '<',
  GreaterThan: '>',
  After: '>',
  LessThanOrEqual: '<=',
  GreaterThanOrEqual: '>=',
} as const;

const AFFIXES = {
  StartsWith: { before: '', after: '%', ignoresCase: false },
  EndsWith: { before: '%', after: '', ignoresCase: false },
  Contains: { before: '%', after: '%', ignoresCase: false },
  IStartsWith: { before: '', after: '%', ignoresCase: true },
  IEndsWith: { before: '%', after: '', ignoresCase: true },
  IContains: { before: '%', after: '%', ignoresCase: true },
} as const;

function isIn<Table extends object>(table: Table, operator: Operator): operator is Operator & keyof Table {
  return operator in table;
}

export function conditionOn(subject: Subject, leaf: FieldLeaf): Sql {
  const operators = operatorsOf(subject.column);
  if (operators.includes(leaf.operator)) return translate(subject, leaf);

  const problem = `The field ${quoted(leaf.field)} does not support the operator ${quoted(leaf.operator)}.`;
  throw new CountersignError('invalid_input', `${problem} Its operators are: ${listChoices(operators)}.`);
}

/** Whether the condition holds for NULL, and so for a record that has no related record. */
export function holdsForNull({ field, operator, value }: FieldLeaf): boolean {
  if (isIn(OPPOSITES, operator)) return !holdsForNull({ field, operator: OPPOSITES[operator], value });
  if (operator === 'Equal' || operator === 'In') return [value].flat().includes(null);

  return operator === 'Blank' || operator === 'Missing' || operator === 'IncludesNone';
}

function translate(subject: Subject, leaf: FieldLeaf): Sql {
  const { dialect, name, now = Date.now(), timeZone = 'UTC' } = subject;
  const { operator } = leaf;

  if (isIn(OPPOSITES, operator)) {
    return sql`((${translate(subject, { ...leaf, operator: OPPOSITES[operator] })}) is not true)`;
  }
  if (isIn(SIGNS, operator)) return compare(subject, SIGNS[operator], comparand(subject, leaf, leaf.value));
  if (isIn(FIXED_PERIODS, operator)) return during(subject, FIXED_PERIODS[operator]({ now, timeZone }));
  if (isIn(COUNTED_PERIODS, operator)) {
    return during(subject, COUNTED_PERIODS[operator]({ now, timeZone }, countOperand(leaf)));
  }
  if (isIn(AFFIXES, operator)) {
    const { before, after, ignoresCase } = AFFIXES[operator];

    return dialect.like(name, before + literalOperand(leaf) + after, ignoresCase);
  }

  switch (operator) {
    case 'Equal':
      return equalsAny(subject, [comparand(subject, leaf, leaf.value)]);
    case 'In':
      return equalsAny(
        subject,
        listOperand(leaf).map((item) => comparand(subject, leaf, item)),
      );
    case 'Missing':
      return sql`${name} is null`;
    case 'Blank':
      return isBlank(subject);
    case 'Like':
    case 'ILike':
      return dialect.like(name, likeOperand(leaf), operator === 'ILike');
    case 'Match':
      return dialect.match(name, patternOperand(leaf));
    case 'LongerThan':
      return sql`${dialect.length(name)} > ${countOperand(leaf)}`;
    case 'ShorterThan':
      return sql`${dialect.length(name)} < ${countOperand(leaf)}`;
    case 'IncludesAll':
      return sql`${name} @> ${items(subject, leaf)}`;
    case 'IncludesNone':
      return sql`((${name} && ${items(subject, leaf)}) is not true)`;
  }
}

/** An integer column is compared with any number: `quantity > 1.5` has an answer. A time is compared with a day's start. */
function comparand(subject: Subject, { field }: FieldLeaf, value: Value | undefined): Value {
  const { column, timeZone = 'UTC' } = subject;
  if (isNumeric(column)) return normalizeOrRefuse(field, { kind: 'decimal', unusual: column.unusual }, value);

  const given = normalizeOrRefuse(field, column, value);
  const isTime = column.kind === 'timestamp' || column.kind === 'instant';
  const isDay = typeof value === 'string' && parseMoment(value)?.day === value;

  return isTime && isDay && timeZone !== 'UTC'
    ? normalizeOrRefuse(field, column, new Date(startOf(parseDate(value), { timeZone })).toISOString())
    : given;
}

function items({ dialect, column }: Subject, leaf: FieldLeaf): Sql {
  return dialect.operand(column, normalizeOrRefuse(leaf.field, column, listOperand(leaf)));
}

function compare({ dialect, column, name }: Subject, sign: string, value: Value): Sql {
  if (value === null) {
    throw new CountersignError('invalid_input', `${quoted(column.name)} cannot be compared with null.`);
  }

  return sql`${dialect.comparable(column, name)} ${sql.raw(sign)} ${dialect.operand(column, value)}`;
}

function equalsAny({ dialect, column, name }: Subject, values: Value[]): Sql {
  const present = values.filter((value) => value !== null);
  const exact =
    isTextual(column) && present.length > 0
      ? dialect.exactly(column, name, sql.join(present.map(String)))
      : undefined;
  const equals = allOf([isAmong(dialect, column, name, present), exact]);

  return present.length < values.length ? anyOf([equals, sql`${name} is null`]) : equals;
}

function isBlank({ dialect, column, name }: Subject): Sql {
  if (isTextual(column)) return sql`(${name} is null or ${dialect.length(name)} = 0)`;

  return column.kind === 'array' ? sql`(${name} is null or cardinality(${name}) = 0)` : sql`${name} is null`;
}

/** A date stands for its midnight, so a bound within a day moves to the next midnight. */
function during(subject: Subject, { start, end }: Period): Sql {
  const { column, timeZone = 'UTC' } = subject;
  const bound = (time: number): Value =>
    column.kind === 'date'
      ? firstDayFrom({ now: time, timeZone }).toString()
      : normalizeOrRefuse(column.name, column, new Date(time).toISOString());

  return allOf([
    start === undefined ? undefined : compare(subject, '>=', bound(start)),
    end === undefined ? undefined : compare(subject, '<', bound(end)),
  ]);
}
