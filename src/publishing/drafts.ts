import { randomUUID } from 'node:crypto';
import type { Actor } from '../access/actor.ts';
import { LEVELS_BY_POWER, may } from '../access/levels.ts';
import { authorOf } from '../audit/log.ts';
import type { Parts } from '../core.ts';
import { childOf } from '../definition/graph.ts';
import { writtenFor } from '../definition/renames/in-cases.ts';
import { AUTOMATED_TRIGGERS } from '../definition/triggers/all.ts';
import type { Workflow } from '../definition/workflow.ts';
import { definitionOf } from '../definition/workflow.ts';
import { CountersignError } from '../errors.ts';
import { type Draft, findDraft, noteDraftedBy, notePublishAsked, writeDraft } from '../store/drafts.ts';
import { lock } from '../store/migrate.ts';
import type { Sql, Transaction } from '../store/sql.ts';
import { keepDraftedCases, listTestCases, replaceTestCase } from '../store/test-cases.ts';
import {
  findWorkflow,
  insertWorkflow,
  listWorkflows,
  type StoredWorkflow,
  updateWorkflow,
} from '../store/workflows.ts';
import { accountsInSameHands, whyNotOwnWord } from '../tasks/own-word.ts';
import { draftContext, finishedWorkflow } from './draft-checks.ts';
import { newWebhookNonce, pinsOf, publishVersion } from './publish.ts';
import { changeWorkflow, unknownWorkflow } from './trigger-settings.ts';

export type Edited = StoredWorkflow & Draft;

interface Revision {
  id: string;
  revision: number;
}

interface Entry {
  action: string;
  label(name: string): string;
  /** More to save with the draft, or nothing of either. */
  alongside?(transaction: Transaction, id: string): Promise<void>;
}

export async function readEdited(sql: Sql, id: string): Promise<Edited> {
  const stored = await findWorkflow(sql, id);
  const draft = await findDraft(sql, id);
  if (!stored || !draft) throw unknownWorkflow();

  return { ...stored, ...draft };
}

export function isAutomated({ triggers }: StoredWorkflow): boolean {
  return AUTOMATED_TRIGGERS.some((type) => triggers[type]);
}

export function assertMayRelease({ user }: Actor, stored: StoredWorkflow): void {
  if (!isAutomated(stored) || may(user, 'manage-workflows')) return;

  const levels = LEVELS_BY_POWER['manage-workflows'].join(', ');
  throw new CountersignError(
    'forbidden',
    `This workflow has an automated trigger on, so this needs one of these levels: ${levels}.`,
  );
}

function assertNotFromFile({ file }: StoredWorkflow): void {
  if (file === null) return;

  throw new CountersignError(
    'unprocessable',
    `This workflow comes from ${file}. Change that file, or duplicate the workflow.`,
  );
}

async function isNameFree(sql: Sql, ownId: string, name: string): Promise<boolean> {
  const folded = (text: string): string => text.normalize().trim().toLowerCase();
  const others = (await listWorkflows(sql)).filter(
    ({ id, archivedAt }) => id !== ownId && archivedAt === null,
  );

  return others.every((other) => folded(other.name) !== folded(name));
}

async function assertNameFree(sql: Sql, ownId: string, name: string): Promise<void> {
  if (await isNameFree(sql, ownId, name)) return;

  throw new CountersignError('unprocessable', `Another workflow is called "${name}".`);
}

/** Whoever has made a token for a colleague may be the one who uses it. */
export function handsOf({ user, madeBy }: Actor): number[] {
  return madeBy === undefined ? [user.id] : [user.id, madeBy];
}

function changeDraft(
  core: Parts<'store'>,
  { id, revision }: Revision,
  change: (transaction: Transaction, edited: Edited) => Promise<void>,
): Promise<Edited> {
  return changeWorkflow(core, id, async (transaction) => {
    const edited = await readEdited(transaction, id);
    assertNotFromFile(edited);
    if (edited.archivedAt !== null)
      throw new CountersignError('unprocessable', 'This workflow is archived. Bring it back first.');
    if (edited.revision !== revision)
      throw new CountersignError('conflict', 'Someone else has changed this draft since you read it.');

    await change(transaction, edited);

    return readEdited(transaction, id);
  });
}

export function createDraft(
  core: Parts<'store' | 'activity' | 'now'>,
  actor: Actor,
  definition: Workflow,
  { action, label, alongside }: Entry,
): Promise<Edited> {
  const id = randomUUID();
  const { name } = definition;

  return core.store.transaction(async (transaction) => {
    await lock(transaction, 'workflows');
    await assertNameFree(transaction, id, name);
    await insertWorkflow(transaction, { id, name, webhookNonce: newWebhookNonce(), createdAt: core.now() });
    await writeDraft(transaction, id, definition, handsOf(actor));
    await alongside?.(transaction, id);
    await core.activity.write(transaction, authorOf(actor), { action, label: label(name) });

    return readEdited(transaction, id);
  });
}

/** So that each case can follow what the next draft renames. */
async function noteNamesInCases(transaction: Transaction, { id, definition }: Edited): Promise<void> {
  for (const testCase of await listTestCases(transaction, id)) {
    if (!testCase.names) await replaceTestCase(transaction, id, writtenFor(definition, testCase));
  }
}

export function replaceDraft(
  core: Parts<'store' | 'activity'>,
  actor: Actor,
  from: Revision,
  definition: Workflow,
  { action, label, alongside }: Entry,
): Promise<Edited> {
  return changeDraft(core, from, async (transaction, edited) => {
    const { id, name, version, peopleIds } = edited;
    await noteNamesInCases(transaction, edited);
    await writeDraft(transaction, id, definitionOf(definition), [...peopleIds, ...handsOf(actor)]);

    // Callers know a published workflow by its name, so that one is renamed only by publishing.
    if (version === null && definition.name !== '' && (await isNameFree(transaction, id, definition.name))) {
      await updateWorkflow(transaction, id, { name: definition.name });
    }
    await alongside?.(transaction, id);
    await core.activity.write(transaction, authorOf(actor), { action, label: label(name) });
  });
}

/** Somebody has worked on the draft, and the actor is another person, who manages workflows and has not. */
async function isSecondManager(sql: Sql, actor: Actor, { peopleIds }: Edited): Promise<boolean> {
  if (peopleIds.length === 0 || !may(actor.user, 'manage-workflows') || whyNotOwnWord(actor)) return false;

  const ownIds = await accountsInSameHands(sql, actor.user.id);

  return !peopleIds.some((id) => ownIds.has(id));
}

/** With `publishing.otherPerson`, it only notes the wish of anybody but a second manager. */
export function publishDraft(
  core: Parts<'settings' | 'store' | 'database' | 'actions' | 'activity' | 'now'>,
  actor: Actor,
  from: Revision,
): Promise<Edited> {
  return changeDraft(core, from, async (transaction, edited) => {
    const { otherPerson } = core.settings.publishing;
    if (!otherPerson) assertMayRelease(actor, edited);

    const workflow = finishedWorkflow(edited.definition, await draftContext(core, transaction));
    const callers = workflow.steps.filter((step) => childOf(step) !== undefined);
    if ((await pinsOf(transaction, edited.id, workflow)).length < callers.length) {
      throw new CountersignError(
        'unprocessable',
        'A workflow cannot run itself, under its former name either.',
      );
    }

    await assertNameFree(transaction, edited.id, workflow.name);
    if (otherPerson && !(await isSecondManager(transaction, actor, edited))) {
      const label = `asked a second manager to publish the workflow "${workflow.name}"`;
      await notePublishAsked(transaction, edited.id, actor.user.id, [...edited.peopleIds, ...handsOf(actor)]);
      await core.activity.write(transaction, authorOf(actor), { action: 'askToPublish', label });

      return;
    }

    await publishVersion(core, transaction, authorOf(actor), edited, workflow);
    await writeDraft(transaction, edited.id, null, []);
    await noteDraftedBy(transaction, edited.id, null);
    await keepDraftedCases(transaction, edited.id);
  });
}

/** The workflows in use whose published version has a step that runs this one. */
export async function callersOf(core: Parts<'store' | 'plans'>, id: string): Promise<StoredWorkflow[]> {
  const callers: StoredWorkflow[] = [];
  await readEdited(core.store, id);

  for (const stored of await listWorkflows(core.store)) {
    if (stored.version === null || stored.archivedAt !== null) continue;

    const { children } = await core.plans.of({ workflowId: stored.id, version: stored.version });
    if ([...children.values()].some(({ workflowId }) => workflowId === id)) callers.push(stored);
  }

  return callers;
}

export function setArchived(
  core: Parts<'store' | 'activity' | 'now'>,
  actor: Actor,
  id: string,
  isArchived: boolean,
): Promise<Edited> {
  return changeWorkflow(core, id, async (transaction, stored) => {
    assertNotFromFile(stored);
    assertMayRelease(actor, stored);
    if (!isArchived) await assertNameFree(transaction, id, stored.name);

    await updateWorkflow(transaction, id, { archivedAt: isArchived ? core.now() : null });
    await core.activity.write(transaction, authorOf(actor), {
      action: isArchived ? 'archiveWorkflow' : 'unarchiveWorkflow',
      label: `${isArchived ? 'archived' : 'brought back'} the workflow "${stored.name}"`,
    });

    return readEdited(transaction, id);
  });
}
