import { asideOf, withAside } from './asides.ts';
import { keysOf } from './step-contents.ts';
import type { Step, Workflow } from './workflow.ts';

function publicPartOf(step: Step): Step {
  const shown = keysOf(step).flatMap(([name, { isPublic }]) => (isPublic ? [name] : []));

  const part = Object.fromEntries(Object.entries(step).filter(([name]) => shown.includes(name))) as Step;

  return withAside(part, 'refusal', asideOf(step, 'refusal'));
}

/** The workflow for someone who may not edit it: enough to draw it, without the values that it writes or sends. */
export function outlineOf(workflow: Workflow): Workflow {
  return { ...workflow, steps: workflow.steps.map(publicPartOf) };
}
