import type { Records } from '../../data/records.ts';
import type { Filter } from '../../definition/filter.ts';
import type { Reading } from '../../machine/readings.ts';
import { readingsOf } from '../../machine/readings.ts';
import { segmentsOf } from '../../runs/admission.ts';
import { recordsOf } from '../../runs/open-run.ts';
import type { StepView } from '../step-view.ts';

/** Stands among the fields for whether the record is in the workflow's segments. */
export const IN_SEGMENTS = '(in segments)';

function fieldsIn(filter: Filter): string[] {
  return 'conditions' in filter ? filter.conditions.flatMap(fieldsIn) : [filter.field];
}

/**
 * Whether the run's record is in its workflow's segments, with the fields that decide it. Those bind nothing by
 * themselves: they only tell a person why the record has left.
 */
export async function readSegments(
  { core, open, user, records: own }: StepView,
  records: Records = own,
): Promise<Reading[]> {
  const [record] = recordsOf(open.run);
  const within = segmentsOf(core, open.plan, user);
  if (!record || !within) return [];

  const inside = await records.get(record.collection, record.id, { within });
  const { values = {} } = inside ?? (await records.get(record.collection, record.id)) ?? {};
  const deciding = Object.entries(values).filter(([field]) => fieldsIn(within).includes(field));

  return readingsOf(record, { ...Object.fromEntries(deciding), [IN_SEGMENTS]: inside !== undefined }).map(
    (reading) => ({ ...reading, from: 'segments' }),
  );
}
