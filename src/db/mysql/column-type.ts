import { tokenize, unquote } from '../check-constraints.ts';
import { type ColumnType, integerOf, type Kind } from '../description.ts';

const INTEGER_BITS: Record<string, number> = {
  tinyint: 8,
  smallint: 16,
  mediumint: 24,
  int: 32,
  bigint: 64,
};

const KINDS: [RegExp, Kind][] = [
  [/text$/, 'text'],
  [/^datetime$/, 'timestamp'],
  [/^timestamp$/, 'instant'],
  [/^date$/, 'date'],
  [/^time$/, 'time'],
  [/^uuid$/, 'uuid'],
  [/^json$/, 'json'],
  [/binary|blob|vector/, 'binary'],
];

const ZERO_IN_DATE = /^(0000-\d\d-\d\d|\d{4}-00-\d\d|\d{4}-\d\d-00)( \d\d:\d\d:\d\d(\.\d+)?)?$/;

const UNUSUAL: Partial<Record<Kind, RegExp>> = {
  date: ZERO_IN_DATE,
  timestamp: ZERO_IN_DATE,
  instant: /^0000-00-00 00:00:00$/,
  // A TIME is a duration as well.
  time: /^-?\d{2,3}:[0-5]\d:[0-5]\d(\.\d{1,6})?$/,
};

/** `declared` is the full type, such as `decimal(10,2) unsigned`. */
export function mysqlColumnType(declared: string): ColumnType {
  const [name = '', ...rest] = tokenize(declared);
  const [size, scale] = rest.filter((token) => /^\d+$/.test(token)).map(Number);
  const bits = INTEGER_BITS[name];

  const labels = rest.filter((token) => token.startsWith("'")).map(toLabel);

  if (name === 'tinyint' && size === 1) return { kind: 'boolean', unusual: /^-?\d{1,3}$/ };
  if (name === 'bit')
    return size === 1 ? { kind: 'boolean' } : { kind: 'binary', bitBytes: Math.ceil((size ?? 1) / 8) };
  // The server would turn 24 into 2024.
  if (name === 'year') return { kind: 'integer', range: { min: 1901n, max: 2155n }, unusual: /^0$/ };
  if (name === 'float') return { kind: 'float', isSingle: true, scale };
  if (name === 'double') return { kind: 'float', scale };
  if (name === 'binary') return { kind: 'binary', fixedBytes: size };
  if (name === 'set') return { kind: 'text', members: labels };
  if (bits) return integerOf(bits, rest.includes('unsigned'));
  if (/geom|point|polygon|linestring/.test(name)) return { kind: 'binary', isSpatial: true };
  if (name === 'decimal') return { kind: 'decimal', precision: size, scale };
  if (name === 'char' || name === 'varchar')
    return { kind: 'text', maxLength: size, isPadded: name === 'char' };
  if (name === 'enum') return { kind: 'enum', labels };

  const [, kind = 'other'] = KINDS.find(([pattern]) => pattern.test(name)) ?? [];

  const isTime = kind === 'timestamp' || kind === 'instant' || kind === 'time';

  return { kind, unusual: UNUSUAL[kind], ...(isTime && { secondDigits: size ?? 0 }) };
}

function toLabel(literal: string): string {
  return unquote(literal).replace(
    /\\([\\nr])/g,
    (_escape, letter) => ({ n: '\n', r: '\r' })[letter as 'n'] ?? letter,
  );
}
