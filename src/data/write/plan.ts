import type { Change } from '../change-set.ts';
import { allowanceForChange, bytesOfAll } from '../query/size.ts';
import type { Viewer } from '../viewer.ts';
import { changeAlong, permitRowsAlong } from './along.ts';
import { followCascades } from './cascades.ts';
import type { CheckedWrite } from './check.ts';
import { withTriggers } from './consequences.ts';
import { expectedChange, type Forecast, forecast } from './forecast.ts';
import { type LocatedWrite, locate } from './locate.ts';
import type { RowAlong } from './reached-rows.ts';

/** All that a set would do to today's rows. */
export interface Plan {
  writes: LocatedWrite[];
  forecasts: Forecast[];
  along: RowAlong[];
  /** One for each forecast, and then one for each row that goes along. */
  changes: Change[];
  /** How often the database will write a row for it, apart from triggers. */
  rowWrites: number;
  /** A foreign key may reach rows that the database does not show to its user. */
  mayMissRows: boolean;
}

/** With `locks`, the plan holds until the transaction ends: no row of it can change, and none can join it. */
export async function planWrites(
  viewer: Viewer,
  checked: CheckedWrite[],
  { locks }: { locks: boolean },
): Promise<Plan> {
  const allowance = allowanceForChange();
  for (const write of checked) if (write.kind !== 'delete') allowance.spend(bytesOfAll(write.values));

  const writes = await locate(viewer, checked, { locks, allowance });
  const forecasts = forecast(writes);
  const cascaded = await followCascades(viewer, writes, forecasts, { locks, allowance });
  await permitRowsAlong(viewer, cascaded.along);

  const changes = forecasts
    .map((entry) => withTriggers(viewer, entry.table, expectedChange(entry), entry.write.kind, entry.after))
    .concat(cascaded.along.map((row) => changeAlong(viewer, row)));

  return { writes, forecasts, changes, ...cascaded };
}
