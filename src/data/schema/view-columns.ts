import { splitAtCommas, tokenize, unquote } from '../../db/check-constraints.ts';
import type { TableDescription } from '../../db/description.ts';
import type { Derivation } from '../../definition/masks/lineage.ts';
import type { FieldRef } from '../../definition/masks/mask.ts';

/** Stands for the columns of a view that has not been read, since the settings give it no key. */
const UNREAD = '*';
/** After `from`, any other word before a parenthesis is a function, or gives a table's columns new names. */
const OPENS_A_GROUP = /^(from|join|on|using|and|or|not|in|\W)$/i;
const ENDS_FROM = /^(where|group|order|having|limit|window)$/i;

/** The names among the tokens, in lower case. Square brackets hold a name on SQLite, and an array on PostgreSQL. */
export function namesIn(tokens: string[]): Set<string> {
  const all = tokens.flatMap((token) =>
    token.startsWith('[') ? [token, ...tokenize(token.slice(1))] : token,
  );

  return new Set(all.map((token) => unquote(token).toLowerCase()));
}

export function tablesNamedBy(view: TableDescription, all: TableDescription[]): TableDescription[] {
  const names = namesIn(tokenize(view.definition ?? ''));

  return all.filter(
    (table) =>
      table !== view &&
      table.database === view.database &&
      names.has(String(table.path.at(-1)).toLowerCase()),
  );
}

function columnsOf({ name: collection, columns }: TableDescription): FieldRef[] {
  return (columns.length > 0 ? columns : [{ name: UNREAD }]).map(({ name }) => ({ collection, field: name }));
}

function takesWholeRows(tokens: string[]): boolean {
  return tokens.some(
    (token, at) => token === '*' && /^(select|distinct|all|[.,])$/i.test(tokens[at - 1] ?? ','),
  );
}

function namedAmong(columns: FieldRef[], tokens: string[]): FieldRef[] {
  if (takesWholeRows(tokens)) return columns;

  const names = namesIn(tokens);

  return columns.filter(({ field }) => field === UNREAD || names.has(field.toLowerCase()));
}

/** The position of the first of these words that is in no parentheses, or the end. */
function positionOf(tokens: string[], word: RegExp): number {
  let depth = 0;

  for (const [at, token] of tokens.entries()) {
    if (depth === 0 && word.test(token) && tokens[at - 1]?.toLowerCase() !== 'distinct') return at;
    depth += Number(token === '(') - Number(token === ')');
  }

  return tokens.length;
}

/** The select list of a query whose columns can be told from that list alone. */
function selectListOf(tokens: string[]): string[][] | undefined {
  const starts = tokens.flatMap((token, at) => (/^(select|values|with|union)$/i.test(token) ? at : []));
  const [start] = starts;
  if (start === undefined || starts.length > 1) return undefined;

  const query = tokens.slice(start + 1);
  const end = positionOf(query, /^from$/i);
  const from = query.slice(end, Math.max(end, positionOf(query, ENDS_FROM)));
  const isPlain = from.every((token, at) => token !== '(' || OPENS_A_GROUP.test(from[at - 1] ?? ''));

  return isPlain ? splitAtCommas(query.slice(0, end)) : undefined;
}

function isBareColumn(item: string[]): boolean {
  return /^n(\.n)*(an)?$/.test(
    item.map((token) => (/^as$/i.test(token) ? 'a' : /^[\p{L}_"`]/u.test(token) ? 'n' : token)).join(''),
  );
}

/** A bare `*` gives each column under its own name, or with a number after it where two have the same. */
function ofStar(sources: FieldRef[], name: string): Pick<Derivation, 'from' | 'kind'> {
  const namesakes = sources.filter(({ field }) => field.toLowerCase() === name.toLowerCase());

  return namesakes.length > 0 ? { from: namesakes, kind: 'copy' } : { from: sources, kind: 'guess' };
}

/** What each column of a view draws on, as far as the view's SQL tells. */
export function derivationsOfView(view: TableDescription, all: TableDescription[]): Derivation[] {
  const own = columnsOf(view);
  if (view.definition === undefined) return own.map((each) => ({ ...each, from: 'anything', kind: 'guess' }));

  const tokens = tokenize(view.definition);
  const sources = tablesNamedBy(view, all).flatMap(columnsOf);
  const items = (view.columns.length > 0 && selectListOf(tokens)) || [];
  const isStar = (item: string[]): boolean => item.at(-1) === '*';
  const [firstStar, lastStar] = [items.findIndex(isStar), items.findLastIndex(isStar)];
  // `create view v (a, b) as select * …` renames what the star gives.
  const isRenamed = tokens.slice(0, positionOf(tokens, /^select$/i)).includes('(');
  const fits =
    firstStar < 0
      ? items.length === own.length
      : !isRenamed && items.slice(firstStar, lastStar).every(isStar);
  if (!fits) return own.map((each) => ({ ...each, from: namedAmong(sources, tokens), kind: 'guess' }));

  return own.map((column, at) => {
    const fromTheEnd = at - own.length + items.length;
    const item = firstStar < 0 || at < firstStar ? items[at] : fromTheEnd > lastStar && items[fromTheEnd];
    if (!item) return { ...column, ...ofStar(sources, column.field) };

    const from = namedAmong(sources, item.at(-2)?.toLowerCase() === 'as' ? item.slice(0, -2) : item);
    const isSure = from.every(({ field }) => field !== UNREAD);

    return { ...column, from, kind: isSure ? (isBareColumn(item) ? 'copy' : 'computed') : 'guess' };
  });
}
