import type { Change } from '../definition/writes.ts';
import { type Alteration, type Delta, hasValue, isMembers, keyOf, LISTED, type Reading } from './readings.ts';
import type { RunData, StepData } from './step-data.ts';

/** A delta, with the alteration that it is part of and the entry that noted it. */
export interface Noted extends Delta {
  alteration: Alteration;
  stepIndex: number;
}

export type Counts = (noted: Noted) => boolean;

/** A row that does not exist reads as null in every field. */
export function deltasOf(changes: Change[]): Delta[] {
  return changes.flatMap(({ collection, recordId: id, before, after }) =>
    id === undefined
      ? []
      : Object.keys(after ?? before ?? {}).map((field) => ({
          collection,
          id,
          field,
          before: before?.[field] ?? null,
          value: after?.[field] ?? null,
        })),
  );
}

export function lastOrdinalOf({ steps }: RunData): number {
  return Object.values(steps).reduce(
    (last, { alterations }) => Math.max(last, alterations?.at(-1)?.ordinal ?? 0),
    0,
  );
}

/** What a run knows to have happened to the company's data since it began, by value. */
export class Ledger {
  lastOrdinal = 0;
  /** Sorted in only when a value is asked for, which most runs never do. */
  #unsorted: { stepIndex: number; alteration: Alteration; changes: Change[] }[] = [];
  readonly #byKey = new Map<string, Noted[]>();
  readonly #listingsByQuery = new Map<Reading['from'], Noted[]>();

  note(stepIndex: number, alteration: Alteration, { intent }: StepData): void {
    const changes = alteration.hasIntent && intent?.type === 'change' ? intent.changes : [];

    this.lastOrdinal = Math.max(this.lastOrdinal, alteration.ordinal);
    this.#unsorted.push({ stepIndex, alteration, changes });
  }

  /**
   * What the reading has become through the alterations that count. Each applies only to the value that it found,
   * so that none hides a change that somebody else made before it.
   */
  after(reading: Reading, counts: Counts): Reading {
    if (isMembers(reading)) return this.#membersAfter(reading, counts);

    let current = reading;

    for (const noted of this.#notedFor(reading)) {
      const isNext = counts(noted) && (noted.before === undefined || hasValue(current, noted.before));
      if (isNext) current = { ...reading, value: noted.value };
    }

    return current;
  }

  /** What the reading was before the alterations that count. */
  before(reading: Reading, counts: Counts): Reading {
    let current = reading;

    for (const noted of this.#notedFor(reading).toReversed()) {
      if (counts(noted) && noted.before !== undefined && hasValue(current, noted.value))
        current = { ...reading, value: noted.before };
    }

    return current;
  }

  hasAltered(reading: Reading, counts: Counts): boolean {
    return isMembers(reading)
      ? this.listings(reading.from, counts).size > 0
      : this.#notedFor(reading).some(counts);
  }

  /** By id, whether the alterations that count have put a row into the query's list or taken it out. */
  listings(from: Reading['from'], counts: Counts): Map<string, boolean> {
    this.#sort();

    return new Map(
      this.#listingsByQuery
        .get(from)
        ?.filter(counts)
        .map(({ id, value }) => [id, value === true]),
    );
  }

  #membersAfter(reading: Reading, counts: Counts): Reading {
    const listings = this.listings(reading.from, counts);
    if (listings.size === 0) return reading;

    const ids = new Set(Array.isArray(reading.value) ? reading.value : []);
    for (const [id, isListed] of listings) {
      if (isListed) ids.add(id);
      else ids.delete(id);
    }

    return { ...reading, value: [...ids] };
  }

  #notedFor(reading: Reading): Noted[] {
    this.#sort();

    return this.#byKey.get(keyOf(reading)) ?? [];
  }

  #sort(): void {
    if (this.#unsorted.length === 0) return;

    const unsorted = this.#unsorted.sort((one, other) => one.alteration.ordinal - other.alteration.ordinal);
    this.#unsorted = [];

    for (const { stepIndex, alteration, changes } of unsorted) {
      for (const delta of [...deltasOf(changes), ...alteration.deltas]) {
        const noted = { stepIndex, alteration, ...delta };
        append(this.#byKey, keyOf(delta), noted);
        if (delta.field === LISTED) append(this.#listingsByQuery, delta.from, noted);
      }
    }
  }
}

export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);

  if (list) list.push(item);
  else lists.set(key, [item]);
}
