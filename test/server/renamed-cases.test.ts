import { expect, test } from 'vitest';
import { insertTestCaseIfNew } from '../../src/store/test-cases.ts';
import { startServer } from '../support/server.ts';
import { createDraft } from '../web/editor-page.ts';

const asking = (id, field) => ({
  id,
  type: 'guideline',
  title: 'Ask',
  form: { [field]: { type: 'string' } },
});
const WALK = { name: 'Late', record: '1', script: [{ step: 'ask', values: { why: 'late' } }] };

async function drafted() {
  const server = await startServer();
  const draft = await createDraft(server, [asking('ask', 'why')]);

  return { server, ...draft, id: (await draft.stored()).id };
}

test('a case that was stored without its names follows a rename', async () => {
  const { server, id, store, release } = await drafted();
  await server.core.store.transaction((transaction) => insertTestCaseIfNew(transaction, id, WALK));
  await store([asking('look', 'reason')]);

  expect((await release()).status).toBe(200);
});

test("an assistant's case follows a rename", async () => {
  const { server, id, store, release } = await drafted();
  await release();
  const assistant = await server.admin.assistant({ scopes: ['mcp:read', 'mcp:draft'] });
  const { yaml } = await assistant.call('draftWorkflow', { workflowId: id });
  const { cases } = await assistant.call('draftWorkflow', {
    workflowId: id,
    yaml,
    tests: JSON.stringify(WALK),
  });
  await store([asking('look', 'reason')]);

  expect(cases).toEqual([{ name: 'Late', status: 'passed' }]);
  expect((await release()).status).toBe(200);
});

test.each([
  ['a step', [], 'The case expects: “ask” → “end”.'],
  ['a field', [{ ...asking('ask', 'why'), form: { sum: { type: 'number' } } }], /At “Ask”: .*why/],
  [
    'no answer',
    [asking('ask', 'why'), { id: 'b', type: 'guideline', title: 'Sign' }],
    'the case has no answer to that',
  ],
])('a case that is left with %s stops a publish in plain words', async (_, steps, words) => {
  const { server, cases, store, release } = await drafted();
  await server.admin.post(cases, WALK);
  await store(steps);
  const { status, text } = await release();

  expect(status).toBe(422);
  expect(text).toMatch(words);
  expect(text).not.toMatch(/script|Valid names|expected:/);
});
