import type { Parts } from '../core.ts';
import { type RecordRef, rowKeyOf } from '../machine/readings.ts';
import { listTurnovers, type Turnover } from '../store/replaced-records.ts';
import { exists } from './readable.ts';

/** Where a row's own history begins. What lies before is about earlier rows under its id. */
export interface Beginning {
  entryId: number;
  at: number;
}

function beginningAfter({ isCreation, entryId, at }: Turnover): Beginning {
  return { entryId: isCreation ? entryId : entryId + 1, at };
}

/** For the row that has the id or, if none has, for the last that had it. Nothing if the log knows of no other. */
export async function beginningOf(
  core: Parts<'store' | 'database'>,
  record: RecordRef,
): Promise<Beginning | undefined> {
  const turnovers = await listTurnovers(core.store, [record]);
  const isGone = turnovers.at(-1)?.isCreation === false && !(await exists(core, record));
  const last = turnovers.at(isGone ? -2 : -1);

  return last && beginningAfter(last);
}

/** Of records that exist: whether an entry is about an earlier row under the same id. */
export async function earlierRowTest(
  { store }: Parts<'store'>,
  records: RecordRef[],
): Promise<(record: RecordRef, entryId: number) => boolean> {
  const beginnings = new Map(
    (await listTurnovers(store, records)).map((turnover) => [rowKeyOf(turnover), beginningAfter(turnover)]),
  );

  return (record, entryId) => entryId < (beginnings.get(rowKeyOf(record))?.entryId ?? 0);
}
