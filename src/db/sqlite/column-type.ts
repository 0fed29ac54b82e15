import { type ColumnType, integerOf, type Kind } from '../description.ts';

/** The first match wins. Past the names that applications use by convention, these are SQLite's affinity rules. */
const KINDS: [RegExp, Kind][] = [
  [/^BOOL/, 'boolean'],
  [/^(DATETIME|TIMESTAMP)/, 'timestamp'],
  [/^DATE$/, 'date'],
  [/^TIME\b/, 'time'],
  [/^UUID$/, 'uuid'],
  [/^JSON$/, 'json'],
  [/^(DECIMAL|NUMERIC|MONEY)/, 'decimal'],
  [/INT(EGER|\d+)?\b(?<!POINT)/, 'integer'],
  [/CHAR|CLOB|TEXT|STRING/, 'text'],
  [/BLOB|BINARY/, 'binary'],
  [/REAL|FLOA|DOUB/, 'float'],
];

export function sqliteColumnType(declared: string): ColumnType {
  const [, kind = 'other'] = KINDS.find(([pattern]) => pattern.test(declared.toUpperCase())) ?? [];
  if (kind === 'integer') return integerOf(64);
  if (kind === 'boolean') return { kind, isLooselyStored: true, unusual: /^-?\d{1,15}$/ };
  if (kind === 'float') return { kind, isLooselyStored: true, unusual: /^-?Infinity$/ };

  const [precision, scale = 0] = kind === 'decimal' ? (declared.match(/\d+/g) ?? []).map(Number) : [];

  return { kind, isLooselyStored: true, ...(precision !== undefined && { precision, scale }) };
}
