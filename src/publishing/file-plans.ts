import type { Project } from '../config/project.ts';
import { childOf } from '../definition/graph.ts';
import type { Plan } from '../machine/run.ts';
import { VERSION } from '../package.ts';

/** By name, the project's workflows as their files are, each sub-workflow included. */
export function plansOfFiles({ workflowFiles }: Project): Map<string, Plan> {
  const plans = new Map<string, Plan>();
  for (const workflow of workflowFiles.flatMap((file) => file.workflow ?? []))
    plans.set(workflow.name, {
      workflowId: workflow.name,
      version: 0,
      workflow,
      writtenBy: VERSION,
      children: new Map(),
    });

  for (const { workflow, children } of plans.values()) {
    for (const step of workflow.steps) {
      const child = plans.get(childOf(step) ?? '');
      if (child) children.set(step.id, child);
    }
  }

  return plans;
}
