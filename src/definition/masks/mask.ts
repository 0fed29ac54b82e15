import { setField } from '../fields.ts';
import type { Value, Values } from '../value.ts';

/** Stands in place of a value, or of its beginning. */
export const MASK = '••••';

export interface Mask {
  /** So many characters at the end stay readable. */
  keep?: number;
  /** A filter may still ask for the whole value with `Equal`. */
  lookup?: boolean;
}

export interface FieldRef {
  collection: string;
  field: string;
}

/** Which fields one person, or one assistant, is kept from. */
export interface Sight {
  /** False if it is kept from nothing. */
  isLimited: boolean;
  hides(collection: string, field: string): boolean;
  maskOf(collection: string, field: string): Mask | undefined;
}

/** A name that the settings write in another letter case must still conceal. */
export function fieldKey(collection: string, field: string): string {
  return `${collection}\0${field}`.toLowerCase();
}

export function fullName({ collection, field }: FieldRef): string {
  return `${collection}.${field}`;
}

export function distinctFields(fields: FieldRef[]): FieldRef[] {
  return [...new Map(fields.map((each) => [fieldKey(each.collection, each.field), each])).values()];
}

export function concealsAny(sight: Sight, fields: FieldRef[]): boolean {
  return fields.some(
    ({ collection, field }) =>
      sight.hides(collection, field) || sight.maskOf(collection, field) !== undefined,
  );
}

/** An empty value stays empty, and one that is no longer than `keep` is masked whole. */
export function masked(value: Value, { keep = 0 }: Mask = {}): Value {
  if (value === null) return null;
  if (keep === 0 || (typeof value !== 'string' && typeof value !== 'number')) return MASK;

  const text = String(value);

  return text.length > keep ? MASK + text.slice(-keep).replace(/^\p{Surrogate}/u, '') : MASK;
}

/** A record's fields without those that are hidden, and with the masks on. */
export function rowAsSeen(sight: Sight, collection: string, values: Values): Values {
  if (!sight.isLimited) return values;

  const seen: Values = {};

  for (const [field, value] of Object.entries(values)) {
    const mask = sight.maskOf(collection, field);
    if (!sight.hides(collection, field)) setField(seen, field, mask ? masked(value, mask) : value);
  }

  return seen;
}

export function holdsMask(value: unknown): boolean {
  if (typeof value === 'string') return value.includes(MASK);

  return typeof value === 'object' && value !== null && Object.values(value).some(holdsMask);
}
