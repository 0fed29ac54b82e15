import { type Address, type Rename, renamedIn } from '../../../../src/definition/renames/mentions.ts';
import { namesIn } from '../../../../src/definition/renames/names.ts';
import { renamesBetween } from '../../../../src/definition/renames/pairs.ts';
import { mapContents } from '../../../../src/definition/step-contents.ts';
import type { StepOf, Workflow } from '../../../../src/definition/workflow.ts';
import { mapLinks, replaceStep } from './edits.ts';

/** Every expression follows the rename, if there is one, of something that lies under this address. */
export function following(workflow: Workflow, under: Address, rename: Rename | undefined): Workflow {
  if (!rename) return workflow;

  const whole = { ...rename, owner: [...under, ...rename.owner] };

  return { ...workflow, steps: workflow.steps.map((step) => renamedIn(step, whole)) };
}

/** Links, `on` and expressions follow the step to its new id. */
export function renameStep(workflow: Workflow, from: string, to: string): Workflow {
  const renamed = (id: string): string => (id === from ? to : id);
  const steps = workflow.steps.map((old) =>
    mapContents(mapLinks({ ...old, id: renamed(old.id) }, renamed), 'earlier-step', (id) =>
      renamed(String(id)),
    ),
  );

  return following({ ...workflow, steps }, ['steps'], { of: 'name', owner: [], from, to });
}

/** Whatever compares the decision's answer with the old wording follows it to the new one. */
export function renameAnswer(
  workflow: Workflow,
  step: StepOf<'condition'>,
  position: number,
  to: string,
): Workflow {
  const from = step.options[position]?.answer ?? '';
  const options = step.options.map((each, index) => (index === position ? { ...each, answer: to } : each));
  const reworded = replaceStep(workflow, step, { ...step, options });

  return following(reworded, ['steps', step.id], { of: 'choice', owner: ['answer'], from, to });
}

function followed(workflow: Workflow, rename: Rename): Workflow {
  const isOfStep = rename.owner.length === 1 && rename.owner[0] === 'steps';

  return isOfStep ? renameStep(workflow, rename.from, rename.to) : following(workflow, [], rename);
}

/** What seems to have been renamed in one place only, and the workflow once the other places have followed. */
export function leftBehind(before: Workflow, after: Workflow): { renames: Rename[]; mended: Workflow } {
  const textOf = ({ steps }: Workflow): string => JSON.stringify(steps);
  const renames: Rename[] = [];
  let mended = after;

  for (const rename of renamesBetween(namesIn(before), namesIn(after))) {
    const next = followed(mended, rename);
    if (textOf(next) === textOf(mended)) continue;

    renames.push(rename);
    mended = next;
  }

  return { renames, mended };
}
