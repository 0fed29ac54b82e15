import { countInDigits } from '../definition/counts.ts';
import { type Entry, type EntryContext, entryAt, type Progress, withEntry } from './run.ts';

/** Counted along one path. Each record of a step that repeats a workflow starts from that step's own count. */
export const MAX_STEPS_PER_RUN = 1000;
export const MAX_ENTRIES_PER_RUN = 200_000;

/** Where an entry lies in its run: in which sub-workflow, and on which thread. */
export type Place = Pick<Entry, 'frame' | 'thread' | 'fork'>;

type Arrival = Pick<Entry, 'stepName'> & Partial<Entry>;

export function placeOf({ frame, thread, fork }: Entry): Place {
  return { frame, thread, fork };
}

export function amend(
  progress: Progress,
  at: number,
  change: Partial<Omit<Entry, 'context'>>,
  context?: EntryContext,
): Progress {
  const entry = entryAt(progress, at);
  const amended = { ...entry, ...change };
  if (context) amended.context = { ...entry.context, ...context };

  return withEntry(progress, amended);
}

export function fail(progress: Progress, at: number, error: string): Progress {
  return amend(progress, at, { phase: 'failed' }, { error });
}

function turnOf({ turn, stepIndex }: Pick<Entry, 'turn' | 'stepIndex'>): number {
  return turn ?? stepIndex;
}

/** Why no step may be taken from this entry, if the run has grown too long. */
export function overrunOf(entry: Entry): string | undefined {
  if (entry.closesSubWorkflow) return undefined;
  if (entry.stepIndex >= MAX_ENTRIES_PER_RUN)
    return `The run was stopped after ${countInDigits(MAX_ENTRIES_PER_RUN)} steps in all.`;

  return turnOf(entry) < MAX_STEPS_PER_RUN
    ? undefined
    : `The run was stopped after ${countInDigits(MAX_STEPS_PER_RUN)} steps: the workflow seems to loop.`;
}

/** Adds the entry that follows `from`, in the same place unless the arrival names another. */
export function enter(progress: Progress, from: Entry | undefined, arrival: Arrival, now: number): Progress {
  const stepIndex = progress.history.length;
  const turn = arrival.turn ?? (from ? turnOf(from) + 1 : 0);
  const entry: Entry = {
    stepIndex,
    occurrence: stepIndex,
    phase: 'ready',
    done: false,
    context: {},
    enteredAt: now,
    ...(from && placeOf(from)),
    ...arrival,
    turn: turn === stepIndex ? undefined : turn,
  };
  const entered = withEntry(progress, entry);
  const overrun = overrunOf(entry);

  return overrun === undefined ? entered : fail(entered, stepIndex, overrun);
}

/** Enters the same step once more, for its next record. That is no turn of a loop. */
export function enterNextItem(progress: Progress, opener: Entry, item: number, now: number): Progress {
  return enter(progress, opener, { stepName: opener.stepName, item: item + 1, turn: turnOf(opener) }, now);
}

/** Closes these entries as if they had not happened. */
export function withdraw(progress: Progress, entries: Entry[], isSetAside?: true): Progress {
  if (entries.length === 0) return progress;

  const history = progress.history.slice();
  for (const entry of entries)
    history[entry.stepIndex] = { ...entry, phase: 'closed', cancelled: true, isSetAside };

  return { ...progress, history };
}
