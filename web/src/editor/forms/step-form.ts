import type { Outline } from '../../../../src/definition/checks/outline.ts';
import { titleOf } from '../../../../src/definition/graph.ts';
import type { Rename } from '../../../../src/definition/renames/mentions.ts';
import type { Step } from '../../../../src/definition/workflow.ts';
import type { Editing } from '../editing.ts';
import type { Option } from './inputs.tsx';

export interface StepForm<Kind extends Step = Step> extends Editing {
  step: Kind;
  /** With a rename among the step's results, expressions follow it. */
  patch(keys: Partial<Kind>, rename?: Rename): void;
}

/** Two steps with one title are told apart by their ids. */
export function stepOptions({ workflow }: Outline, steps = workflow.steps): Option[] {
  const uses = new Map<string, number>();
  for (const title of steps.map(titleOf)) uses.set(title, (uses.get(title) ?? 0) + 1);

  return steps.map((step) => ({
    value: step.id,
    label: uses.get(titleOf(step)) === 1 ? titleOf(step) : `${titleOf(step)} (${step.id})`,
  }));
}
