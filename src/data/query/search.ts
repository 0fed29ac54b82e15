import { sql } from 'kysely';
import { CountersignError } from '../../errors.ts';
import type { Dialect, Sql } from '../driver.ts';
import type { ListQuery } from '../records.ts';
import { isToOne } from '../schema/table.ts';
import { normalize } from '../values/encode.ts';
import { type Viewer, visibleLinks } from '../viewer.ts';
import { allOf, anyOf, columnName, type Source } from './clauses.ts';
import { conditionOn } from './condition.ts';
import { relatedRows } from './filter.ts';
import { isNumeric } from './operators.ts';

const MAX_LENGTH = 200;
const MAX_WORDS = 10;

/** Every word must be found, each in any field: "Ana Silva" finds a first and a last name. */
export function searchCondition(viewer: Viewer, source: Source, query: ListQuery): Sql | undefined {
  const words = wordsOf(query.search ?? '');
  if (words.length === 0) return undefined;

  const { dialect } = viewer.driver;
  const links = query.shouldSearchInRelation ? visibleLinks(viewer, source.table).filter(isToOne) : [];
  const related = links.map((link) => relatedRows(viewer, source, link));

  return allOf(
    words.map((word) =>
      anyOf([
        hasWord(dialect, source, word),
        ...related.map(
          ({ target, clause }) => sql`exists (select 1 ${clause} and ${hasWord(dialect, target, word)})`,
        ),
      ]),
    ),
  );
}

function wordsOf(search: string): string[] {
  const words = search.slice(0, MAX_LENGTH).match(/\S+/g) ?? [];
  if (search.length <= MAX_LENGTH && words.length <= MAX_WORDS && !search.includes('\0')) return words;

  const limits = `${MAX_WORDS} words and ${MAX_LENGTH} characters, none of them NUL`;
  throw new CountersignError('invalid_input', `A search holds at most ${limits}.`);
}

function hasWord(dialect: Dialect, source: Source, value: string): Sql {
  const conditions = [...source.table.columns.values()].flatMap((column) => {
    const isText = column.kind === 'text' || column.kind === 'enum';
    const mayEqual = (isNumeric(column) || column.kind === 'uuid') && normalize(column, value) !== undefined;
    if (!isText && !mayEqual) return [];

    const subject = { dialect, column, name: columnName(source, column) };

    return conditionOn(subject, { field: column.name, operator: isText ? 'IContains' : 'Equal', value });
  });

  return anyOf(conditions);
}
