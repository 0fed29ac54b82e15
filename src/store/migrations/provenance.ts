import type { Transaction } from '../sql.ts';
import type { Migration } from './migration.ts';

// These are the shapes of releases 0.2.0 and 0.3.0, spelled out here because the engine's own types move on.
type Fields = Record<string, unknown>;

interface Reading {
  collection: string;
  id: string;
  field: string;
  value: unknown;
  from?: number | string;
}

interface Data extends Fields {
  asOf?: number;
  ids?: string[];
  result?: { values: Fields };
  resultOf?: { collection: string; id: string };
  shown?: Reading[];
  basis?: Reading[];
  wrote?: { ordinal: number; readings: Reading[] };
  refreshed?: { asOf: number; readings: Reading[]; queries?: Record<number, Data>; changed: unknown };
}

interface Step {
  entry: Fields & { stepIndex: number; stepName: string; frame?: number; returnTo?: number };
  data: Data;
}

/** Newer values were kept with the question that was put again. They now replace the results that they outdate. */
function applyRefreshed(steps: Step[]): void {
  for (const [at, { data }] of steps.entries()) {
    const { asOf, readings = [], queries = {} } = data.refreshed ?? {};

    for (const { entry, data: earlier } of steps.slice(0, data.refreshed ? at : 0)) {
      const { resultOf, result } = earlier;
      const again = queries[entry.stepIndex];
      const newer = readings.filter(
        ({ collection, id, field }) =>
          collection === resultOf?.collection &&
          id === resultOf.id &&
          Object.hasOwn(result?.values ?? {}, field),
      );

      if (again || newer.length > 0)
        Object.assign(earlier, { shownAsOf: earlier.shownAsOf ?? earlier.asOf }, again, { asOf });
      if (result)
        result.values = {
          ...result.values,
          ...Object.fromEntries(newer.map(({ field, value }) => [field, value])),
        };
    }
  }
}

/** The count of a list is now bound through its rows, and a run's own changes to those are noted row by row. */
function convertData(
  { basis, shown, wrote, refreshed, waited, items: _items, ...kept }: Data,
  lists: Map<unknown, string[]>,
): Data {
  const isList = ({ from, id }: Reading): boolean => id === '' && lists.has(from);
  const asRows = (reading: Reading): Reading =>
    isList(reading) && reading.field === 'count'
      ? { ...reading, field: 'records', value: lists.get(reading.from) }
      : reading;
  const asListings = (reading: Reading): Reading[] => {
    const [before = [], after] = [lists.get(reading.from), reading.value];
    if (!Array.isArray(after)) return [];

    return [...new Set([...before, ...after])].map((id) => ({
      ...reading,
      id,
      field: '(listed)',
      value: after.includes(id),
    }));
  };
  const isBound = shown !== undefined || (kept.question !== undefined && basis !== undefined);

  return {
    shownAsOf: isBound ? kept.asOf : undefined,
    ...kept,
    shown: isBound ? [...(shown ?? []), ...(basis ?? [])].map(asRows) : undefined,
    holds: isBound ? undefined : basis,
    changed: refreshed?.changed ?? kept.changed,
    until: waited && kept.awaits === undefined ? 0 : undefined,
    alterations: wrote && [
      {
        ordinal: wrote.ordinal,
        deltas: wrote.readings.flatMap((each) => (isList(each) ? asListings(each) : each)),
      },
    ],
  };
}

async function convertRun(transaction: Transaction, runId: number): Promise<void> {
  const rows = await transaction.all<{ entry: string; data: string | null }>(
    'select entry, data from run_steps where run_id = ? order by step_index',
    runId,
  );
  const steps: Step[] = rows.map(({ entry, data }) => ({
    entry: JSON.parse(entry),
    data: JSON.parse(data ?? '{}'),
  }));
  applyRefreshed(steps);
  const lists = new Map(
    steps.flatMap(({ entry, data: { ids } }) => (ids ? [[entry.stepIndex, ids] as const] : [])),
  );

  for (const [at, { entry, data }] of steps.entries()) {
    const isOriginal = ({ entry: other }: Step): boolean =>
      other.stepName === entry.stepName && other.frame === entry.frame && other.returnTo === undefined;
    const renews =
      entry.returnTo === undefined ? undefined : steps.slice(0, at).findLast(isOriginal)?.entry.stepIndex;
    const converted = JSON.stringify(convertData(data, lists));
    if (renews === undefined && converted === (rows[at]?.data ?? '{}')) continue;

    await transaction.all(
      'update run_steps set entry = ?, data = ? where run_id = ? and step_index = ?',
      JSON.stringify({ ...entry, renews }),
      converted,
      runId,
      entry.stepIndex,
    );
  }
}

async function convert(transaction: Transaction, lastId: number): Promise<number | undefined> {
  const runs = await transaction.all<{ id: number }>(
    'select id from runs where id > ? and ended_at is null order by id limit 500',
    lastId,
  );
  for (const { id } of runs) await convertRun(transaction, id);

  return runs.at(-1)?.id;
}

/** Brings what active runs rest on, and what they have changed, into today's form. An ended run needs neither. */
export const provenance: Migration = { name: 'provenance', convert, statements: () => [] };
