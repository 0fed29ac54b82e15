import { type ColumnType, integerOf, type Kind } from '../description.ts';

export interface PostgresType {
  name: string;
  /** What a domain is based on, and the modifier that it fixes. */
  base: string | null;
  modifier: number;
  element: string | null;
  labels: string[] | null;
  castTo: string | null;
  /** Of `money`, whose locale decides it. */
  scale: number | null;
}

/** A type modifier counts four bytes of header, and is -1 where none was declared. */
const HEADER = 4;
/** A time's modifier has no header, and is its number of decimals. */
const TIME_KINDS: Kind[] = ['timestamp', 'instant', 'time'];
const MICROSECONDS = 6;

const NOT_FINITE = /^(NaN|-?Infinity)$/;
const OFF_CALENDAR = /^(-?infinity|\d{4}-\d\d-\d\d( [\d:.+-]+)? BC|\d{5,7}-\d\d-\d\d( [\d:.+-]+)?)$/;

const PLAIN_TYPES: Record<string, ColumnType> = {
  int2: integerOf(16),
  int4: integerOf(32),
  int8: integerOf(64),
  numeric: { kind: 'decimal', unusual: NOT_FINITE },
  money: { kind: 'decimal', isMoney: true },
  float4: { kind: 'float', isSingle: true, unusual: NOT_FINITE },
  float8: { kind: 'float', unusual: NOT_FINITE },
  bool: { kind: 'boolean' },
  text: { kind: 'text' },
  citext: { kind: 'text' },
  varchar: { kind: 'text' },
  bpchar: { kind: 'text', isPadded: true },
  timestamp: { kind: 'timestamp', unusual: OFF_CALENDAR },
  timestamptz: { kind: 'instant', unusual: OFF_CALENDAR },
  date: { kind: 'date', unusual: OFF_CALENDAR },
  time: { kind: 'time', unusual: /^24:00:00$/ },
  uuid: { kind: 'uuid' },
  json: { kind: 'json' },
  jsonb: { kind: 'json' },
  bytea: { kind: 'binary' },
};

export function postgresColumnType(
  types: Map<string, PostgresType>,
  id: string,
  modifier: number,
): ColumnType {
  const type = types.get(id);
  if (type?.base) return postgresColumnType(types, type.base, type.modifier);
  if (type?.element)
    return {
      kind: 'array',
      element: postgresColumnType(types, type.element, modifier),
      castTo: type.castTo ?? undefined,
    };
  if (type?.labels) return { kind: 'enum', labels: type.labels };

  const plain = PLAIN_TYPES[type?.name ?? ''] ?? { kind: 'other' };
  if (plain.isMoney) return { ...plain, scale: type?.scale ?? undefined };
  if (TIME_KINDS.includes(plain.kind))
    return { ...plain, secondDigits: modifier < 0 ? MICROSECONDS : modifier };

  const declared = modifier - HEADER;
  if (declared < 0) return plain;
  if (plain.kind === 'text') return { ...plain, maxLength: declared };

  return plain.kind === 'decimal' ? { ...plain, ...withDigits(declared) } : plain;
}

/** The precision is in the upper 16 bits. The scale is in the lower 11, and may be negative. */
function withDigits(declared: number): ColumnType {
  const scale = ((declared & 0x7ff) ^ 0x400) - 0x400;

  return scale < 0
    ? { kind: 'decimal', zeros: -scale }
    : { kind: 'decimal', precision: declared >> 16, scale };
}
