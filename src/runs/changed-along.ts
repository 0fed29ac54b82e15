import type { Change } from '../definition/writes.ts';
import type { Intent } from '../machine/intent.ts';
import {
  type ChangedValue,
  changesBetween,
  type Reading,
  readingsOf,
  UNNAMED_ROWS,
} from '../machine/readings.ts';

export function changesOf(proposal?: Intent): Change[] {
  return proposal?.type === 'change' ? proposal.changes : [];
}

/** Rows with no id are told apart by nothing, so they count together. */
function readingsAlong(proposal?: Intent): Reading[] {
  const along = changesOf(proposal).filter(({ causedBy }) => causedBy);
  const counts = new Map<string, number>();

  for (const { collection, recordId } of along)
    if (recordId === undefined) counts.set(collection, (counts.get(collection) ?? 0) + 1);

  return [
    ...along.flatMap(({ collection, recordId: id, before = {} }) =>
      id === undefined ? [] : readingsOf({ collection, id }, before),
    ),
    ...[...counts].flatMap(([collection, rows]) => readingsOf({ collection, id: UNNAMED_ROWS }, { rows })),
  ];
}

/** How the rows that go along with a change differ from those that were shown. A row that has joined them was all null. */
export function changedAlong(shown: Intent | undefined, today: Intent | undefined): ChangedValue[] {
  const [before, after] = [readingsAlong(shown), readingsAlong(today)];
  const joined = changesBetween(after, before)
    .filter((change) => change.after === null)
    .map((change) => ({ ...change, before: null, after: change.before }));

  return [...changesBetween(before, after).filter((change) => change.before !== null), ...joined];
}
