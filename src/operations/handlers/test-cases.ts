import { sightsOfRole } from '../../access/sight.ts';
import { authorOf } from '../../audit/log.ts';
import { inNamesOf, writtenFor } from '../../definition/renames/in-cases.ts';
import type { SavedCase } from '../../definition/test-case.ts';
import type { Workflow } from '../../definition/workflow.ts';
import { CountersignError, hasCode } from '../../errors.ts';
import type { Plan } from '../../machine/run.ts';
import { assertMayRelease, readEdited } from '../../publishing/drafts.ts';
import { assertCasesFit } from '../../publishing/saved-cases.ts';
import { failureInWords } from '../../runtime/cases/failure-in-words.ts';
import { recordCase } from '../../runtime/cases/record-case.ts';
import { mayRunCases, runSavedCase } from '../../runtime/cases/saved-cases.ts';
import {
  deleteTestCase,
  insertTestCaseIfNew,
  listTestCases,
  replaceTestCase,
} from '../../store/test-cases.ts';
import { mayReadAll, readsWhole } from '../../tasks/readable.ts';
import type * as declared from '../declared/test-cases.ts';
import type { Handlers, Request } from '../handler.ts';
import { planOfDraft } from './editor-preview.ts';

/** Under the role of whoever publishes, on the records as they are now. */
export async function assertCasesPass({ core, actor }: Request, id: string): Promise<void> {
  const cases = await listTestCases(core.store, id);
  if (cases.length === 0) return;

  const plan = await planOfDraft(core, (await readEdited(core.store, id)).definition);
  const failed: string[] = [];

  for (const testCase of cases) {
    const { status, name, message } = await runSavedCase(core, actor, plan, testCase);
    if (status !== 'passed') failed.push(`The test case "${name}" fails. ${message}`);
  }
  if (failed.length > 0)
    throw new CountersignError(
      'unprocessable',
      [
        ...failed,
        'Mend the workflow or, if this is meant, open the case under "Try it" and record it again.',
      ].join('\n'),
    );
}

async function planFor({ core }: Request, id: string, definition?: Workflow): Promise<Plan> {
  const edited = await readEdited(core.store, id);

  return planOfDraft(core, definition ?? edited.definition);
}

async function openCase({ core }: Request, id: string, name: string): Promise<SavedCase> {
  const { definition } = await readEdited(core.store, id);
  const found = (await listTestCases(core.store, id)).find((each) => each.name === name);
  if (found) return writtenFor(definition, found);

  throw new CountersignError('not_found', 'There is no such case. Someone may have deleted it.');
}

/** A case holds no masked value. It can hold rows, and what came of fields, that some role is kept from. */
async function mayRead({ core, actor: { user } }: Request, { given = {} }: SavedCase): Promise<boolean> {
  const isOpen = readsWhole(core, user);
  const rows = Object.entries(given).flatMap(([collection, byId]) =>
    isOpen(collection) ? [] : Object.keys(byId).map((id) => ({ collection, id })),
  );

  return !sightsOfRole(core.settings, user.role).hiddenFields && mayReadAll(core, user, rows);
}

/** What the caller expects goes first. A case that does not pass yet is kept as it is, for the workflow to catch up. */
async function recordedIfItFits(
  request: Request,
  id: string,
  walk: SavedCase,
  definition?: Workflow,
): Promise<SavedCase> {
  const { core, actor } = request;
  const workflow = definition ?? (await readEdited(core.store, id)).definition;
  const plan = await planFor(request, id, workflow).catch((error: unknown) =>
    hasCode(error, 'unprocessable') ? undefined : Promise.reject(error),
  );
  if (!plan || !mayRunCases(core, actor, plan)) return writtenFor(workflow, walk);

  const { recorded, failures } = await recordCase(core, actor, plan, walk);

  return recorded && failures.length === 0
    ? { ...recorded, expect: { ...recorded.expect, ...walk.expect } }
    : writtenFor(workflow, walk);
}

export const testCaseHandlers: Handlers<keyof typeof declared> = {
  async listTestCases({ core }, { id }) {
    await readEdited(core.store, id);

    return { items: await listTestCases(core.store, id), nextCursor: null };
  },

  async saveTestCase(request, { id, definition, ...walk }) {
    const { core, actor } = request;
    const testCase = await recordedIfItFits(request, id, walk, definition);

    return core.store.transaction(async (transaction) => {
      const edited = await readEdited(transaction, id);
      if (!(await insertTestCaseIfNew(transaction, id, testCase)))
        throw new CountersignError('conflict', 'A case has this name already.');
      await assertCasesFit(transaction, id);

      const label = `saved the test case "${testCase.name}" of the workflow "${edited.name}"`;
      await core.activity.write(transaction, authorOf(actor), { action: 'saveTestCase', label });

      return {};
    });
  },

  async compareTestCase(request, { id, name, definition }) {
    const kept = await openCase(request, id, name);
    const plan = await planFor(request, id, definition);
    const { lists, names: _names, ...shown } = inNamesOf(plan.workflow, kept);
    const { message } = await runSavedCase(request.core, request.actor, plan, { ...shown, lists });

    return {
      testCase: (await mayRead(request, shown)) ? JSON.parse(JSON.stringify(shown)) : undefined,
      failure: message,
    };
  },

  async recordTestCaseAgain(request, { id, name, definition }) {
    const { core, actor } = request;
    const plan = await planFor(request, id, definition);
    const { recorded, misfit } = await recordCase(
      core,
      actor,
      plan,
      inNamesOf(plan.workflow, await openCase(request, id, name)),
    );
    if (!recorded)
      throw new CountersignError(
        'unprocessable',
        `Its answers no longer fit, so walk the workflow anew. ${misfit && failureInWords(misfit, plan.workflow, true)}`,
      );

    return core.store.transaction(async (transaction) => {
      const edited = await readEdited(transaction, id);
      const label = `recorded the test case "${name}" of the workflow "${edited.name}" again`;
      assertMayRelease(actor, edited);
      await replaceTestCase(transaction, id, recorded);
      await core.activity.write(transaction, authorOf(actor), { action: 'recordTestCaseAgain', label });

      return {};
    });
  },

  deleteTestCase: ({ core, actor }, { id, name }) =>
    core.store.transaction(async (transaction) => {
      const edited = await readEdited(transaction, id);
      assertMayRelease(actor, edited);
      if (!(await deleteTestCase(transaction, id, name)))
        throw new CountersignError('not_found', 'There is no such case. Someone may have deleted it.');

      const label = `deleted the test case "${name}" of the workflow "${edited.name}"`;
      await core.activity.write(transaction, authorOf(actor), { action: 'deleteTestCase', label });

      return {};
    }),
};
