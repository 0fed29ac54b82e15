import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { SYSTEM } from '../audit/log.ts';
import { formatProblem } from '../config/problems.ts';
import type { WorkflowFile } from '../config/project.ts';
import { inboxesOf } from '../config/settings.ts';
import type { Parts } from '../core.ts';
import { childOf } from '../definition/graph.ts';
import { AUTOMATED_TRIGGERS, DEFAULT_TRIGGERS, type Triggers } from '../definition/triggers/all.ts';
import type { Workflow } from '../definition/workflow.ts';
import { hasCode } from '../errors.ts';
import type { Transaction } from '../store/sql.ts';
import {
  findVersion,
  findWorkflow,
  insertWorkflow,
  listWorkflows,
  type StoredWorkflow,
  updateWorkflow,
} from '../store/workflows.ts';
import type { Faults } from './faulty-files.ts';
import { isPublishedAs, newWebhookNonce, pinsOf, publishVersion } from './publish.ts';
import { followRenamedFiles } from './renamed-files.ts';
import { saveTriggers } from './trigger-settings.ts';

type ReadFile = { file: string; workflow: Workflow };

/**
 * Publishes the files that have changed, or whose sub-workflows have. One that fails `check` leaves in place a version
 * that can run, and so do those that run it. The caller holds the `workflows` lock.
 */
export async function publishFiles(
  core: Parts<'settings' | 'activity' | 'log' | 'now'>,
  transaction: Transaction,
  files: WorkflowFile[],
  { problems, soundIds }: Faults,
): Promise<void> {
  const readable = files.flatMap(({ file, workflow }) => (workflow ? [{ file, workflow }] : []));
  const inUse = new Set<string>();
  const heldBack = new Set<string | undefined>();
  await followRenamedFiles(core, transaction, files);

  for (const each of childrenFirst(readable)) {
    const { file, workflow } = each;
    const stored = await findOrCreate(core, transaction, each);
    if (inUse.has(stored.id)) continue;

    const problem = problems.get(file);
    const child = workflow.steps.map(childOf).find((name) => heldBack.has(name));
    const isFaulty = problem !== undefined || child !== undefined;
    inUse.add(stored.id);
    if (!isFaulty || !soundIds.has(stored.id) || (await isUnchanged(transaction, stored, workflow))) {
      await publishFile(core, transaction, stored, each);
      continue;
    }

    heldBack.add(workflow.name);
    const why = problem ? formatProblem(problem) : `${file} runs "${child}", which was not published either.`;
    core.log.warn(`Not published, and version ${stored.version} stays: ${why}`);
  }

  const unreadable = files.filter((each) => !each.workflow).map((each) => each.file);
  for (const { id, file, name, archivedAt } of await listWorkflows(transaction)) {
    if (file === null || archivedAt !== null || inUse.has(id) || unreadable.includes(file)) continue;

    await updateWorkflow(transaction, id, { archivedAt: core.now() });
    const label = `archived the workflow "${name}", whose file is gone`;
    await core.activity.write(transaction, SYSTEM, { action: 'archiveWorkflow', label });
  }
}

/** Such a file replaces nothing, whatever `check` says of it today. */
async function isUnchanged(
  sql: Transaction,
  { id, version, fileTriggers }: StoredWorkflow,
  workflow: Workflow,
): Promise<boolean> {
  const hasSameTriggers = Object.keys(changedKeys(fileTriggers, workflow.triggers ?? {})).length === 0;

  return hasSameTriggers && isPublishedAs(workflow, await findVersion(sql, id, version ?? 0));
}

function childrenFirst(files: ReadFile[]): ReadFile[] {
  const seen = new Set<ReadFile>();

  function visit(file: ReadFile | undefined): ReadFile[] {
    if (!file || seen.has(file)) return [];
    seen.add(file);

    const children = file.workflow.steps.flatMap((step) =>
      visit(files.find(({ workflow }) => workflow.name === childOf(step))),
    );

    return [...children, file];
  }

  return files.flatMap(visit);
}

async function findOrCreate(
  core: Parts<'now'>,
  transaction: Transaction,
  { file, workflow }: ReadFile,
): Promise<StoredWorkflow> {
  const ofThisFile = (await listWorkflows(transaction)).filter((stored) => stored.file === file);
  const sameFile = ofThisFile.find(({ archivedAt }) => archivedAt === null) ?? ofThisFile[0];
  const id = workflow.id?.toLowerCase() ?? sameFile?.id ?? randomUUID();
  const known = await findWorkflow(transaction, id);
  if (known) return known;

  await insertWorkflow(transaction, {
    id,
    name: workflow.name,
    webhookNonce: newWebhookNonce(),
    createdAt: core.now(),
  });

  return findOrCreate(core, transaction, { file, workflow: { ...workflow, id } });
}

async function publishFile(
  core: Parts<'settings' | 'activity' | 'log' | 'now'>,
  transaction: Transaction,
  stored: StoredWorkflow,
  { file, workflow }: ReadFile,
) {
  const current =
    stored.version === null ? undefined : await findVersion(transaction, stored.id, stored.version);
  const pins = await pinsOf(transaction, stored.id, workflow);
  // A sub-workflow whose file is gone stays pinned.
  const hasNewChild = pins.some((pin) => !current?.pins.some((each) => isDeepStrictEqual(each, pin)));

  try {
    if (!isPublishedAs(workflow, current) || hasNewChild)
      await publishVersion(core, transaction, SYSTEM, stored, workflow);
  } catch (error) {
    if (!hasCode(error, 'unprocessable')) throw error;
    core.log.warn({ file }, `The workflow was not published. ${error.message}`);
  }

  const fileTriggers = applicableTriggers(core, stored, workflow.triggers ?? {});
  await saveTriggers(core, transaction, SYSTEM, stored, changedKeys(stored.fileTriggers, fileTriggers));
  await updateWorkflow(transaction, stored.id, { file, fileTriggers, archivedAt: null });
}

/** Without an inbox, a file switches no automated trigger on; it does once it names one. */
function applicableTriggers(core: Parts<'settings'>, stored: StoredWorkflow, triggers: Triggers): Triggers {
  const { fallbackInbox } = { ...stored.triggers, ...changedKeys(stored.fileTriggers, triggers) };
  if (fallbackInbox && inboxesOf(core.settings).includes(fallbackInbox)) return triggers;

  const held = AUTOMATED_TRIGGERS.map((type) => [type, triggers[type] && stored.fileTriggers[type]]);

  return { ...triggers, ...Object.fromEntries(held) };
}

function changedKeys(before: Triggers, after: Triggers): Triggers {
  const changed = (Object.keys(DEFAULT_TRIGGERS) as (keyof Triggers)[]).filter(
    (key) => !isDeepStrictEqual(before[key], after[key]),
  );

  return Object.fromEntries(changed.map((key) => [key, after[key] ?? DEFAULT_TRIGGERS[key]]));
}
