import { nextStepId, titleOf } from '../../../../src/definition/graph.ts';
import type { Values } from '../../../../src/definition/value.ts';
import type { Step, Workflow } from '../../../../src/definition/workflow.ts';

export interface Difference {
  key: string;
  title: string;
  kind: 'Added' | 'Removed' | 'Changed';
  before: Values;
  after: Values;
}

function compare(key: string, title: string, before?: Values, after?: Values): Difference[] {
  const changed = Object.keys({ ...before, ...after }).filter(
    (name) => JSON.stringify(before?.[name]) !== JSON.stringify(after?.[name]),
  );
  const pick = (values?: Values): Values =>
    Object.fromEntries(changed.map((name) => [name, values?.[name] ?? null]));
  const kind = before ? (after ? 'Changed' : 'Removed') : 'Added';

  return changed.length > 0 ? [{ key, title, kind, before: pick(before), after: pick(after) }] : [];
}

function headerOf({ steps, ...header }: Workflow): Values {
  return { ...header, firstStep: steps[0]?.id } as Values;
}

/** With "the step below" spelled out, so that a change of order shows wherever it changes the path. */
function valuesOf(workflow: Workflow, id: string): Values | undefined {
  const step = workflow.steps.find((each) => each.id === id);
  if (!step) return undefined;

  const isRouted = step.type === 'condition' && step.options.every(({ next }) => next !== undefined);

  return { ...step, next: isRouted ? undefined : nextStepId(workflow, step) } as Values;
}

export function differencesBetween(before: Workflow, after: Workflow): Difference[] {
  const steps = new Map<string, Step>([...before.steps, ...after.steps].map((step) => [step.id, step]));

  return [
    ...compare('workflow', 'Workflow settings', headerOf(before), headerOf(after)),
    ...[...steps].flatMap(([id, step]) =>
      compare(`step ${id}`, titleOf(step), valuesOf(before, id), valuesOf(after, id)),
    ),
  ];
}
