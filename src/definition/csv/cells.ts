import { parseDate } from '../date.ts';
import type { FormField } from '../form-schema.ts';

/** A cell as a form reads it, or why it cannot be told what is meant. */
export type Cell = { text: string } | { problem: string };

/** What a cell means under each of two conventions, where it means anything. */
type Meanings = [string | undefined, string | undefined];

const CURRENCY = /\p{Sc}/u;
const TRUTHS = new Map([
  ...['yes', 'y', '1'].map((word) => [word, 'true'] as const),
  ...['no', 'n', '0'].map((word) => [word, 'false'] as const),
]);
const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const WITH_TIME = /^(.*?)(?:,? (\d{1,2})(:\d\d(?::\d\d)?)(?: ?([ap])m)?)?$/i;

const UNCLEAR_NUMBER =
  'is ambiguous, since its mark could set off thousands or decimals. Leave out a mark for thousands, or add a 0 to the decimals';
const UNCLEAR_DATE = 'is ambiguous, since the day or the month could come first. Write it as 2026-03-31';

/** A cell that both conventions can read follows the other cells of its column, if those agree. */
function byConvention(texts: string[], meaningsOf: (text: string) => Meanings, problem: string): Cell[] {
  const all = texts.map(meaningsOf);
  const needsFirst = all.some(([first, second]) => first && !second);
  const needsSecond = all.some(([first, second]) => second && !first);

  return all.map(([first, second], index) => {
    if (!first || !second || first === second) return { text: first ?? second ?? texts[index] ?? '' };

    return needsFirst === needsSecond ? { problem } : { text: needsFirst ? first : second };
  });
}

function numeralWith(text: string, decimalMark: string, groupMark: string): string | undefined {
  const [whole = '', fraction, ...more] = text.split(decimalMark);
  const grouped = whole.replaceAll(groupMark, ' ');
  const isWhole = /^[+-]?(\d*|[1-9]\d{0,2}( \d{3})+|[1-9]\d?( \d\d)+ \d{3})$/.test(grouped);
  const numeral = grouped.replaceAll(' ', '') + (fraction === undefined ? '' : `.${fraction}`);

  return isWhole && more.length === 0 && /^[+-]?(\d+|\d*\.\d+)$/.test(numeral) ? numeral : undefined;
}

function meaningsOfNumber(cell: string): Meanings {
  const text = cell
    .replace(/[\s'’]+/g, ' ')
    .replace('−', '-')
    .replace(/^\((.*)\)$/, '-$1')
    .replace(/^([+-]?)\p{Sc} ?| ?\p{Sc}$/u, '$1');

  return [numeralWith(text, '.', ','), numeralWith(text, ',', '.')];
}

/** As `1.23E+11` does, which is how a narrow column shows 123456789012. */
function lacksDigits(text: string): boolean {
  const [, decimals = '', exponent] = /^-?\d(?:[.,](\d+))?e\+(\d+)$/i.exec(text) ?? [];

  return Number(exponent) > decimals.length;
}

function numbersIn(texts: string[]): Cell[] {
  const signs = texts.map((text) => CURRENCY.exec(text)?.[0]);
  const currency = signs.find(Boolean);

  return byConvention(texts, meaningsOfNumber, UNCLEAR_NUMBER).map((cell, index) => {
    if ((signs[index] ?? currency) !== currency)
      return { problem: 'is in another currency than the rows above' };

    return lacksDigits(texts[index] ?? '')
      ? { problem: 'has been shortened by the spreadsheet. Format the column to show all digits' }
      : cell;
  });
}

function dayOf(year = '', month = '', day = ''): string | undefined {
  const named = MONTHS.findIndex((name) => month.length >= 3 && name.startsWith(month.toLowerCase()));
  const text = `${year}-${(named === -1 ? month : String(named + 1)).padStart(2, '0')}-${day.padStart(2, '0')}`;

  return parseDate(text) && text;
}

/** With the day first, and with the month first. */
function meaningsOfDate(cell: string): Meanings {
  const [, date = '', hour, rest, half] = WITH_TIME.exec(cell.replace(/\s+/g, ' ')) ?? [];
  const [first = '', second, third, ...more] = date.split(/[-/., ]+/);
  if (more.length > 0) return [undefined, undefined];

  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : hour;
  const time = hour === undefined ? '' : `T${String(hours).padStart(2, '0')}${rest}`;
  const [dayFirst, monthFirst] = [dayOf(third, second, first), dayOf(third, first, second)];
  // These forms have one reading, and so say nothing of the other cells.
  const certain =
    dayOf(first, second, third) ??
    (/[a-z]/i.test(date) ? (dayFirst ?? monthFirst) : date.includes('.') ? dayFirst : undefined);
  const [one, other] = certain ? [certain, certain] : [dayFirst, monthFirst];

  return [one && one + time, other && other + time];
}

function choiceFor(text: string, choices: (string | number)[]): string {
  const [only, ...others] = choices.filter((choice) => String(choice).toLowerCase() === text.toLowerCase());

  return only !== undefined && others.length === 0 ? String(only) : text;
}

/** One column's cells, spelt as a form takes them. What cannot be read stays as it is, for the form to refuse. */
export function readColumn({ type, enum: choices = [] }: FormField, texts: string[]): Cell[] {
  if (type === 'number') return numbersIn(texts);
  if (type === 'date') return byConvention(texts, meaningsOfDate, UNCLEAR_DATE);
  if (type === 'boolean') return texts.map((text) => ({ text: TRUTHS.get(text.toLowerCase()) ?? text }));

  return texts.map((text) => ({ text: choiceFor(text, choices) }));
}
