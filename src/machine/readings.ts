import { hash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Value, Values } from '../definition/value.ts';
import { IDENTITY, isSameRow } from './identity.ts';

export interface RecordRef {
  collection: string;
  id: string;
}

/** A record that something was computed from. */
export interface Source extends RecordRef {
  /** It stands for a query that gave no rows. That is for anybody who may read the collection, under any scope. */
  isNoRow?: true;
}

/** One value as the run has seen it. */
export interface Reading extends RecordRef {
  field: string;
  value: Value;
  /** Set where the value is not looked up by key: it is among the rows or figures of that step, or in the segments. */
  from?: number | 'segments';
}

/** A value that became `value`. Without `before`, it is not known what it was. */
export interface Delta extends Reading {
  before?: Value;
}

/** Changes to the company's data that a run knows of. */
export interface Alteration {
  ordinal: number;
  deltas: Delta[];
  /** The rows of the entry's own change set are among them, and are not repeated here. */
  hasIntent?: true;
  /** Somebody else made them, and the run has since derived its work again. */
  isByOthers?: true;
}

export interface ChangedValue {
  collectionName: string;
  recordId: string;
  field: string;
  before: Value;
  after: Value;
}

/** Stands for an id where rows are meant together. Only a role with no scope on their collection reads them all. */
export const UNNAMED_ROWS = '';
/** Stands among a query's figures for the ids of its rows. */
export const MEMBERS = 'records';
/** Stands among a row's fields for whether a query lists it. */
export const LISTED = '(listed)';

/** Before a relation's name, it stands among a row's fields for the id that the relation leads to. */
const LINK = '(link) ';
const MAX_KEPT_LENGTH = 1000;
const START_LENGTH = 200;
const DIGEST_MARK = '… (SHA-256 ';

export function keyOf({ from, collection, id, field }: Omit<Reading, 'value'>): string {
  return `${from ?? ''}\0${collection}\0${id}\0${field}`;
}

export function rowKeyOf({ collection, id }: RecordRef): string {
  return `${collection}\0${id}`;
}

export function linkFieldOf(relation: string): string {
  return LINK + relation;
}

export function relationOfField(field: string): string | undefined {
  return field.startsWith(LINK) ? field.slice(LINK.length) : undefined;
}

export function noRowOf(collection: string): Source {
  return { collection, id: UNNAMED_ROWS, isNoRow: true };
}

export function readingsOf({ collection, id }: RecordRef, values: Values): Reading[] {
  return Object.entries(values).map(([field, value]) => ({ collection, id, field, value }));
}

export function isMembers({ from, id, field }: Reading): boolean {
  return from !== undefined && id === UNNAMED_ROWS && field === MEMBERS;
}

/** A large value is kept as its beginning and a digest, which is enough to tell that it has changed. */
function shortened(value: Value): Value {
  if (value === null || (typeof value !== 'string' && typeof value !== 'object')) return value;

  const text = typeof value === 'string' ? value : JSON.stringify(value);
  if (text.length <= MAX_KEPT_LENGTH) return value;

  const start = text.slice(0, START_LENGTH).replace(/\p{Surrogate}$/u, '');

  // Joining makes a copy. A slice, or a sum of strings, would keep the whole text in memory.
  return [start, DIGEST_MARK, hash('sha256', text, 'base64url'), ')'].join('');
}

export function isShortened({ value }: Reading): boolean {
  return typeof value === 'string' && value.includes(DIGEST_MARK);
}

function kept(reading: Reading): Reading {
  const value = isMembers(reading) || reading.field === IDENTITY ? reading.value : shortened(reading.value);

  return value === reading.value ? reading : { ...reading, value };
}

/** As they are stored. Two that differ in their value both stay, so that at least one of them is found stale. */
export function distinct(readings: Reading[]): Reading[] {
  const firsts = new Map<string, Reading>();
  const others: Reading[] = [];

  for (const reading of readings) {
    const first = firsts.get(keyOf(reading));

    if (!first) firsts.set(keyOf(reading), reading);
    else if (!hasValue(first, reading.value)) others.push(reading);
  }

  return [...firsts.values(), ...others].map(kept);
}

export function hasValue(reading: Reading, value: Value): boolean {
  if (reading.value === value) return true;
  if (reading.field === IDENTITY) return isSameRow(reading.value, value);

  if (isMembers(reading) && Array.isArray(reading.value) && Array.isArray(value)) {
    const ids = new Set(value);

    return reading.value.length === ids.size && reading.value.every((id) => ids.has(id));
  }

  return isDeepStrictEqual(shortened(reading.value), shortened(value));
}

/** What it takes to get from the reading to that value. A query's rows come and go one by one. */
export function deltasTo(reading: Reading, value: Value): Delta[] {
  if (reading.value === value) return [];
  if (!isMembers(reading))
    return isDeepStrictEqual(reading.value, value) ? [] : [{ ...reading, before: reading.value, value }];

  const [before, after] = [reading.value, value].map(
    (ids) => new Set(Array.isArray(ids) ? ids.map(String) : []),
  );
  const moved = (ids = new Set<string>(), others = ids, isListed = false): Delta[] =>
    [...ids].flatMap((id) =>
      others.has(id) ? [] : { ...reading, id, field: LISTED, before: !isListed, value: isListed },
    );

  return [...moved(before, after, false), ...moved(after, before, true)];
}

export function changedValueOf({ collection, id, field, value }: Reading, after: Value): ChangedValue {
  const shown = (each: Value): Value => (field === MEMBERS ? each : shortened(each));

  return { collectionName: collection, recordId: id, field, before: shown(value), after: shown(after) };
}

export function changesBetween(before: Reading[], after: Reading[]): ChangedValue[] {
  const today = new Map(after.map((reading) => [keyOf(reading), reading.value]));

  return before.flatMap((reading) => {
    const value = today.get(keyOf(reading)) ?? null;

    return hasValue(reading, value) ? [] : changedValueOf(reading, value);
  });
}
