import { type Entry, stands } from '../../machine/run.ts';
import type { StepView } from '../step-view.ts';

/** The visits to the step that have tried for its effect since it last happened, with the view's own. */
export function triesOf(view: StepView): Entry[] {
  const visits = view.entriesAt(view.situation.index.visitsOf(view.entry));

  return visits
    .slice(visits.findLastIndex((visit) => view.dataOf(visit).performed) + 1)
    .filter((visit) => !stands(visit));
}
