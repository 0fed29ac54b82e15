import type { Finding } from '../definition/check.ts';
import { childOf } from '../definition/graph.ts';
import { MAX_SUB_WORKFLOW_DEPTH, type Workflow } from '../definition/workflow.ts';
import type { WorkflowFile } from './project.ts';

/** The later of two files that share a name or an id gets the finding. */
export function checkIdentity(workflow: Workflow, earlier: WorkflowFile[]): Finding[] {
  const sameName = earlier.find((other) => other.workflow?.name === workflow.name);
  const sameId = earlier.find(
    (other) => workflow.id && other.workflow?.id?.toLowerCase() === workflow.id.toLowerCase(),
  );
  const findings: Finding[] = [];

  if (sameName) {
    findings.push({
      path: ['name'],
      message: `${sameName.file} is also named "${workflow.name}".`,
      suggestion: 'Give each workflow a name of its own.',
    });
  }
  if (sameId) {
    findings.push({
      path: ['id'],
      message: `${sameId.file} has the same id.`,
      suggestion: 'Remove "id" from the copy.',
    });
  }

  return findings;
}

function childrenOf(names: Set<string>, workflows: Workflow[]): Set<string> {
  const steps = workflows.filter(({ name }) => names.has(name)).flatMap((workflow) => workflow.steps);

  return new Set(steps.flatMap((step) => childOf(step) ?? []));
}

function nestingComplaint(parent: string, child: string, workflows: Workflow[]): string | undefined {
  let level = new Set([child]);

  for (let depth = 1; depth <= MAX_SUB_WORKFLOW_DEPTH; depth += 1) {
    level = childrenOf(level, workflows);
    if (level.has(parent)) return `"${child}" leads back to "${parent}", so the two would run each other.`;
  }

  return level.size > 0
    ? `Sub-workflows nest more than ${MAX_SUB_WORKFLOW_DEPTH} deep from here.`
    : undefined;
}

export function checkNesting(workflow: Workflow, workflows: Workflow[]): Finding[] {
  return workflow.steps.flatMap((step, index) => {
    const child = childOf(step);
    if (child === undefined || child === workflow.name) return [];

    const message = nestingComplaint(workflow.name, child, workflows);
    const suggestion = 'Move the steps of one sub-workflow into its parent.';

    return message ? [{ path: ['steps', index, 'workflow'], stepId: step.id, message, suggestion }] : [];
  });
}
