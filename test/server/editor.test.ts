import { expect, test } from 'vitest';
import { pathOf, startServer } from '../support/server.ts';
import { ASK, flow, VISIT } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';

const DRAFTS = '/api/editor/workflows';
const END = { id: 'end', type: 'end' };

const definitionOf = (steps, rest = {}) => ({
  name: 'Check',
  collection: 'customers',
  steps: [...steps, END],
  ...rest,
});
const refusalOf = ({ status, body }) => [status, body.errors?.[0].detail];

async function withDraft(options = {}, launch = startServer) {
  const server = await launch(options);
  const editor = await server.person({ level: 'editor' });
  const { id } = (await editor.post(DRAFTS, { name: 'Check', collection: 'customers' })).body;
  const path = `${DRAFTS}/${id}`;
  const read = async () => (await editor.get(path)).body;
  const save = async (definition, revision?) =>
    editor.send('PUT', path, { definition, revision: revision ?? (await read()).revision });
  const publish = async (by = editor) => by.post(`${path}/publish`, { revision: (await read()).revision });
  const archive = (isArchived: boolean, by = editor) => by.send('PUT', `${path}/archived`, { isArchived });
  const start = (recordId = 1, by = server.admin) => by.post(`/api/workflows/${id}/runs`, { recordId });

  return { server, editor, id, path, read, save, publish, archive, start };
}

test("the context names the project's fields, and no hidden one", async () => {
  const { editor } = await withDraft();
  const { body, text } = await editor.get('/api/editor/context');

  expect(body).toMatchObject({
    inboxes: ['reviews', 'payments'],
    segments: { customers: ['unverified'] },
    hasReceipts: true,
    workflows: [],
  });
  expect(text).toContain('"risk"');
  expect(text).not.toContain('password_hash');
});

test('an unfinished draft is kept, but can be neither published nor started', async () => {
  const { read, save, publish, start } = await withDraft();
  const unfinished = definitionOf([{ id: 'hand', type: 'escalation', inbox: '' }]);

  expect((await save(unfinished)).status).toBe(200);
  expect((await publish()).status).toBe(422);
  expect((await save(definitionOf([{ id: 'odd', type: 'dance' }]))).status).toBe(400);
  expect((await read()).definition).toEqual(unfinished);

  await save(definitionOf([{ ...VISIT, set: { vists: 1 } }]));
  expect(refusalOf(await publish())).toEqual([422, expect.stringContaining('"vists"')]);
  expect((await start()).status).toBe(404);
});

onEachStore((launch) => {
  test('of two changes from one revision, the second is a conflict', async () => {
    const { editor, path, read, save } = await withDraft({}, launch);
    const { revision } = await read();
    const answers = await Promise.all([ASK, VISIT].map((step) => save(definitionOf([step]), revision)));

    expect(answers.map(({ status }) => status).toSorted()).toEqual([200, 409]);
    expect(await read()).toEqual(answers.find(({ status }) => status === 200).body);
    expect((await editor.post(`${path}/publish`, { revision })).status).toBe(409);
  });

  test('a run in flight keeps its version, and a restored one applies only once published', async () => {
    const { server, editor, path, read, save, publish } = await withDraft({}, launch);
    await save(definitionOf([ASK]));
    await publish();
    const inFlight = await server.run('Check', 1);

    await save(definitionOf([VISIT], { name: 'Count' }));
    expect((await read()).name).toBe('Check');
    expect((await publish()).body).toMatchObject({ name: 'Count', version: 2, hasUnpublishedChanges: false });
    expect(pathOf(await server.answer(inFlight))).toEqual(['ask', 'end']);

    const restore = async (version) =>
      editor.post(`${path}/restore`, { version, revision: (await read()).revision });
    expect((await restore(9)).status).toBe(404);
    expect((await restore(1)).body).toMatchObject({
      definition: definitionOf([ASK]),
      version: 2,
      hasUnpublishedChanges: true,
    });
    expect(pathOf(await server.run('Count', 2))).toEqual(['visit', 'end']);
    expect((await editor.get(`${path}/versions`)).body.items).toMatchObject(
      [2, 1].map((version) => ({ version, publishedBy: editor.user.email })),
    );
    expect((await server.activity()).map(({ label }) => label)).toEqual(
      expect.arrayContaining([
        'created the workflow "Check"',
        'saved a draft of the workflow "Check"',
        'published version 2 of the workflow "Count"',
        'restored version 1 into the draft of "Count"',
      ]),
    );
  });
});

test.each(['mcp', 'webhook'])(
  'with the %s trigger on, only a manager of workflows publishes or archives',
  async (trigger) => {
    const { server, id, read, save, publish, archive } = await withDraft();
    await save(definitionOf([ASK], { triggers: { [trigger]: true, fallbackInbox: 'reviews' } }));
    expect((await publish()).body).toMatchObject({ version: 1, isAutomated: false });

    await server.admin.patch(`/api/workflows/${id}/triggers`, { [trigger]: true, fallbackInbox: 'reviews' });
    expect((await save(definitionOf([VISIT]))).status).toBe(200);
    expect([(await publish()).status, (await archive(true)).status]).toEqual([403, 403]);
    expect(await read()).toMatchObject({ version: 1, isArchived: false });
    expect((await publish(await server.person({ level: 'process-owner' }))).body.version).toBe(2);
  },
);

test('teams, segments and archiving decide who can start it on what', async () => {
  const { server, editor, save, publish, archive, start } = await withDraft();
  await save(definitionOf([ASK], { teams: ['operations'], segments: ['unverified'] }));
  await publish();
  expect((await start(1, await server.person({ team: 'finance' }))).status).toBe(404);
  expect((await start(3)).status).not.toBe(202);
  const inFlight = await server.run('Check', 1);

  await archive(true);
  expect([(await start(2)).status, (await save(definitionOf([]))).status]).toEqual([404, 422]);
  expect((await editor.get(DRAFTS)).body.items).toMatchObject([{ name: 'Check', isArchived: true }]);
  expect((await server.answer(inFlight)).runState).toBe('finished');

  await archive(false);
  await server.restart();
  expect((await start(2)).status).toBe(202);
});

test("a file's workflow is read-only, and its copy starts with no automated trigger", async () => {
  const { server, editor } = await withDraft({ workflows: { visit: flow([VISIT]) } });
  const path = `${DRAFTS}/${await server.idOf('visit')}`;
  const { revision, definition } = (await editor.get(path)).body;

  for (const answer of [
    await server.admin.send('PUT', path, { revision, definition }),
    await server.admin.post(`${path}/publish`, { revision }),
    await server.admin.send('PUT', `${path}/archived`, { isArchived: true }),
  ]) {
    expect(refusalOf(answer)).toEqual([422, expect.stringContaining('visit.yaml')]);
  }
  expect((await editor.post(`${path}/duplicate`, { name: 'VISIT' })).status).toBe(422);
  expect((await editor.post(`${path}/duplicate`, { name: 'Copy' })).body).toMatchObject({
    file: null,
    version: null,
    isAutomated: false,
    definition: { name: 'Copy', steps: definition.steps },
  });
});

test("trying an unsaved definition writes nothing, and sees only what the person's role may", async () => {
  const { server, editor } = await withDraft();
  const local = await server.person({ level: 'editor', role: 'local', tags: { country: 'FR' } });
  const input = { definition: definitionOf([VISIT]), recordId: 1 };

  expect((await editor.post('/api/editor/preview', input)).body).toMatchObject({
    changes: [{ before: { visits: 0 }, after: { visits: 1 } }],
    stopsAt: null,
  });
  expect(server.customer(1).visits).toBe(0);
  expect((await local.post('/api/editor/preview', input)).status).toBe(
    (await editor.post('/api/editor/preview', { ...input, recordId: 99 })).status,
  );
  expect((await local.post('/api/editor/preview', { ...input, recordId: 2 })).status).toBe(200);
});

test.each([
  ['an unpublished', false],
  ['a published', true],
])("a file's sub-workflow is the file of that name, and not %s namesake", async (_, isPublished) => {
  const { server, publish } = await withDraft({ workflows: { child: flow([VISIT]) } });
  if (isPublished) await publish();

  server.writeWorkflow('child', { ...flow([VISIT]), name: 'Check' });
  server.writeWorkflow('parent', flow([{ id: 'call', type: 'sub-workflow', workflow: 'Check' }]));
  await server.restart();

  expect(pathOf(await server.run('parent', 1))).toContain('visit');
});
