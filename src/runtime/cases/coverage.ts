import { ASIDES, asideOf, isAside } from '../../definition/asides.ts';
import { type Edge, edgesOf } from '../../definition/graph.ts';
import type { Step, Workflow } from '../../definition/workflow.ts';
import { type EntryContext, stepOf } from '../../machine/run.ts';
import type { OpenRun } from '../../runs/open-run.ts';

/** A plain way on counts as taken with its step. */
function isTaken(step: Step, { kind, answer }: Edge, context: EntryContext): boolean {
  const { option, declined, overdue, error, isUnmet } = context;
  const isRefused = isUnmet === true && asideOf(step, 'refusal') !== undefined;

  return {
    next: true,
    branch: true,
    option: option === answer,
    decline: declined === true,
    overdue: overdue === true,
    error: error !== undefined && !isRefused,
    refusal: isRefused,
  }[kind];
}

/** The steps that none of the runs came to, and the branches that none took from the others. Nothing, if none came to any. */
export function unreachedIn(workflow: Workflow, runs: OpenRun[]): string[] | undefined {
  const visits = new Map<Step, EntryContext[]>(workflow.steps.map((step) => [step, []]));
  for (const { plan, run } of runs) {
    for (const entry of run.history) visits.get(stepOf(plan, run, entry))?.push(entry.context);
  }

  if ([...visits.values()].every(({ length }) => length === 0)) return undefined;

  return [...visits].flatMap(([step, contexts]) => {
    if (contexts.length === 0) return `the step "${step.id}"`;

    return edgesOf(workflow, step)
      .filter((edge) => !contexts.some((context) => isTaken(step, edge, context)))
      .map(
        ({ kind, answer }) =>
          `${isAside(kind) ? ASIDES[kind].key : `the answer "${answer}"`} of "${step.id}"`,
      );
  });
}
