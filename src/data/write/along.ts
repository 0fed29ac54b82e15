import { isDeepStrictEqual } from 'node:util';
import type { Values } from '../../definition/value.ts';
import { CountersignError } from '../../errors.ts';
import type { Change } from '../change-set.ts';
import { quoted } from '../choices.ts';
import { findByIds, toRecord } from '../query/by-key.ts';
import { OWNER } from '../query/filter.ts';
import type { Table } from '../schema/table.ts';
import type { Viewer } from '../viewer.ts';
import { withTriggers } from './consequences.ts';
import { pick } from './forecast.ts';
import { byTable } from './locate.ts';
import { nameOf, type ReachedRow, type RowAlong } from './reached-rows.ts';
import { lostRow } from './refusals.ts';

function visible(table: Table, values: Values): string[] {
  return Object.keys(values).filter((name) => table.columns.has(name));
}

export function changeAlong(viewer: Viewer, row: RowAlong): Change {
  const { table, values, altered, isDeleted } = row;
  const fields = isDeleted ? [...table.columns.keys()] : visible(table, altered);
  const change: Change = {
    ...nameOf(row),
    before: pick(values, fields),
    ...(!isDeleted && { after: pick(altered, fields) }),
    causedBy: nameOf(row.cause),
    ...(row.isLink && { isLink: true }),
  };

  return viewer.driver.dialect.cascadesFireTriggers
    ? withTriggers(viewer, table, change, isDeleted ? 'delete' : 'update', altered)
    : change;
}

async function areInScope(viewer: Viewer, table: Table, ids: string[]): Promise<boolean> {
  if (!viewer.grants.scope(table.name)) return true;
  if (table.key.length === 0) return false;

  return (await findByIds(viewer, { table, ids, columns: table.key })).length === new Set(ids).size;
}

/** A row that goes along takes the same right as writing it would. A refusal names no row, and counts none. */
export async function permitRowsAlong(viewer: Viewer, along: RowAlong[]): Promise<void> {
  for (const [table, rows] of byTable(along)) {
    const collection = quoted(table.name);

    if (rows.some(({ own, isDeleted }) => own === 'update' && isDeleted)) {
      const message = `A record of ${collection} cannot be updated, since the same change deletes it along with another.`;
      throw new CountersignError('invalid_input', message);
    }

    const granted = rows.filter(({ isLink }) => !isLink);
    const refusal = (verb: string, reason: string) =>
      new CountersignError(
        'forbidden',
        `The database would also ${verb} records of ${collection}, ${reason}.`,
      );

    for (const verb of new Set(granted.map(({ isDeleted }) => (isDeleted ? 'delete' : 'update'))))
      if (!viewer.grants.can(table.name, verb)) throw refusal(verb, `which your role may not ${verb}`);

    const ids = granted.map(({ values }) => toRecord(table, values).id);
    if (ids.length > 0 && !(await areInScope(viewer, table, ids)))
      throw refusal('change', "which are not all within your role's scope");
  }
}

/**
 * What became of the rows that were to go along. A trigger may have kept one, or the row that was to take it.
 * `kept` holds the set's own rows that outlived their deletion.
 */
export async function readBackAlong(
  viewer: Viewer,
  along: RowAlong[],
  expected: Change[],
  { kept, firesTriggers }: { kept: Change[]; firesTriggers: boolean },
): Promise<Change[]> {
  const today = new Map<ReachedRow, Values | undefined>();
  const doubtful = along.filter(
    ({ table, isDeleted }) => table.key.length > 0 && (firesTriggers || !isDeleted),
  );

  for (const [table, rows] of byTable(doubtful)) {
    const idOf = ({ values, written }: ReachedRow, isMoved: boolean): string =>
      toRecord(table, isMoved ? { ...values, ...written } : values).id;
    const names = new Set(rows.flatMap(({ values }) => Object.keys(values)));
    const columns = table.description.columns.filter(({ name }) => names.has(name));
    const ids = rows.map((row) => idOf(row, !row.isDeleted));
    const records = await findByIds({ ...viewer, grants: OWNER }, { table, ids, columns });
    const found = new Map(records.map(({ id, values }) => [id, values]));
    for (const [index, row] of rows.entries()) today.set(row, found.get(ids[index] ?? ''));

    const altered = rows.filter((row) => !row.isDeleted && !row.isLink).map((row) => idOf(row, true));
    if (altered.length > 0 && !(await areInScope(viewer, table, altered))) throw lostRow(viewer, table);
  }

  const keptNames = new Set(kept.map(({ collection, recordId }) => JSON.stringify({ collection, recordId })));
  const isKept = (row: ReachedRow): boolean =>
    row.isDeleted && (today.get(row) !== undefined || keptNames.has(JSON.stringify(nameOf(row))));

  return along.flatMap((row, index) => {
    const change = expected[index];
    const now = today.get(row);
    if (!change || (!today.has(row) && isKept(row.cause))) return [];
    if (!now) return [change];

    const compared = Object.keys(row.isDeleted ? row.values : row.altered);
    const changed = pick(
      now,
      compared.filter((name) => !isDeepStrictEqual(now[name], row.values[name])),
    );
    if (Object.keys(changed).length === 0) return [];

    return [
      {
        ...change,
        after: pick(now, visible(row.table, row.isDeleted ? changed : row.altered)),
        ...(row.isDeleted && { isSoftDelete: true as const }),
      },
    ];
  });
}
