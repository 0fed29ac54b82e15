import { authorOf } from '../../audit/log.ts';
import { MAX_SAVED_CASES } from '../../definition/test-case.ts';
import { CountersignError } from '../../errors.ts';
import { assertMayRelease, readEdited } from '../../publishing/drafts.ts';
import { runSavedCase } from '../../runtime/cases/saved-cases.ts';
import { deleteTestCase, insertTestCaseIfNew, listTestCases } from '../../store/test-cases.ts';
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
      [...failed, 'Mend the workflow, or delete a case that no longer applies under "Try it".'].join('\n'),
    );
}

export const testCaseHandlers: Handlers<keyof typeof declared> = {
  async listTestCases({ core }, { id }) {
    await readEdited(core.store, id);

    return { items: await listTestCases(core.store, id), nextCursor: null };
  },

  saveTestCase: ({ core, actor }, { id, ...testCase }) =>
    core.store.transaction(async (transaction) => {
      const edited = await readEdited(transaction, id);
      if ((await listTestCases(transaction, id)).length >= MAX_SAVED_CASES)
        throw new CountersignError('too_large', `A workflow has at most ${MAX_SAVED_CASES} saved cases.`);
      if (!(await insertTestCaseIfNew(transaction, id, testCase)))
        throw new CountersignError('conflict', 'A case has this name already.');

      const label = `saved the test case "${testCase.name}" of the workflow "${edited.name}"`;
      await core.activity.write(transaction, authorOf(actor), { action: 'saveTestCase', label });

      return {};
    }),

  deleteTestCase: ({ core, actor }, { id, name }) =>
    core.store.transaction(async (transaction) => {
      const edited = await readEdited(transaction, id);
      assertMayRelease(actor, edited);
      if (!(await deleteTestCase(transaction, id, name)))
        throw new CountersignError('not_found', 'There is no such case.');

      const label = `deleted the test case "${name}" of the workflow "${edited.name}"`;
      await core.activity.write(transaction, authorOf(actor), { action: 'deleteTestCase', label });

      return {};
    }),
};
