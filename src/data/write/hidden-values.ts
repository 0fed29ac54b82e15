import type { HiddenValues } from '../change-set.ts';
import { pick } from './forecast.ts';
import { hiddenColumnsOf } from './layout.ts';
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
