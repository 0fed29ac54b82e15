import type { Column } from '../../db/description.ts';
import type { Sql } from '../../db/sql.ts';
import { setField } from '../../definition/fields.ts';
import type { Value, Values } from '../../definition/value.ts';
import { maskerOf } from '../masks.ts';
import type { FoundRecord } from '../records.ts';
import { isToOne, type Link, type Table } from '../schema/table.ts';
import { normalize } from '../values/encode.ts';
import { followPath, type Viewer, viewerFor } from '../viewer.ts';
import { selectRecords } from './by-key.ts';
import { holdsValues, rootOf } from './clauses.ts';
import { allowanceForPage } from './size.ts';

// A link that no query can join is followed by value: its one end is read, and then the rows that hold the same.

export function nearColumnsOf(link: Link): Column[] {
  return link.target.pairs.map(({ near }) => near);
}

/** Null, if the far column cannot hold it. */
function asFarValue(near: Column, far: Column, value: Value): Value {
  const isUuidInBytes = near.kind === 'binary' && far.kind === 'uuid' && value !== null;

  return normalize(far, isUuidInBytes ? Buffer.from(String(value), 'base64').toString('hex') : value) ?? null;
}

/** The view of the link's target, and a condition on it for the rows that a row with these values leads to. */
export function rowsBehind(from: Viewer, link: Link, values: Values): { viewer: Viewer; where: Sql } {
  const { table, pairs } = link.target;
  const viewer = viewerFor(from, table.name);
  const columns = pairs.map(({ far }) => far);
  const wanted = pairs.map(({ near, far }) => asFarValue(near, far, values[near.name] ?? null));

  return { viewer, where: holdsValues(viewer.driver.dialect, rootOf(table), columns, wanted) };
}

/** Reads a page whose `fields` may lie behind such links. `read` is asked for the others, and for what the links go by. */
export async function withFollowedFields(
  viewer: Viewer,
  table: Table,
  fields: string[] | undefined,
  read: (fields?: string[]) => Promise<FoundRecord[]>,
): Promise<FoundRecord[]> {
  const paths = fields?.map((field) => ({ field, ...followPath(viewer, table, field) })) ?? [];
  const links = new Set(
    paths.flatMap(({ link }) => (link?.onlyFollowedBecause && isToOne(link) ? link : [])),
  );
  if (links.size === 0) return read(fields);

  const joined = paths.flatMap(({ field, link }) => (link && links.has(link) ? [] : field));
  const linking = [...links].flatMap(nearColumnsOf).map(({ name }) => name);
  const records = await read([...joined, ...linking]);

  for (const link of links) {
    const columns = paths.filter((path) => path.link === link).map(({ column }) => column);
    await nest(viewer, link, columns, records);
  }
  for (const name of linking.filter((each) => !joined.includes(each)))
    for (const { values } of records) delete values[name];

  return records;
}

/** The target's database matches each value by itself, under its own collation. */
async function nest(from: Viewer, link: Link, columns: Column[], records: FoundRecord[]): Promise<void> {
  const { table } = link.target;
  const selection = {
    table,
    columns: [...new Set([...table.key, ...columns])],
    allowance: allowanceForPage(),
  };
  const mask = maskerOf(from, table);
  const known = new Map<string, Values | null>();

  async function find(values: Values): Promise<Values | null> {
    const { viewer, where } = rowsBehind(from, link, values);
    const [found] = await selectRecords(viewer, { ...selection, where });

    return found
      ? mask(Object.fromEntries(columns.map(({ name }) => [name, found.values[name] ?? null])))
      : null;
  }

  for (const { values } of records) {
    const key = JSON.stringify(nearColumnsOf(link).map(({ name }) => values[name]));
    if (!known.has(key)) known.set(key, await find(values));

    setField<Value>(values, link.name, known.get(key) ?? null);
  }
}
