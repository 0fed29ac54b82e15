import { randomBytes } from 'node:crypto';
import type { Author } from '../audit/log.ts';
import type { Parts } from '../core.ts';
import { childOf } from '../definition/graph.ts';
import type { Workflow } from '../definition/workflow.ts';
import { definitionOf, MAX_SUB_WORKFLOW_DEPTH } from '../definition/workflow.ts';
import { CountersignError } from '../errors.ts';
import { VERSION } from '../package.ts';
import type { Sql, Transaction } from '../store/sql.ts';
import {
  findVersion,
  insertVersion,
  listWorkflows,
  type StoredVersion,
  type StoredWorkflow,
  updateWorkflow,
} from '../store/workflows.ts';

export function newWebhookNonce(): string {
  return randomBytes(16).toString('base64url');
}

export function isPublishedAs(workflow: Workflow, version: StoredVersion | undefined): boolean {
  return JSON.stringify(version?.workflow) === JSON.stringify(definitionOf(workflow));
}

/**
 * A name that matches no published workflow gets no pin, and the checker reports that step. A file can take a name
 * that the editor has given out already, and the name then means the file.
 */
export async function pinsOf(sql: Sql, ownId: string, workflow: Workflow): Promise<StoredVersion['pins']> {
  const callers = workflow.steps.filter((step) => childOf(step) !== undefined);
  const others = callers.length > 0 ? await listWorkflows(sql) : [];

  return callers.flatMap((step) => {
    const named = others.filter(
      ({ id, name, version, archivedAt }) =>
        id !== ownId && name === childOf(step) && version !== null && archivedAt === null,
    );
    const child = named.find(({ file }) => file !== null) ?? named[0];

    return child?.version ? [{ stepId: step.id, workflowId: child.id, version: child.version }] : [];
  });
}

async function depthBelow(sql: Sql, pins: StoredVersion['pins']): Promise<number> {
  let deepest = 0;

  for (const pin of new Map(pins.map((each) => [each.workflowId, each])).values()) {
    const child = await findVersion(sql, pin.workflowId, pin.version);
    deepest = Math.max(deepest, 1 + (await depthBelow(sql, child?.pins ?? [])));
  }

  return deepest;
}

/** Adds a version and makes it the one that new runs get. The caller holds the `workflows` lock. */
export async function publishVersion(
  core: Parts<'activity' | 'now'>,
  transaction: Transaction,
  author: Author,
  stored: Pick<StoredWorkflow, 'id' | 'version'>,
  definition: Workflow,
): Promise<number> {
  const workflow = definitionOf(definition);
  const pins = await pinsOf(transaction, stored.id, workflow);
  if ((await depthBelow(transaction, pins)) > MAX_SUB_WORKFLOW_DEPTH) {
    throw new CountersignError('unprocessable', `Sub-workflows nest at most ${MAX_SUB_WORKFLOW_DEPTH} deep.`);
  }

  const version = (stored.version ?? 0) + 1;
  await insertVersion(transaction, {
    workflowId: stored.id,
    version,
    workflow,
    pins,
    writtenBy: VERSION,
    publishedBy: author.userId,
    createdAt: core.now(),
  });
  await updateWorkflow(transaction, stored.id, { name: workflow.name, version });
  await core.activity.write(transaction, author, {
    action: 'publishWorkflow',
    label: `published version ${version} of the workflow "${workflow.name}"`,
    collectionName: workflow.collection || undefined,
  });

  return version;
}
