import { CsvError, parse } from 'csv-parse/browser/esm/sync';
import type { Decimal } from 'decimal.js';
import { countInDigits } from '../counts.ts';
import { type Form, MAX_LIST_ITEMS, mustBeGiven } from '../form-schema.ts';
import { Exact, parseNumber } from '../number.ts';
import { readColumn } from './cells.ts';

export const MAX_CSV_BYTES = 1024 * 1024;

/** The first occurs in no file, and so reads one that has a single column. */
const SEPARATORS = ['\x1f', ',', ';', '\t', '|'];
const TOTAL = /^((grand |sub-?)?totals?|sum|summe|gesamt|totale|totaal):?$/i;
const MAX_ROWS_ABOVE_HEADER = 30;
const MAX_EMPTY_ROWS = 10_000;
const MAX_HEADING_SHOWN = 60;

export interface SheetRow {
  /** As a spreadsheet counts it, with the header and all that is above. */
  number: number;
  /** Each by the field's name. */
  cells: Map<string, string>;
  problems: Map<string, string>;
  /** It has a value that is under no heading. */
  isTooLong: boolean;
}

export interface Sheet {
  /** By the field's name, as the file spells them. */
  headings: Map<string, string>;
  rows: SheetRow[];
}

interface Header {
  separator: string;
  index: number;
  cells: string[];
  /** For each cell, the field that it names. */
  names: (string | undefined)[];
}

function rowsOf(text: string, delimiter: string, limit: number, isLenient = false): string[][] {
  const rows = parse(text, {
    delimiter,
    record_delimiter: '\n',
    to: limit,
    ltrim: delimiter !== '\t',
    relax_column_count: true,
    relax_quotes: true,
    skip_records_with_error: isLenient,
  });

  return rows.map((row) => row.map((cell) => cell.trim()));
}

function folded(heading: string): string {
  return heading
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]/gu, '');
}

/** Finds a field by its name or label. Letter case, spaces and punctuation count only where two differ in nothing else. */
function namerOf(form: Form): (heading: string) => string | undefined {
  const names = Object.keys(form);
  const spellings = [
    ...names.map((name) => [form[name]?.label ?? name, name] as const),
    ...names.map((name) => [name, name] as const),
  ];
  const exact = new Map(spellings);
  const loose = new Map(spellings.map(([spelling, name]) => [folded(spelling), name]));
  loose.delete('');

  return (heading) => exact.get(heading) ?? loose.get(folded(heading));
}

/** The first row that names the most fields, under the separator with which it does. */
function headerOf(form: Form, text: string): Header | undefined {
  const nameOf = namerOf(form);
  const countOf = ({ names }: Header): number => new Set(names.filter(Boolean)).size;
  const candidates = SEPARATORS.flatMap((separator) =>
    rowsOf(text, separator, MAX_ROWS_ABOVE_HEADER, true).map((cells, index) => ({
      separator,
      index,
      cells,
      names: cells.map(nameOf),
    })),
  );

  return candidates
    .filter(countOf)
    .sort(
      (one, other) =>
        countOf(other) - countOf(one) || one.index - other.index || other.cells.length - one.cells.length,
    )[0];
}

function faultsOfHeader(form: Form, { cells, names }: Header): string[] {
  const shown = (index: number): string => `"${cells[index]?.slice(0, MAX_HEADING_SHOWN)}"`;

  return [
    ...names.flatMap((name, index) => {
      if (name === undefined) return cells[index] ? `has the unknown column ${shown(index)}` : [];

      return names.indexOf(name) < index ? `has the column ${shown(index)} twice` : [];
    }),
    ...Object.entries(form)
      .filter(([name, field]) => mustBeGiven(field) && !names.includes(name))
      .map(([name, { label = name }]) => `lacks the column "${label}"`),
  ].slice(0, MAX_ROWS_ABOVE_HEADER);
}

/** A last row that says "Total" and adds up the others would be taken for one more item. */
function refuseTotal(form: Form, rows: SheetRow[]): void {
  const last = rows.at(-1);
  if (!last || rows.length < 2 || ![...last.cells.values()].some((text) => TOTAL.test(text))) return;

  for (const name of Object.keys(form).filter((each) => form[each]?.type === 'number')) {
    const numbers = rows.map(({ cells }) => parseNumber(cells.get(name) ?? ''));
    const sum = numbers
      .slice(0, -1)
      .reduce<Decimal>((total, number) => total.plus(number ?? 0), new Exact(0));
    if (numbers.at(-1)?.equals(sum))
      last.problems.set(name, 'is the total of the rows above. Remove that row');
  }
}

function sheetOf(form: Form, { cells, names }: Header, lines: { number: number; texts: string[] }[]): Sheet {
  const headings = new Map<string, string>();
  const rows = lines.map(({ number, texts }) => ({
    number,
    cells: new Map<string, string>(),
    problems: new Map<string, string>(),
    isTooLong: texts.some((text, column) => text !== '' && names[column] === undefined),
  }));

  for (const [name, field] of Object.entries(form)) {
    const column = names.indexOf(name);
    if (column === -1) continue;

    headings.set(name, cells[column]?.slice(0, MAX_HEADING_SHOWN) ?? name);
    // The cells of a row that is too long have slipped, and say nothing of their column.
    const texts = lines.map((line, index) => (rows[index]?.isTooLong ? '' : (line.texts[column] ?? '')));

    for (const [index, cell] of readColumn(field, texts).entries()) {
      if ('text' in cell) rows[index]?.cells.set(name, cell.text);
      else rows[index]?.problems.set(name, cell.problem);
    }
  }

  refuseTotal(form, rows);

  return { headings, rows };
}

function readRows(form: Form, text: string): Sheet | string {
  const columns = Object.entries(form)
    .map(([name, { label = name }]) => label)
    .join(', ');
  const header = headerOf(form, text);
  if (!header) return `must be a list, or CSV text with a header row that names its columns: ${columns}`;

  const faults = faultsOfHeader(form, header);
  if (faults.length > 0) return `${faults.join(', and ')}. Its columns are: ${columns}`;

  const limit = MAX_LIST_ITEMS + MAX_EMPTY_ROWS;
  const all = rowsOf(text, header.separator, limit);
  const lines = all
    .map((texts, index) => ({ number: index + 1, texts }))
    .slice(header.index + 1)
    .filter(({ texts }) => texts.some(Boolean));

  return lines.length > MAX_LIST_ITEMS || all.length === limit
    ? `must have at most ${countInDigits(MAX_LIST_ITEMS)} rows`
    : sheetOf(form, header, lines);
}

/** The rows of CSV text as a spreadsheet saves or copies it, or what is wrong with it as a whole. */
export function readCsv(form: Form, text: string): Sheet | string {
  if (text.length > MAX_CSV_BYTES) return 'must be at most 1 MiB of text';
  if (/[\0\uFFFD]/.test(text)) return 'is not text in UTF-8. Save the sheet as "CSV UTF-8"';

  try {
    return readRows(form, text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'));
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;

    return `has a quote in row ${Number(error.records) + 1} that is not closed`;
  }
}
