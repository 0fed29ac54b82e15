import type { Change } from '../definition/writes.ts';
import { idsOfSelection } from '../definition/writes.ts';
import type { Intent } from '../machine/intent.ts';
import {
  type ChangedValue,
  changesBetween,
  type Reading,
  type RecordRef,
  readingsOf,
  rowKeyOf,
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

/** Stands among a row's fields for whether a `where` finds it. */
const MATCHES = '(matches)';

function selectedRows(proposal?: Intent): Map<string, RecordRef> {
  const { selections = [], writes = [] } = proposal?.type === 'change' ? proposal : {};
  const rows = selections.flatMap((each) =>
    idsOfSelection(each, writes).map((id) => ({ collection: each.collection, id })),
  );

  return new Map(rows.map((row) => [rowKeyOf(row), row]));
}

function changedMatches(shown: Intent | undefined, today: Intent | undefined): ChangedValue[] {
  const [before, after] = [selectedRows(shown), selectedRows(today)];

  return [...new Map([...before, ...after])].flatMap(([key, { collection, id }]) =>
    before.has(key) === after.has(key)
      ? []
      : {
          collectionName: collection,
          recordId: id,
          field: MATCHES,
          before: before.has(key),
          after: after.has(key),
        },
  );
}

/** How the rows that a change takes in without naming them differ from those that were shown. */
export function changedAlong(shown: Intent | undefined, today: Intent | undefined): ChangedValue[] {
  return [...changedMatches(shown, today), ...changedCascades(shown, today)];
}

/** A row that has joined those which go along was all null. */
function changedCascades(shown: Intent | undefined, today: Intent | undefined): ChangedValue[] {
  const [before, after] = [readingsAlong(shown), readingsAlong(today)];
  const joined = changesBetween(after, before)
    .filter((change) => change.after === null)
    .map((change) => ({ ...change, before: null, after: change.before }));

  return [...changesBetween(before, after).filter((change) => change.before !== null), ...joined];
}
