import type { Collection } from './catalog.ts';
import { Exact, parseNumber } from './number.ts';
import type { Value } from './value.ts';
import { type Change, kindOfChange, SAMPLE_ROWS } from './writes.ts';

/** Past this, an answer holds a sample, and the rest is asked for by the page. */
const MAX_ROWS_LISTED = 1000;
const MAX_VALUES_LISTED = 5;
const MAX_TEXT_LISTED = 200;

export interface FieldSummary {
  field: string;
  total?: { before: string; after: string; difference: string };
  /** The commonest, and in `otherCount` the rows with any other. */
  values?: (Sides & { count: number })[];
  otherCount?: number;
}

export interface GroupSummary {
  collection: string;
  kind: ReturnType<typeof kindOfChange>;
  goesAlong: boolean;
  count: number;
  fields: FieldSummary[];
}

export interface ChangeSummary {
  count: number;
  isSample: boolean;
  groups: GroupSummary[];
}

type Sides = { before?: Value; after?: Value };

function grouped<Item>(items: Item[], keyOf: (item: Item) => string): [Item, ...Item[]][] {
  const groups = new Map<string, [Item, ...Item[]]>();

  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key)?.push(item);
    else groups.set(key, [item]);
  }

  return [...groups.values()];
}

/** Nothing, if a value is masked or is no number. */
function totalOf(rows: Sides[]): FieldSummary['total'] {
  const sums = { before: new Exact(0), after: new Exact(0) };
  let decimals = 0;

  for (const row of rows) {
    for (const side of ['before', 'after'] as const) {
      const text = String(row[side] ?? 0);
      const number = parseNumber(text);
      if (!number) return undefined;

      sums[side] = sums[side].plus(number);
      decimals = Math.max(decimals, number.decimalPlaces(), /\.(\d+)$/.exec(text)?.[1]?.length ?? 0);
    }
  }

  return {
    before: sums.before.toFixed(decimals),
    after: sums.after.toFixed(decimals),
    difference: sums.after.minus(sums.before).toFixed(decimals),
  };
}

function valuesOf(rows: Sides[]): Pick<FieldSummary, 'values' | 'otherCount'> {
  const values = grouped(rows, JSON.stringify)
    .filter(([sides]) => JSON.stringify(sides).length <= 2 * MAX_TEXT_LISTED)
    .sort((one, other) => other.length - one.length)
    .slice(0, MAX_VALUES_LISTED)
    .map((same) => ({ ...same[0], count: same.length }));

  return { values, otherCount: values.reduce((rest, { count }) => rest - count, rows.length) };
}

/** A sum of keys means nothing. */
function isAmount(collection: Collection | undefined, name: string): boolean {
  const field = collection?.fields.find((each) => each.name === name);

  return field?.type === 'Number' && !field.isPrimaryKey && !/((^|[_ ])(id|ID)|Id|[a-z]ID)$/.test(name);
}

function summaryOfGroup(
  rows: [Change, ...Change[]],
  collections: ReadonlyMap<string, Collection>,
): GroupSummary {
  const [first] = rows;
  const sidesOf = (field: string): Sides[] =>
    rows
      .filter(({ before = {}, after = before }) => Object.hasOwn(after, field))
      .map(({ before, after }) => ({ before: before?.[field], after: after?.[field] }));
  const names = new Set(rows.flatMap(({ before = {}, after = before }) => Object.keys(after)));

  return {
    collection: first.collection,
    kind: kindOfChange(first),
    goesAlong: first.causedBy !== undefined,
    count: rows.length,
    fields: [...names].map((field) => {
      const sides = sidesOf(field);
      const total = isAmount(collections.get(first.collection), field) && totalOf(sides);

      return { field, ...(total ? { total } : valuesOf(sides)) };
    }),
  };
}

/** A change set as a caller is told it. The rows must have their masks on already. */
export function summarized<Row extends Change>(
  changes: Row[],
  collections: ReadonlyMap<string, Collection> = new Map(),
): { changes: Row[]; changeSummary?: ChangeSummary } {
  if (changes.length <= SAMPLE_ROWS) return { changes };

  const groups = grouped(
    changes,
    (row) => `${kindOfChange(row)} ${row.causedBy !== undefined} ${row.collection}`,
  );
  const isSample = changes.length > MAX_ROWS_LISTED;
  // A sample has a row for each trigger that fires.
  const firing = grouped(changes, ({ triggers }) => String(triggers)).map(([row]) => row);
  const sample = new Set([...groups.flatMap((rows) => rows.slice(0, SAMPLE_ROWS)), ...firing]);

  return {
    changes: isSample ? [...sample] : changes,
    changeSummary: {
      count: changes.length,
      isSample,
      groups: groups.map((rows) => summaryOfGroup(rows, collections)),
    },
  };
}
