import type { Records } from '../../data/records.ts';
import type { Change, Write } from '../../definition/writes.ts';
import { readingsOf } from '../../machine/readings.ts';
import type { Reading } from '../../machine/step-data.ts';
import { rowsOf } from './proposal-rules.ts';

/** An approver decides on the rows, and not only on the fields that change. In a transaction, this locks them. */
export async function readRows(records: Records, writes: Write[]): Promise<Reading[]> {
  const readings: Reading[] = [];
  for (const row of rowsOf(writes))
    readings.push(...readingsOf(row, (await records.get(row.collection, row.id))?.values ?? {}));

  return readings;
}

export interface Draft {
  writes: Write[];
  changes: Change[];
  readings: Reading[];
}

/** What the writes would do to today's rows. They come back with canonical ids and values. */
export async function draftOf(records: Records, given: Write[]): Promise<Draft> {
  const foreseen = await records.foresee(given);
  const writes = foreseen.writes.map((write) =>
    write.kind === 'create' ? write : { ...write, expected: undefined },
  );

  return { writes, changes: foreseen.changes, readings: await readRows(records, writes) };
}
