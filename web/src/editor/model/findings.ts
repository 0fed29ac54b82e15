import { type CheckContext, type Finding, reviewWorkflow } from '../../../../src/definition/check.ts';
import { barsPublishing } from '../../../../src/definition/document/problem.ts';
import { type Workflow, workflowSchema } from '../../../../src/definition/workflow.ts';
import { findStep } from './edits.ts';
import { inPlainWords, issueInWords } from './plain-words.ts';

/** What publishing would refuse, and warnings. A value that is still missing hides the checker's findings on that same step. */
export function findingsOf(workflow: Workflow, context: CheckContext): Finding[] {
  const issues = workflowSchema.safeParse(workflow).error?.issues ?? [];
  const unfinished = issues.map((issue): Finding => {
    const step = issue.path[0] === 'steps' ? workflow.steps[Number(issue.path[1])] : undefined;

    return { path: issue.path as Finding['path'], stepId: step?.id, message: issueInWords(issue, step) };
  });
  const checked = reviewWorkflow(workflow, context)
    .filter(({ stepId }) => unfinished.every((each) => each.stepId !== stepId))
    .map((finding) => ({
      ...inPlainWords(finding, findStep(workflow, finding.stepId)),
      severity: barsPublishing(finding) ? undefined : finding.severity,
    }));

  return [...unfinished, ...checked];
}
