import { tokenize, unquote } from '../schema/checks.ts';
import { type ColumnType, integerOf, type Kind } from '../schema/table.ts';

const INTEGER_BITS: Record<string, number> = {
  tinyint: 8,
  smallint: 16,
  mediumint: 24,
  int: 32,
  bigint: 64,
  year: 16,
};

const KINDS: [RegExp, Kind][] = [
  [/text$|^set$/, 'text'],
  [/^(float|double)$/, 'float'],
  [/^datetime$/, 'timestamp'],
  [/^timestamp$/, 'instant'],
  [/^date$/, 'date'],
  [/^time$/, 'time'],
  [/^uuid$/, 'uuid'],
  [/^json$/, 'json'],
  [/binary|blob|^bit$|vector/, 'binary'],
];

/** `declared` is the full type, such as `decimal(10,2) unsigned`. */
export function mysqlColumnType(declared: string): ColumnType {
  const [name = '', ...rest] = tokenize(declared);
  const [size, scale] = rest.filter((token) => /^\d+$/.test(token)).map(Number);
  const bits = INTEGER_BITS[name];

  if ((name === 'tinyint' || name === 'bit') && size === 1) return { kind: 'boolean' };
  if (bits) return integerOf(bits, rest.includes('unsigned'));
  if (/geom|point|polygon|linestring/.test(name)) return { kind: 'binary', isSpatial: true };
  if (name === 'decimal') return { kind: 'decimal', precision: size, scale };
  if (name === 'char' || name === 'varchar') return { kind: 'text', maxLength: size };
  if (name === 'enum')
    return { kind: 'enum', labels: rest.filter((token) => token.startsWith("'")).map(toLabel) };

  const [, kind = 'other'] = KINDS.find(([pattern]) => pattern.test(name)) ?? [];

  return { kind };
}

function toLabel(literal: string): string {
  return unquote(literal).replaceAll('\\\\', '\\');
}
