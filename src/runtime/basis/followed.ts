import { alwaysAsks, stepsAfter } from '../../definition/graph.ts';
import { kindOf } from '../../definition/kinds/all.ts';
import type { Step } from '../../definition/workflow.ts';
import type { Reading } from '../../machine/readings.ts';
import { type Entry, openersOf, type Plan, planOf, stands, stepOf } from '../../machine/run.ts';
import { figureReadings } from '../queries.ts';
import type { StepView } from '../step-view.ts';

function mayAsk(plan: Plan, step: Step): boolean {
  const child = plan.children.get(step.id);

  return (
    alwaysAsks(step) ||
    step.ai === true ||
    kindOf(step).mayWait(step) ||
    child?.workflow.steps.some((each) => mayAsk(child, each)) === true
  );
}

/** Whether somebody may be asked after this entry, inside its own workflow. A `for-each` comes to its steps again. */
function mayAskAfter({ open: { plan: root, run } }: StepView, entry: Entry): boolean {
  const plan = planOf(root, run, entry);
  const step = stepOf(root, run, entry);

  return [...stepsAfter(plan.workflow, step), ...(entry.item === undefined ? [] : [step])].some((each) =>
    mayAsk(plan, each),
  );
}

/**
 * The results of queries and links that a later question may draw on. Only the database can say what a write does
 * to them, so the run follows them through its own writes, lest it take those for somebody else's.
 */
export function followedQueries(view: StepView): Reading[] {
  const around = [view.entry, ...openersOf(view.open.run, view.entry)];
  if (!around.some((entry) => mayAskAfter(view, entry))) return [];

  return around
    .flatMap(({ frame }) => view.entriesAt(view.situation.index.inFrame(frame)))
    .filter(stands)
    .flatMap((entry) => {
      const found = view.dataOf(entry);
      const own = found.query ? figureReadings(found.queriedAt ?? entry.stepIndex, found.query, found) : [];

      return [...own, ...(found.basis ?? []).filter(({ from }) => from !== undefined)];
    });
}
