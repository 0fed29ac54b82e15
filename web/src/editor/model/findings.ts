import { type CheckContext, type Finding, reviewWorkflow } from '../../../../src/definition/check.ts';
import { type Workflow, workflowSchema } from '../../../../src/definition/workflow.ts';

/** What publishing would refuse, and warnings. A value that is still missing hides the checker's findings on that same step. */
export function findingsOf(workflow: Workflow, context: CheckContext): Finding[] {
  const issues = workflowSchema.safeParse(workflow).error?.issues ?? [];
  const unfinished = issues.map(({ code, path, message }): Finding => {
    const key = path.findLast((part) => typeof part === 'string');

    return {
      path: path as Finding['path'],
      stepId: path[0] === 'steps' ? workflow.steps[Number(path[1])]?.id : undefined,
      message: code === 'too_small' && key !== 'type' ? `Fill in "${key}".` : `"${key}": ${message}.`,
    };
  });
  const checked = reviewWorkflow(workflow, context).filter(({ stepId }) =>
    unfinished.every((each) => each.stepId !== stepId),
  );

  return [...unfinished, ...checked];
}
