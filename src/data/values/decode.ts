import {
  exactInteger,
  plainDecimal,
  smallInteger,
  withoutTrailingZeros,
  withScale,
} from '../../db/decimal.ts';
import type { Column, ColumnType } from '../../db/description.ts';
import { setField } from '../../definition/fields.ts';
import type { Value, Values } from '../../definition/value.ts';
import { parseExactJson } from './json.ts';
import { parseClock, parseMoment } from './moment.ts';

const TRUTHS = new Map([
  ...['1', 't', 'true'].map((text) => [text, true] as const),
  ...['0', 'f', 'false'].map((text) => [text, false] as const),
]);
const SINGLE_DIGITS = 9;

export function decodeRow(columns: Column[], row: unknown[]): Values {
  const values: Values = {};
  columns.forEach((column, index) => {
    setField(values, column.name, decode(column, row[index]));
  });

  return values;
}

/** What a column's type does not explain (SQLite stores anything anywhere; `infinity`; `NaN`) goes out as it is. */
export function decode(type: ColumnType, stored: unknown): Value {
  if (stored === null || stored === undefined) return null;
  if (typeof stored === 'bigint' && type.kind === 'integer') return exactInteger(stored);
  if (stored instanceof Uint8Array) return Buffer.from(stored).toString('base64');

  const decoded = decodeText(type, String(stored));

  return decoded === undefined ? asItIs(stored) : decoded;
}

function asItIs(stored: unknown): Value {
  if (typeof stored === 'bigint') return exactInteger(stored);

  return typeof stored === 'number' && Number.isFinite(stored) ? stored || 0 : String(stored);
}

function decodeText(type: ColumnType, text: string): Value | undefined {
  switch (type.kind) {
    case 'integer':
      return smallInteger(text) ?? (/^-?\d+$/.test(text) ? exactInteger(BigInt(text)) : undefined);
    case 'decimal':
      return decodeDecimal(type, text);
    case 'float':
      return text !== '' && Number.isFinite(Number(text)) ? decodeFloat(type, Number(text)) || 0 : undefined;
    case 'boolean':
      return TRUTHS.get(text.toLowerCase()) ?? decodeText({ kind: 'integer' }, text);
    case 'timestamp':
    case 'instant':
      return decodeMoment(type, text);
    case 'date':
      return parseMoment(text)?.day;
    case 'time':
      return parseClock(text) ?? (type.unusual?.test(text) ? withoutTrailingZeros(text) : undefined);
    case 'uuid':
      return text.toLowerCase();
    case 'json':
      return parseExactJson(text);
    case 'array':
      return decodeElements(type.element ?? { kind: 'other' }, JSON.parse(text));
    case 'binary':
      return text.startsWith('\\x') ? Buffer.from(text.slice(2), 'hex').toString('base64') : undefined;
    case 'text':
    case 'enum':
    case 'other':
      return undefined;
  }
}

/** A float of 32 bits is shown with the fewest digits that tell it from its neighbours. */
function decodeFloat({ isSingle }: ColumnType, number: number): number {
  for (let digits = 1; isSingle && digits <= SINGLE_DIGITS; digits += 1) {
    const shorter = Number(number.toPrecision(digits));
    if (Math.fround(shorter) === number) return shorter;
  }

  return number;
}

function decodeDecimal({ scale }: ColumnType, text: string): string | undefined {
  const decimal = plainDecimal(text);

  return decimal === undefined || scale === undefined ? decimal : withScale(decimal, scale);
}

function decodeMoment({ kind }: ColumnType, text: string): string | undefined {
  const moment = parseMoment(text);

  return moment && (moment.hasZone || kind === 'instant' ? `${moment.dateTime}Z` : moment.dateTime);
}

function decodeElements(element: ColumnType, stored: unknown): Value {
  return Array.isArray(stored)
    ? stored.map((item) => decodeElements(element, item))
    : decode(element, stored);
}
