import type { Actor } from '../access/actor.ts';
import type { Parts } from '../core.ts';
import { writtenFor } from '../definition/renames/in-cases.ts';
import type { SavedCase } from '../definition/test-case.ts';
import type { Workflow } from '../definition/workflow.ts';
import { CountersignError } from '../errors.ts';
import { noteDraftedBy } from '../store/drafts.ts';
import type { Sql, Transaction } from '../store/sql.ts';
import { deleteDraftedCases, insertTestCaseIfNew } from '../store/test-cases.ts';
import { listWorkflows } from '../store/workflows.ts';
import { createDraft, type Edited, handsOf, readEdited, replaceDraft } from './drafts.ts';
import { assertCasesFit } from './saved-cases.ts';

export interface Drafted {
  id?: string;
  definition: Workflow;
  /** Without them, the draft keeps those that it has. */
  cases?: SavedCase[];
}

/** Whether all that is unpublished in it is the work of this user's assistant. */
function isOwnWork(actor: Actor, { revision, draftedRevision, draftedBy, peopleIds }: Edited): boolean {
  return (
    draftedBy !== null && revision === draftedRevision && peopleIds.every((id) => handsOf(actor).includes(id))
  );
}

/** A call that is repeated after its answer was lost finds the draft that it made. */
async function findOwnByName(sql: Sql, actor: Actor, name: string): Promise<Edited | undefined> {
  const namesake = (await listWorkflows(sql)).find((each) => each.name === name && each.archivedAt === null);
  if (!namesake) return undefined;

  const edited = namesake.version === null && namesake.file === null && (await readEdited(sql, namesake.id));
  if (edited && isOwnWork(actor, edited)) return edited;

  throw new CountersignError(
    'conflict',
    `Another workflow is called "${name}". Choose another name or, to change that one, give the workflowId ${namesake.id}.`,
  );
}

async function replaceCases(transaction: Transaction, id: string, cases: SavedCase[]): Promise<void> {
  await deleteDraftedCases(transaction, id);
  for (const testCase of cases) {
    if (!(await insertTestCaseIfNew(transaction, id, testCase, true)))
      throw new CountersignError(
        'conflict',
        `The workflow has a case "${testCase.name}" already, which only a person can delete. Give yours another name.`,
      );
  }
  await assertCasesFit(transaction, id);
}

/** Never over what a person, or another person's assistant, has left unpublished. */
export async function saveAssistantsDraft(
  core: Parts<'store' | 'activity' | 'now'>,
  actor: Actor,
  { id, definition, cases }: Drafted,
): Promise<Edited> {
  const earlier = await (id ? readEdited(core.store, id) : findOwnByName(core.store, actor, definition.name));
  const entry = {
    action: 'draftWorkflow',
    label: (name: string): string => `drafted the workflow "${name}" via MCP`,
    async alongside(transaction: Transaction, savedId: string): Promise<void> {
      await noteDraftedBy(transaction, savedId, actor.client ?? 'an assistant');
      if (cases)
        await replaceCases(
          transaction,
          savedId,
          cases.map((each) => writtenFor(definition, each)),
        );
    },
  };
  if (!earlier) return createDraft(core, actor, definition, entry);
  if (earlier.hasUnpublishedChanges && !isOwnWork(actor, earlier))
    throw new CountersignError(
      'conflict',
      'A person has unpublished edits in this draft, so nothing was saved. Ask them to publish or discard those, or draft under another name with no workflowId.',
    );

  return replaceDraft(core, actor, earlier, definition, entry);
}
