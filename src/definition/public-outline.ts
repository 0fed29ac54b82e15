import { keysOf } from './step-contents.ts';
import type { Step, Workflow } from './workflow.ts';

function publicPartOf(step: Step): Step {
  const shown = keysOf(step).flatMap(([name, { isPublic }]) => (isPublic ? [name] : []));

  return Object.fromEntries(Object.entries(step).filter(([name]) => shown.includes(name))) as Step;
}

/** The workflow for someone who may not edit it: enough to draw it, without the values that it writes or sends. */
export function outlineOf(workflow: Workflow): Workflow {
  return { ...workflow, steps: workflow.steps.map(publicPartOf) };
}
