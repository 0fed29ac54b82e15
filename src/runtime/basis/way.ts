import { proposedWrites } from '../../machine/question.ts';
import { type Reading, readingsOf } from '../../machine/readings.ts';
import { type Entry, openersOf, stands } from '../../machine/run.ts';
import type { StepData } from '../../machine/step-data.ts';
import type { StepView } from '../step-view.ts';
import { itemsBefore } from '../steps/for-each.ts';

/**
 * The standing entries that the view's entry follows, on any branch, oldest first. For one record of a `for-each`,
 * the other records' entries are left out: they are about those records alone.
 */
export function entriesOnTheWay(view: StepView): Entry[] {
  const { index } = view.situation;
  const around = openersOf(view.open.run, view.entry);
  const isInItem = around.some(({ item }) => item !== undefined);

  function within(frame: number | undefined): Entry[] {
    return view
      .entriesAt(index.inFrame(frame))
      .filter(stands)
      .flatMap((entry) => {
        const isEntered = entry.context.opensWorkflow && (entry.item === undefined || around.includes(entry));
        const finished =
          entry.item && !isInItem && !entry.context.opensWorkflow ? itemsBefore(view, entry) : [];

        return [entry, ...(isEntered ? [entry] : finished).flatMap(({ stepIndex }) => within(stepIndex))];
      });
  }

  return within(undefined).sort((one, other) => one.stepIndex - other.stepIndex);
}

function stepKeyOf({ frame, stepName }: Entry): string {
  return `${frame}\0${stepName}`;
}

/** Of a step that a loop has passed several times, only the last visit has led on to here. */
export function latestVisits(entries: Entry[]): Entry[] {
  const latest = new Map(entries.map((entry) => [stepKeyOf(entry), entry]));

  return entries.filter((entry) => latest.get(stepKeyOf(entry)) === entry);
}

/** The answers that the entry follows: the latest of each other step. An approval that needed nobody is one too. */
export function answersBefore(view: StepView): Entry[] {
  const answered = entriesOnTheWay(view).filter((entry) => {
    const { votes, sameAs, agreedAt } = view.dataOf(entry);

    return sameAs === undefined
      ? entry.context.completedBy !== undefined || votes?.length === 0
      : agreedAt !== undefined;
  });

  return latestVisits(answered).filter(
    (entry) => !entry.context.declined && stepKeyOf(entry) !== stepKeyOf(view.entry),
  );
}

/** The values that a proposal shows its rows with. */
export function proposedReadings({ question }: StepData): Reading[] {
  const writes = proposedWrites(question);

  return writes.flatMap((write) => (write.kind === 'create' ? [] : readingsOf(write, write.expected ?? {})));
}

/** All that an entry's answer holds for, as it was when the question was put. */
export function boundBy(found: StepData): Reading[] {
  return found.shown ? [...found.shown, ...proposedReadings(found)] : [];
}
