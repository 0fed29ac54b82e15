import { expect, test } from 'vitest';
import { EXAMPLE_TESTS, EXAMPLE_WORKFLOW } from '../../src/definition/guide/example.ts';
import { throughBothClients } from '../support/both-clients.ts';
import { startServer } from '../support/server.ts';
import { flow, SHOP_SETTINGS, SHOP_SQL, VISIT } from '../support/shop.ts';

const scopes = ['mcp:read', 'mcp:draft'];
const settings = {
  roles: { ...SHOP_SETTINGS.roles, manager: SHOP_SETTINGS.roles.admin },
  teams: { operations: { inboxes: ['reviews', 'finance'] } },
};
const EXAMPLE = { yaml: EXAMPLE_WORKFLOW, tests: EXAMPLE_TESTS };
const reading = (field) =>
  JSON.stringify({
    name: 'Read',
    collection: 'customers',
    steps: [{ id: 'end', type: 'end', output: `\${{ record.${field} }}` }],
  });

async function setUp(profile = {}, more = {}) {
  const server = await startServer({
    settings: { ...settings, ...more },
    workflows: { filed: flow([VISIT]) },
  });
  const editor = await server.person({ level: 'editor', ...profile });
  const assistant = await editor.assistant({ scopes, name: 'Sample Helper' });

  return { server, editor, assistant, draft: (input) => assistant.call('draftWorkflow', input) };
}

throughBothClients((connect) => {
  test('an assistant reads the guide, mends a draft from its problems, and a person publishes it', async () => {
    const { server, editor } = await setUp();
    const assistant = await connect(server, editor, { scopes });
    const draft = (input) => assistant.call('draftWorkflow', input);

    const { guide } = await draft({});
    expect(guide).toContain(EXAMPLE_WORKFLOW);
    expect(guide).toMatch(/- orders: id key, customer_id! Number, .*customer>customers/);
    expect(guide).not.toMatch(/password_hash|- email\(/);

    const faulty = await draft({
      ...EXAMPLE,
      yaml: EXAMPLE_WORKFLOW.replace('record.status', 'record.state'),
    });
    const { workflowId, url } = faulty;
    expect(faulty).toMatchObject({
      problems: [{ in: 'yaml', line: 11, suggestion: expect.stringContaining('status') }],
      cases: [],
    });

    const failing = await draft({ workflowId, yaml: EXAMPLE_WORKFLOW.replace('> 100', '> 500') });
    expect(failing.cases).toMatchObject([{ status: 'failed' }]);
    expect(await draft(EXAMPLE)).toMatchObject({ workflowId, problems: [], cases: [{ status: 'passed' }] });
    expect(server.customer(1)).toMatchObject({ status: 'pending', balance: 99.5 });
    expect(url).toBe(`${server.url}/workflows/editor/${workflowId}`);

    const path = `/api/editor/workflows/${workflowId}`;
    const { version, revision, draftedBy } = (await editor.get(path)).body;
    expect([version, typeof draftedBy]).toEqual([null, 'string']);
    expect((await editor.post(`${path}/publish`, { revision })).body).toMatchObject({
      version: 1,
      draftedBy: null,
    });
    expect((await draft({ workflowId })).yaml).toContain('name: Give credit');
  });
});

test("a draft never overwrites a person's edits, a colleague's draft, a file or a published case", async () => {
  const { server, editor, assistant, draft } = await setUp();
  const { workflowId } = await draft(EXAMPLE);
  const path = `/api/editor/workflows/${workflowId}`;
  const refusal = async (input, by = assistant) =>
    (await by.refusal('draftWorkflow', { ...EXAMPLE, ...input })).text;

  expect(await refusal({ workflowId }, await server.admin.assistant({ scopes }))).toContain(
    'unpublished edits',
  );

  const { revision, definition } = (await editor.get(path)).body;
  await editor.put(path, { revision, definition: { ...definition, description: 'Mine' } });
  expect(await refusal({ workflowId })).toContain('unpublished edits');
  expect(await refusal({})).toContain(`give the workflowId ${workflowId}`);
  expect(await refusal({ workflowId: await server.idOf('filed') })).toContain('Change that file');

  await editor.post(`${path}/publish`, { revision: revision + 1 });
  expect(await refusal({ workflowId })).toContain('only a person can delete');
  expect((await editor.get(path)).body).toMatchObject({
    definition: { description: 'Mine' },
    hasUnpublishedChanges: false,
  });
  const weakened = await draft({ workflowId, yaml: EXAMPLE_WORKFLOW.replace('> 100', '> 500'), tests: [] });
  expect(weakened.cases).toMatchObject([{ status: 'failed' }]);
});

test('what a draft cannot hold is said, with its line', async () => {
  const { draft } = await setUp();

  expect(await draft({ yaml: 'name: [' })).toMatchObject({
    problems: [{ in: 'yaml' }],
    next: expect.stringContaining('Nothing was saved'),
  });
  const { problems } = await draft({
    yaml: `triggers: {mcp: true}\n${EXAMPLE_WORKFLOW}`,
    tests: `${EXAMPLE_TESTS}\n  as: {role: admin}`,
  });
  expect(problems).toMatchObject([
    { in: 'yaml', line: 1, severity: 'warning' },
    { in: 'tests', line: 7, message: expect.stringContaining('Leave "as" out') },
  ]);
});

test("cases show nothing beyond the user's role and the assistant's masks", async () => {
  const collections = { customers: { hiddenFields: ['password_hash'], maskedFields: { name: {} } } };
  const { draft } = await setUp({ role: 'local', tags: { country: 'FR' } }, { collections });
  const tests = [
    { name: 'into scope', record: 1, given: { customers: { 1: { country: 'FR' } } }, expect: { output: 0 } },
    { name: 'out of scope', record: 2, expect: { records: { customers: { 1: { risk: 90 } } } } },
    {
      name: 'hidden',
      record: 2,
      expect: { records: { customers: { 2: { password_hash: 'hash-of-ben' } } } },
    },
    { name: 'masked', record: 2, expect: { records: { customers: { 2: { name: 'Ben Sample' } } } } },
    { name: 'whole row', record: 2, expect: { records: { customers: { 2: null } } } },
  ];

  const { cases } = await draft({ yaml: reading('risk'), tests });
  expect(cases.map(({ status }) => status)).toEqual(tests.map(() => 'failed'));
  expect(JSON.stringify(cases)).not.toMatch(/got:[^"]*(\\"[^"]*\\"[^"]*)*(90|hash-of|Sample)/);

  const guessing = await draft({
    yaml: reading('name'),
    tests: [{ name: 'guess', record: 2, expect: { output: 'Ben Sample' } }],
  });
  expect(guessing.cases).toMatchObject([{ status: 'not-run' }]);
});

test('mcp:draft is had only by asking, and only at a level that edits workflows', async () => {
  const { server, editor, assistant } = await setUp();
  const isListed = async ({ client }) =>
    (await client.listTools()).tools.some(({ name }) => name === 'draftWorkflow');
  const forUser = { userId: (await server.person()).user.id, kind: 'assistant', scopes };

  expect([await isListed(assistant), await isListed(await editor.assistant())]).toEqual([true, false]);
  expect(
    (await (await server.admin.withToken('api', { scopes })).post('/api/tokens', forUser)).text,
  ).toContain('edits workflows');

  await server.admin.patch(`/api/users/${editor.user.id}`, { level: 'user' });
  expect(await isListed(assistant)).toBe(false);
  expect((await assistant.refusal('draftWorkflow')).text).toContain('edits workflows');
});

test('the guide stays under 12 kB, also for 500 tables', async () => {
  const tables = Array.from(
    { length: 500 },
    (_, n) => `create table a_rather_long_name_${n} (id integer primary key);`,
  );
  const server = await startServer({ sql: SHOP_SQL + tables.join('') });
  const { content } = await (await server.admin.assistant({ scopes })).raw('draftWorkflow');

  expect(Buffer.byteLength(content[0].text)).toBeLessThan(12_000);
  expect(content[0].text).toMatch(/a_rather_long_name_0, .* more\. describeCollection/);
});
