import { isDeepStrictEqual } from 'node:util';
import type { WorkflowFile } from '../config/project.ts';
import type { Parts } from '../core.ts';
import type { Workflow } from '../definition/workflow.ts';
import type { Transaction } from '../store/sql.ts';
import { findVersion, listWorkflows, updateWorkflow } from '../store/workflows.ts';

/** The surest sign first. */
const SIGNS_OF_SAMENESS: ((one: Workflow, other: Workflow) => boolean)[] = [
  (one, other) => one.name === other.name,
  (one, other) => one.collection === other.collection && isDeepStrictEqual(one.steps, other.steps),
];

/** A workflow whose file is gone goes to a new file that holds it, and so keeps its id, webhook URL and triggers. */
export async function followRenamedFiles(
  { log }: Parts<'log'>,
  transaction: Transaction,
  files: WorkflowFile[],
): Promise<void> {
  const stored = await listWorkflows(transaction);
  const inUse = stored.filter(({ archivedAt }) => archivedAt === null);
  const unclaimed = new Set(
    files.filter(
      ({ file, workflow }) => workflow?.id === undefined && !inUse.some((each) => each.file === file),
    ),
  );
  const orphans = new Map<string, Workflow>();

  for (const { id, file, version } of inUse) {
    const hasFile = files.some((each) => each.file === file || each.workflow?.id?.toLowerCase() === id);
    const published =
      file !== null && version !== null && !hasFile && (await findVersion(transaction, id, version));
    if (published) orphans.set(id, published.workflow);
  }

  for (const isSame of SIGNS_OF_SAMENESS) {
    for (const [id, published] of orphans) {
      const heir = [...unclaimed].find(({ workflow }) => workflow && isSame(workflow, published));
      if (!heir) continue;

      await updateWorkflow(transaction, id, { file: heir.file });
      log.info(`The workflow "${published.name}" now comes from ${heir.file}, and keeps its id.`);
      orphans.delete(id);
      unclaimed.delete(heir);
    }
  }
}
