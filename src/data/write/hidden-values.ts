import type { HiddenValues } from '../change-set.ts';
import { findByIds } from '../query/by-key.ts';
import { OWNER } from '../query/filter.ts';
import { type Table, withHiddenFields } from '../schema/table.ts';
import type { Viewer } from '../viewer.ts';
import type { Executed } from './execute.ts';
import { pick } from './forecast.ts';
import { hiddenColumnsOf } from './layout.ts';
import { byTable } from './locate.ts';
import type { Plan } from './plan.ts';
import { nameOf } from './reached-rows.ts';

/** Of the rows that a set is about to delete, those that have hidden fields. */
export function hiddenValuesOf({ forecasts, along }: Plan): HiddenValues[] {
  const deleted = [
    ...forecasts.flatMap(({ table, write }) =>
      write.kind === 'delete' ? { table, values: write.row.values } : [],
    ),
    ...along.filter(({ isDeleted }) => isDeleted),
  ];

  return deleted.flatMap((row) => {
    const { table, values } = row;
    const hidden = hiddenColumnsOf(table);
    if (hidden.length === 0) return [];

    const visible = table.key.length === 0 ? pick(values, table.columns.keys()) : undefined;

    return { ...nameOf(row), visible, hidden: pick(values, hidden) };
  });
}

/** Of these records, whoever asks. Nothing for a table that has no hidden fields. */
export async function readHiddenValues(
  viewer: Viewer,
  table: Table,
  ids: string[],
  fields = hiddenColumnsOf(table),
): Promise<HiddenValues[]> {
  if (fields.length === 0) return [];

  const rows = await findByIds({ ...viewer, grants: OWNER }, { table: withHiddenFields(table), ids });

  return rows.map(({ id, values }) => ({
    collection: table.name,
    recordId: id,
    hidden: pick(values, fields),
  }));
}

/** What the database has put into the hidden fields of the rows that a set has just created. */
export async function hiddenValuesOfCreated(viewer: Viewer, { newIds }: Executed): Promise<HiddenValues[]> {
  const created = [...newIds].map(([{ table }, id]) => ({ table, id }));
  const found: HiddenValues[][] = [];
  for (const [table, rows] of byTable(created))
    found.push(
      await readHiddenValues(
        viewer,
        table,
        rows.map(({ id }) => id),
      ),
    );

  return found.flat().map((row) => ({ ...row, isCreated: true }));
}
