import type { Records } from '../../data/records.ts';
import { type Delta, deltasTo, type Reading, relationOfField } from '../../machine/readings.ts';
import type { StepView } from '../step-view.ts';
import type { Lists } from './compared.ts';
import { lookAgain, queriesIn, type Today } from './today.ts';

/** What others keep changing for so long is all put down to them. */
const MAX_ROUNDS = 3;

interface Write {
  /** The readings as they were before it. */
  before: Today;
  /** Its transaction, once it has written. */
  inside: Records;
  lists?: Lists;
}

function between(readings: Reading[], before: Today, after: Today): Delta[] {
  return readings.flatMap((reading) => deltasTo({ ...reading, value: before(reading) }, after(reading)));
}

/** A row's fields are locked. No lock keeps rows from joining a list or a sum. */
function isUnlocked({ from, field }: Reading): boolean {
  return from !== undefined || relationOfField(field) !== undefined;
}

/** What has changed in a database that the effect does not write is somebody else's doing. */
function inWrittenDatabase(view: StepView, readings: Reading[], inside: Records): Reading[] {
  const queries = queriesIn(view, readings);

  return readings.filter(({ collection, from }) => {
    const parent = typeof from === 'number' ? queries.get(from)?.parent : undefined;

    return inside.isBeingWritten(collection) || (parent && inside.isBeingWritten(parent.collection));
  });
}

/**
 * What a write has done to these readings. Its transaction also sees what others commit meanwhile. So what has moved
 * is read from outside too, and counts only once that has stood still around the read inside.
 */
export async function ownDeltas(
  view: StepView,
  all: Reading[],
  { before, inside, lists }: Write,
): Promise<Delta[]> {
  const readings = inWrittenDatabase(view, all, inside);
  let after = await lookAgain(view, readings, inside, lists);
  const committed = inside.committed();
  const moved = readings.filter((each) => between([each], before, after).length > 0);
  const doubtful = moved.filter(isUnlocked);
  if (!committed || doubtful.length === 0) return between(moved, before, after);

  const certain = between(
    moved.filter((each) => !isUnlocked(each)),
    before,
    after,
  );

  for (let round = 0, earlier = before; round < MAX_ROUNDS; round += 1) {
    const later = await lookAgain(view, doubtful, committed);
    if (between(doubtful, earlier, later).length === 0)
      return [...certain, ...between(doubtful, later, after)];

    earlier = later;
    after = await lookAgain(view, doubtful, inside);
  }

  return certain;
}
