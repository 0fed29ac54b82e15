import { type Entry, entryAt, isIn, openersOf, type Progress } from '../machine/run.ts';
import type { Asking } from '../store/askings.ts';
import type { RunWithData } from '../store/runs.ts';
import type { Wait } from '../store/waits.ts';

type Standing = Progress & { waits: Wait[] };

/** A failed step waits for a person too, but asks nothing. */
function questionsIn(standing: Standing): Wait[] {
  return standing.waits.filter(({ stepIndex }) => isIn(['asking', 'go-ahead'], entryAt(standing, stepIndex)));
}

/** What a sub-workflow asks counts for the step that began it. */
function askingOf(standing: Standing, { stepIndex, since, isOverdue }: Wait): Asking {
  const entry = entryAt(standing, stepIndex);
  const { stepName } = openersOf(standing, entry).at(-1) ?? entry;

  return { stepIndex, askedAt: since, stepId: stepName, outcome: 'waiting', isOverdue, waitSeconds: null };
}

function ended(asking: Asking, entry: Entry | undefined): Asking {
  const { answeredAt = -Infinity, declined, overdue = asking.isOverdue } = entry?.context ?? {};
  if (answeredAt < asking.askedAt) return { ...asking, isOverdue: overdue, outcome: 'withdrawn' };

  const waitSeconds = Math.round((answeredAt - asking.askedAt) / 1000);

  return { ...asking, isOverdue: overdue, outcome: declined ? 'declined' : 'approved', waitSeconds };
}

/** The questions that a save begins, finds overdue or ends. `run` has the waits that are about to be saved. */
export function changedAskings({ run, stored }: RunWithData): Asking[] {
  const [before, after] = [questionsIn(stored), questionsIn(run)];
  const sameAs = (wait: Wait, waits: Wait[]): Wait | undefined =>
    waits.find(({ stepIndex, since }) => stepIndex === wait.stepIndex && since === wait.since);

  return [
    ...before
      .filter((wait) => !sameAs(wait, after))
      .map((wait) => ended(askingOf(stored, wait), run.history[wait.stepIndex])),
    ...after
      .filter((wait) => sameAs(wait, before)?.isOverdue !== wait.isOverdue)
      .map((wait) => askingOf(run, wait)),
  ];
}
