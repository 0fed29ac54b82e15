import { checkContextOf } from '../config/check.ts';
import type { Parts } from '../core.ts';
import { type CheckContext, reviewWorkflow } from '../definition/check.ts';
import { barsPublishing } from '../definition/document/problem.ts';
import { validate } from '../definition/document/schema-findings.ts';
import { type Workflow, workflowSchema } from '../definition/workflow.ts';
import { CountersignError } from '../errors.ts';
import type { Sql } from '../store/sql.ts';
import { findVersion, listWorkflows } from '../store/workflows.ts';

const MAX_PROBLEMS_NAMED = 5;

export async function draftContext(
  core: Parts<'settings' | 'database' | 'actions'>,
  sql: Sql,
): Promise<CheckContext> {
  const callable: Workflow[] = [];

  for (const { id, version, archivedAt } of await listWorkflows(sql)) {
    const published = version !== null && archivedAt === null && (await findVersion(sql, id, version));
    if (published) callable.push(published.workflow);
  }

  return checkContextOf(core.settings, core.database.catalog(), core.actions, callable);
}

/** The draft as a file would give it, with defaults filled in. Throws while the checker finds a problem. */
export function finishedWorkflow(draft: Workflow, context: CheckContext): Workflow {
  const { value, findings } = validate(workflowSchema, draft);
  const problems = value ? reviewWorkflow(value, context).filter(barsPublishing) : findings;
  if (value && problems.length === 0) return value;

  const named = problems
    .slice(0, MAX_PROBLEMS_NAMED)
    .map(({ stepId, message }) => (stepId === undefined ? message : `Step "${stepId}": ${message}`));

  throw new CountersignError('unprocessable', `The workflow has problems. ${named.join(' ')}`);
}
