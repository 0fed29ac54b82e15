import { Decimal } from 'decimal.js';
import { LRUCache } from 'lru-cache';
import { parseDate } from '../date.ts';
import { parseNumber } from '../number.ts';
import { zoneNamed } from '../time-zone.ts';
import { ExpressionFailure } from './budget.ts';
import { isPlainDay, kindOf, type Operand } from './operand.ts';

export const FORMAT_OPTIONS = ['locale', 'timeZone'];

interface Place {
  locale: string;
  timeZone: string;
}

type DateOptions = Intl.DateTimeFormatOptions;

const NUMBER_PATTERN = /^([^#0]*)([#,]*0*)(?:\.(0*)(#*))?(%?)([^#0]*)$/;
const CURRENCIES = new Set(Intl.supportedValuesOf('currency'));
const STYLES = ['short', 'medium', 'long', 'full'] as const;
/** A text in quotes, or a run of one letter. */
const DATE_TOKEN = /'([^']*)'|([A-Za-z])\2*/g;

/** With a day beside it, a month's name takes the form that it has in a date. */
const TOKENS: Record<string, [Intl.DateTimeFormatPartTypes, DateOptions, width?: number]> = {
  yyyy: ['year', { year: 'numeric' }],
  yy: ['year', { year: '2-digit' }],
  MMMM: ['month', { month: 'long' }],
  MMM: ['month', { month: 'short' }],
  MM: ['month', { month: 'numeric' }, 2],
  M: ['month', { month: 'numeric' }, 1],
  dd: ['day', { day: 'numeric' }, 2],
  d: ['day', { day: 'numeric' }, 1],
  EEEE: ['weekday', { weekday: 'long' }],
  EEE: ['weekday', { weekday: 'short' }],
  HH: ['hour', { hour: 'numeric', hourCycle: 'h23' }, 2],
  H: ['hour', { hour: 'numeric', hourCycle: 'h23' }, 1],
  hh: ['hour', { hour: 'numeric', hourCycle: 'h12' }, 2],
  h: ['hour', { hour: 'numeric', hourCycle: 'h12' }, 1],
  mm: ['minute', { minute: 'numeric' }, 2],
  ss: ['second', { second: 'numeric' }, 2],
  a: ['dayPeriod', { hour: 'numeric', hourCycle: 'h12' }],
  z: ['timeZoneName', { timeZoneName: 'short' }],
};

/** A locale that has no data is written as English, and not as the server happens to be set. */
function cached<Format extends object>(make: (locales: string[], options: object) => Format) {
  const formats = new LRUCache<string, Format>({
    max: 200,
    memoMethod(key) {
      const [locale, options] = JSON.parse(key);

      return make([locale, 'en'], options);
    },
  });

  return (locale: string, options: object): Format => formats.memo(JSON.stringify([locale, options]));
}

const numberFormat = cached((locales, options) => new Intl.NumberFormat(locales, options));
const dateFormat = cached((locales, options) => new Intl.DateTimeFormat(locales, options));
const zones = new LRUCache<string, string>({ max: 100, memoMethod: (name) => zoneNamed(name) ?? '' });

function formatNumber(number: Decimal, pattern: string, { locale }: Place): string {
  // Given as text, the digits are written exactly.
  const digits = number.toFixed() as unknown as number;
  if (CURRENCIES.has(pattern))
    return numberFormat(locale, { style: 'currency', currency: pattern }).format(digits);

  const [, before, whole, fixed = '', optional = '', percent, after] = NUMBER_PATTERN.exec(pattern) ?? [];
  if (!whole)
    throw new ExpressionFailure(
      'format() writes a number by a pattern such as "#,##0.00" or "0%", or in a currency such as "EUR"',
    );

  const format = numberFormat(locale, {
    style: percent ? 'percent' : 'decimal',
    useGrouping: whole.includes(','),
    signDisplay: 'negative',
    minimumIntegerDigits: whole.replace(/[#,]/g, '').length || 1,
    minimumFractionDigits: fixed.length,
    maximumFractionDigits: fixed.length + optional.length,
  });

  return before + format.format(digits) + after;
}

function formatDate(date: Date, pattern: string, { locale, timeZone }: Place): string {
  const dateStyle = STYLES.find((style) => style === pattern);
  if (dateStyle) return dateFormat(locale, { dateStyle, timeZone }).format(date);

  const hasDay = pattern.replace(/'[^']*'/g, '').includes('d');

  return pattern.replace(DATE_TOKEN, (token, quoted?: string) => {
    if (quoted !== undefined) return quoted || "'";

    const [type, options, width] = TOKENS[token] ?? [];
    if (!type)
      throw new ExpressionFailure(
        `format() writes a date as ${STYLES.join(', ')}, or by a pattern of ${Object.keys(TOKENS).join(' ')}, with other letters in single quotes`,
      );

    const format = dateFormat(width ? 'en' : locale, {
      ...options,
      ...(hasDay && type === 'month' && { day: 'numeric' }),
      calendar: 'gregory',
      timeZone,
    });
    const part = format.formatToParts(date).find((each) => each.type === type)?.value ?? '';

    return width ? String(Number(part)).padStart(width, '0') : part;
  });
}

function placeOf(options: Operand, defaultZone: string): Place {
  const isKnown = options instanceof Map && [...options.keys()].every((key) => FORMAT_OPTIONS.includes(key));
  const [locale, zone] = FORMAT_OPTIONS.map((key) => (isKnown ? (options.get(key) ?? '') : undefined));
  if (typeof locale !== 'string' || typeof zone !== 'string')
    throw new ExpressionFailure('the options of format() are the texts "locale" and "timeZone"');

  const timeZone = zones.memo(zone || defaultZone);
  if (!timeZone) throw new ExpressionFailure('format() needs a time zone such as "Europe/Paris"');

  return { locale: locale.replaceAll('_', '-') || 'en', timeZone };
}

/** Null is empty, as in any text. A day with no time is the same day in every zone. */
export function format([value = null, pattern, options = new Map()]: Operand[], defaultZone = 'UTC'): string {
  const place = placeOf(options, defaultZone);
  if (typeof pattern !== 'string') throw new ExpressionFailure('the pattern of format() is a text');
  if (value === null) return '';

  const read = typeof value === 'string' ? (parseDate(value) ?? parseNumber(value)) : value;
  if (read instanceof Decimal) return formatNumber(read, pattern, place);
  if (read instanceof Date)
    return formatDate(read, pattern, isPlainDay(value) ? { ...place, timeZone: 'UTC' } : place);

  throw new ExpressionFailure(`format() writes a number or a date, not ${kindOf(value)}`);
}
