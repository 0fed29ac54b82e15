import { asInt64, fitsDouble, plainDecimal, withoutTrailingZeros, withScale } from '../../db/decimal.ts';
import type { Column, ColumnType } from '../../db/description.ts';
import { countInDigits } from '../../definition/counts.ts';
import type { Value } from '../../definition/value.ts';
import { decode } from './decode.ts';
import { normalizeOrRefuse, refusal } from './encode.ts';

const SECOND_DIGITS_BY_UNIT = { seconds: 0, milliseconds: 3, days: 3 };

/** The value as the column would store it. A number with more decimals than the column keeps is refused. */
export function encode(column: Column, value: Value): Value {
  return asStored(column.name, column, normalizeOrRefuse(column.name, column, value));
}

/** Rounds half away from zero. Whatever needs no rounding is returned as it is. */
export function round(type: ColumnType, value: Value): Value {
  const { element, scale, zeros } = type;
  if (element && Array.isArray(value))
    return value.map((item) => round(Array.isArray(item) ? type : element, item));

  const decimal = scale === undefined && zeros === undefined ? undefined : plainDecimal(value);
  if (decimal === undefined) return value;

  const rounded =
    zeros === undefined
      ? withScale(decimal, scale ?? 0)
      : (plainDecimal(`${withScale(plainDecimal(`${decimal}e-${zeros}`) ?? decimal, 0)}e${zeros}`) ??
        decimal);

  return withoutTrailingZeros(rounded) === withoutTrailingZeros(decimal) ? value : rounded;
}

export function refuseRounding(name: string, type: ColumnType, value: Value): void {
  if (round(type, value) === value) return;

  const { scale = 0, zeros = 0 } = type;
  const decimals = `at most ${scale} ${scale === 1 ? 'decimal' : 'decimals'}`;
  throw refusal(name, `${zeros > 0 ? `a multiple of ${10 ** zeros}` : decimals}, and would round this value`);
}

function asStored(name: string, type: ColumnType, value: Value): Value {
  const { kind, element } = type;
  if (element && Array.isArray(value))
    return value.map((item) =>
      asStored(name, Array.isArray(item) && element.kind !== 'json' ? type : element, item),
    );
  if (value === null || kind === 'json') return value;
  if (kind === 'timestamp' || kind === 'instant' || kind === 'time') return storedTime(type, String(value));
  if (type.unusual?.test(String(value))) return value;

  refuseRounding(name, type, value);
  if (kind === 'float') return storedFloat(name, type, Number(value));
  if (typeof value !== 'string') return value;
  if (kind === 'decimal') return storedDecimal(name, type, value);

  return kind === 'binary' ? storedBytes(type, value) : storedText(name, type, value);
}

/** Cut here, since some databases would round a second's further decimals and others drop them. */
function storedTime({ secondDigits, form }: ColumnType, text: string): string {
  const digits = form?.unit ? SECOND_DIGITS_BY_UNIT[form.unit] : secondDigits;
  if (digits === undefined) return text;

  return text.replace(/\.\d+/, (fraction) => fraction.slice(0, digits + 1).replace(/\.?0*$/, ''));
}

function storedFloat(name: string, { isSingle }: ColumnType, number: number): Value {
  if (!isSingle) return number;

  const single = Math.fround(number);
  if (!Number.isFinite(single) || (single === 0 && number !== 0))
    throw refusal(name, 'a number that a float of 32 bits can hold');

  return decode({ kind: 'float', isSingle }, single);
}

function storedDecimal(
  name: string,
  { precision, scale, isLooselyStored }: ColumnType,
  decimal: string,
): string {
  const stored = scale === undefined ? decimal : withScale(decimal, scale);
  const wholeDigits = stored.replace(/^-?0?|\..*/g, '').length;

  if (precision !== undefined && wholeDigits > Math.max(0, precision - (scale ?? 0))) {
    throw refusal(name, `at most ${precision - (scale ?? 0)} digits before the decimal point`);
  }
  if (isLooselyStored && !fitsDouble(stored) && asInt64(stored) === undefined) {
    throw refusal(name, 'at most 15 significant digits, because SQLite would round the rest');
  }

  return isLooselyStored && scale === undefined ? withoutTrailingZeros(stored) : stored;
}

function storedBytes({ fixedBytes, bitBytes }: ColumnType, base64: string): string {
  const length = fixedBytes ?? bitBytes;
  if (length === undefined) return base64;

  const given = Buffer.from(base64, 'base64');
  const zeros = Buffer.alloc(Math.max(0, length - given.length));

  return Buffer.concat(bitBytes ? [zeros, given] : [given, zeros]).toString('base64');
}

function storedText(
  name: string,
  { isPadded, maxLength = Number.POSITIVE_INFINITY }: ColumnType,
  given: string,
): string {
  let end = given.length;
  while (isPadded && given[end - 1] === ' ') end -= 1;

  const text = given.slice(0, end);
  if (text.length > maxLength && [...text].length > maxLength)
    throw refusal(name, `at most ${countInDigits(maxLength)} characters`);

  return text;
}
