import type { Records } from '../../data/records.ts';
import { hasCode } from '../../errors.ts';
import { type Delta, deltasTo, type Reading } from '../../machine/readings.ts';
import type { StepView } from '../step-view.ts';
import type { Lists } from './compared.ts';
import { lookAgain, queriesIn, type Today } from './today.ts';

interface Write {
  /** The readings as they were before it. */
  before: Today;
  /** As others saw them then. That differs where its transaction had written already. */
  committed?: Today;
  /** Its transaction, once it has written. */
  inside: Records;
  lists?: Lists;
}

function between(reading: Reading, before: Today, after: Today): Delta[] {
  return deltasTo({ ...reading, value: before(reading) }, after(reading));
}

/** What has changed in a database that the effect does not write is somebody else's doing. */
function inWrittenDatabase(view: StepView, readings: Reading[], inside: Records): Reading[] {
  const queries = queriesIn(view, readings);

  return readings.filter(({ collection, from }) => {
    const parent = typeof from === 'number' ? queries.get(from)?.parent : undefined;

    return inside.isBeingWritten(collection) || (parent && inside.isBeingWritten(parent.collection));
  });
}

/** Nothing where others are kept out: on SQLite, or by a lock on a whole table, as a trigger may take. */
export async function lookFromOutside(
  view: StepView,
  readings: Reading[],
  inside: Records,
): Promise<Today | undefined> {
  const outside = inside.committed();

  try {
    return outside && (await lookAgain(view, readings, outside));
  } catch (error) {
    if (hasCode(error, 'timeout')) return undefined;
    throw error;
  }
}

/**
 * What a write has done to these readings. Its transaction also sees what others commit meanwhile, and no lock keeps
 * rows from joining a list or a sum. So one that has moved counts only if, seen from outside, it has stood still.
 */
export async function ownDeltas(
  view: StepView,
  all: Reading[],
  { before, committed = before, inside, lists }: Write,
): Promise<Delta[]> {
  const readings = inWrittenDatabase(view, all, inside);
  const after = await lookAgain(view, readings, inside, lists);
  const moved = readings.filter((each) => between(each, before, after).length > 0);
  const outside = await lookFromOutside(view, moved, inside);

  return moved.flatMap((each) =>
    outside && between(each, committed, outside).length > 0 ? [] : between(each, before, after),
  );
}
