import type { Kind } from '../../db/description.ts';
import type { Sql } from '../../db/sql.ts';
import { sql } from '../../db/sql.ts';
import type { FieldLeaf } from '../../definition/filter.ts';
import { CountersignError } from '../../errors.ts';
import { maskOn } from '../masks.ts';
import type { ListQuery } from '../records.ts';
import { isToOne } from '../schema/table.ts';
import { normalize, UUID_BYTES } from '../values/encode.ts';
import { parseId } from '../values/ids.ts';
import { parseMoment } from '../values/moment.ts';
import { type Viewer, visibleLinks } from '../viewer.ts';
import { allOf, anyOf, columnName, hasKeyAmong, type Source } from './clauses.ts';
import { conditionOn, type Subject } from './condition.ts';
import { relatedRows } from './filter.ts';
import { literalOperand } from './operands.ts';

const MAX_LENGTH = 200;
const MAX_WORDS = 10;

const EQUALLED: Kind[] = ['integer', 'decimal', 'uuid', 'date', 'timestamp', 'instant'];

/** Every word must be found, each in any field: "Ana Silva" finds a first and a last name. */
export function searchCondition(viewer: Viewer, source: Source, query: ListQuery): Sql | undefined {
  const words = wordsOf(query.search ?? '');
  if (words.length === 0) return undefined;

  const links = query.shouldSearchInRelation ? visibleLinks(viewer, source.table).filter(isToOne) : [];
  const related = links
    .filter((link) => !link.onlyFollowedBecause)
    .map((link) => relatedRows(viewer, source, link));

  return allOf(
    words.map((word) =>
      anyOf([
        hasWord(viewer, source, word),
        ...related.map(
          ({ target, clause }) => sql`exists (select 1 ${clause} and ${hasWord(viewer, target, word)})`,
        ),
      ]),
    ),
  );
}

export function wordsOf(search: string): string[] {
  const words = search.slice(0, MAX_LENGTH).match(/\S+/g) ?? [];
  if (search.length <= MAX_LENGTH && words.length <= MAX_WORDS && !search.includes('\0')) return words;

  const limits = `${MAX_WORDS} words and ${MAX_LENGTH} characters, none of them NUL`;
  throw new CountersignError('invalid_input', `A search holds at most ${limits}.`);
}

function hasWord(viewer: Viewer, source: Source, word: string): Sql {
  const { dialect } = viewer.driver;
  const { columns, key } = source.table;
  const id = key.length > 1 ? parseId(key, word) : undefined;
  const conditions = [...columns.values()]
    .filter((column) => !maskOn(viewer, source.table, column))
    .flatMap((column) => holds({ dialect, column, name: columnName(source, column) }, word) ?? []);

  return anyOf(id ? [...conditions, hasKeyAmong(dialect, source, [id])] : conditions);
}

function holds(subject: Subject, value: string): Sql | undefined {
  const { dialect, column, name } = subject;
  const is = (operator: FieldLeaf['operator'], operand = value): Sql =>
    conditionOn(subject, { field: column.name, operator, value: operand });

  if (column.kind === 'text' || column.kind === 'enum') {
    if (!/\p{L}/u.test(value)) return is('Contains');

    return dialect.holdsWord(
      name,
      value,
      `%${literalOperand({ field: column.name, operator: 'Contains', value })}%`,
    );
  }

  // `NaN` and `infinity` are ordinary words, too.
  const isEqualled = EQUALLED.includes(column.kind) || column.fixedBytes === UUID_BYTES;
  if (!isEqualled || normalize({ ...column, unusual: undefined }, value) === undefined) return undefined;

  const isWholeDay =
    (column.kind === 'timestamp' || column.kind === 'instant') && parseMoment(value)?.day === value;

  return isWholeDay
    ? allOf([
        is('GreaterThanOrEqual'),
        is('LessThanOrEqual', `${value}T23:59:59.${column.isLooselyStored ? '999' : '999999'}`),
      ])
    : is('Equal');
}
