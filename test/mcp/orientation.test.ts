import { expect, test } from 'vitest';
import { throughBothClients } from '../support/both-clients.ts';
import { startServer } from '../support/server.ts';
import { ASK, flow, SHOP_SETTINGS, VISIT } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';

const REFUND = {
  id: 'refund',
  type: 'change',
  title: 'Refund',
  prompt: 'secret prompt',
  approval: { inbox: 'payments', roles: ['admin'], count: 2 },
  writes: [{ create: 'orders', set: { customer_id: 1, total: 4242, status: 'secret status' } }],
};
const RISK = {
  id: 'risk',
  type: 'condition',
  mode: 'auto',
  options: [
    { answer: 'High', when: 'record.risk > 4242', next: 'refund' },
    { answer: 'Low', next: 'end' },
  ],
};
const workflows = {
  visit: flow([VISIT, { id: 'end', type: 'end', output: { name: '${{ record.name }}' } }], {
    segments: ['unverified'],
  }),
  ask: flow([{ ...ASK, due: '1h' }]),
  refund: flow([RISK, REFUND]),
};
const local = { role: 'local', tags: { country: 'FR' } };

throughBothClients((connect) => {
  test('getOverview and describeCollection say what this role may do', async () => {
    const server = await startServer({ workflows });
    const assistant = await connect(server, await server.person(local));
    await server.run('ask', 2);

    expect(await assistant.call('getOverview')).toEqual({
      user: expect.objectContaining({ role: 'local', team: 'operations' }),
      inboxes: [
        { name: 'reviews', count: 0, hasMore: false },
        { name: 'team:operations', count: 1, hasMore: false },
      ],
      collections: [{ name: 'customers', can: ['read'], segments: ['unverified'] }],
      now: expect.any(String),
    });

    expect((await assistant.call('listTasks')).tasks).toMatchObject([{ recordLabel: 'Ben Sample' }]);

    const { content, structuredContent } = await assistant.raw('describeCollection', {
      collectionName: 'customers',
    });
    expect(structuredContent).toMatchObject({ can: ['read'], segments: ['unverified'] });
    expect(
      structuredContent.fields.every(
        ({ isReadOnly, operators }) => isReadOnly && operators.includes('Equal'),
      ),
    ).toBe(true);
    expect(content[0].text.match(/NotIContains/g)).toHaveLength(1);

    const { fields } = await (await connect(server, server.admin)).call('describeCollection', {
      collectionName: 'customers',
    });
    expect(fields.find(({ name }) => name === 'note').isReadOnly).toBe(false);
  });

  test('aggregate totals and ranks within the scope and the segment, and is logged', async () => {
    const server = await startServer();
    const [admin, french] = [
      await connect(server, server.admin),
      await connect(server, await server.person(local)),
    ];
    const balance = { collectionName: 'customers', measures: [{ operation: 'sum', field: 'balance' }] };

    expect(await french.call('aggregate', balance)).toEqual({ rows: [{ group: [], values: ['1005.00'] }] });
    expect((await french.call('aggregate', { ...balance, segment: 'unverified' })).rows[0].values).toEqual([
      '1000.00',
    ]);
    expect(
      await admin.call('aggregate', {
        collectionName: 'orders',
        measures: [{ operation: 'sum', field: 'total' }, { operation: 'count' }],
        groupBy: [{ field: 'customer:name' }],
        sort: { by: 'value', ascending: 'false' },
        limit: 1,
      }),
    ).toEqual({ rows: [{ group: ['Ana Sample'], values: ['1520.00', 2] }], hasMore: true });
    expect(
      (
        await admin.call('list', {
          collectionName: 'customers',
          filters: { field: 'orders', operator: 'HasNone' },
        })
      ).recordIds,
    ).toEqual(['3']);

    const hidden = await admin.refusal('aggregate', { ...balance, groupBy: [{ field: 'password_hash' }] });
    expect(hidden.text).toContain('has no field');
    expect((await french.refusal('aggregate', { ...balance, collectionName: 'orders' })).code).toBe(
      'forbidden',
    );
    expect((await server.activity()).filter(({ action }) => action === 'aggregate')).toHaveLength(5);
  });

  test('describeWorkflow gives the steps, the branches and who is needed, and no configured value', async () => {
    const server = await startServer({ workflows });
    const outline = await (await connect(server, server.admin)).call('describeWorkflow', {
      workflowId: await server.idOf('refund'),
    });

    expect(outline.steps).toMatchObject([
      {
        id: 'risk',
        branches: [
          { answer: 'High', to: 'refund' },
          { answer: 'Low', to: 'end' },
        ],
      },
      { title: 'Refund', effect: 'changes records', needs: expect.stringMatching(/"payments".*admin: 2/) },
      { id: 'end', branches: [] },
    ]);
    expect(outline.steps.at(-1).needs).toBeUndefined();
    expect(JSON.stringify({ ...outline, workflowId: '' })).not.toMatch(/secret|4242/);
  });

  test('describeWorkflow says when an automatic action needs approval for this role', async () => {
    const actions = { Ping: { can: ['trigger'], requireApproval: true } };
    const server = await startServer({
      workflows: { ping: flow([{ id: 'ping', type: 'trigger-action', mode: 'auto', action: 'Ping' }]) },
      files: { 'actions.mjs': "export default [{ name: 'Ping', collection: 'customers', run() {} }];" },
      settings: { roles: { ...SHOP_SETTINGS.roles, support: { ...SHOP_SETTINGS.roles.support, actions } } },
    });
    const workflowId = await server.idOf('ping');
    const needsFor = async (person) =>
      (await (await connect(server, person)).call('describeWorkflow', { workflowId })).steps[0].needs;

    expect(await needsFor(await server.person())).toBe('Someone who may approve the action.');
    expect(await needsFor(server.admin)).toBeUndefined();
  });

  test('listWorkflows says whether each can start, and why a list is empty', async () => {
    const server = await startServer({ workflows });
    const person = await server.person();
    const assistant = await connect(server, person);
    await server.run('ask', 3);

    expect(await assistant.call('listWorkflows', { collectionName: 'customers', recordId: 3 })).toMatchObject(
      [
        { name: 'ask', canStart: false, whyNot: expect.stringContaining('already active') },
        {
          name: 'refund',
          canStart: true,
          warning: expect.stringContaining('may not create records of "orders"'),
        },
        { name: 'visit', canStart: false, whyNot: expect.stringMatching(/\(unverified\)\. Choose a record/) },
      ],
    );
    expect((await assistant.refusal('listWorkflows', { collectionName: 'custmers' })).text).toContain(
      'customers',
    );
    expect((await assistant.refusal('listWorkflows', { recordId: 3 })).text).toContain(
      'needs collectionName',
    );
    expect(
      (await assistant.raw('listWorkflows', { collectionName: 'orders' })).content.map(({ text }) => text),
    ).toEqual(['[]', expect.stringContaining('MCP trigger is on')]);

    const reader = await connect(server, person, { scopes: ['mcp:read'] });
    expect((await reader.call('listWorkflows')).map(({ canStart }) => canStart)).toEqual([
      false,
      false,
      false,
    ]);
  });

  test('a waiting trigger adds the summary, and listRecordChanges tells who changed what', async () => {
    const server = await startServer({ workflows });
    const person = await server.person();
    const assistant = await connect(server, person);
    const start = { workflowId: await server.idOf('visit'), recordId: 1, waitSeconds: 20 };
    const { content, structuredContent } = await assistant.raw('triggerWorkflow', start);

    expect(content[0].text).toBe('{"runId":"1","runState":"finished"}');
    expect(JSON.parse(content[1].text).summary).toEqual(structuredContent.summary);
    expect(structuredContent.summary.output).toEqual({ name: 'Ana Sample' });
    expect(
      (await (await connect(server, person, { scopes: ['mcp:action'] })).raw('triggerWorkflow', start))
        .content,
    ).toHaveLength(1);
    expect((await assistant.call('listWorkflowRuns')).runs[0]).toMatchObject({
      workflowName: 'visit',
      recordLabel: 'Ana Sample',
    });

    const record = { collectionName: 'customers', recordId: '01' };
    const changesFor = async (who) => (await connect(server, who)).call('listRecordChanges', record);
    expect((await changesFor(server.admin)).changes[0]).toMatchObject({
      userEmail: person.user.email,
      changes: [{ before: { visits: 1 }, after: { visits: 2 } }],
    });
    expect((await changesFor(await server.person({ ...local, level: 'manager' }))).changes).toEqual([]);
    expect(await changesFor(await server.person())).toMatchObject({
      changes: [],
      note: expect.stringContaining('only your own'),
    });
  });
});

onEachStore((start) => {
  test("listTasks holds what waits in the user's inboxes, on records that they may read", async () => {
    const server = await start({ workflows });
    const admin = await server.admin.assistant();
    const early = await server.run('ask', 1);
    await server.after(3_600_001, early);
    await admin.call('triggerWorkflow', {
      workflowId: await server.idOf('ask'),
      recordId: 2,
      waitSeconds: 20,
    });
    await admin.call('proposeChange', { writes: [{ delete: 'orders', id: 3 }], reason: 'Sample' });
    const titles = async (assistant, input?) =>
      (await assistant.call('listTasks', input)).tasks.map((task) => task.recordLabel ?? task.title);

    expect((await admin.call('listTasks')).tasks).toMatchObject([
      {
        title: 'Have a look',
        workflowName: 'ask',
        recordLabel: 'Ana Sample',
        isOverdue: true,
        url: `${server.url}/runs/1`,
      },
      { runId: '2', inbox: 'reviews', isOverdue: false, dueAt: expect.any(String) },
      { approvalRequestId: '1', title: 'Proposed change to 1 record', url: `${server.url}/inbox?approval=1` },
    ]);
    expect(await titles(admin, { overdue: true })).toEqual(['Ana Sample']);
    expect(await titles(admin, { inbox: 'reviews' })).toEqual(['Ben Sample']);
    expect(await titles(await (await server.person(local)).assistant())).toEqual(['Ben Sample']);
    expect(await titles(await (await server.person({ team: 'finance' })).assistant())).toEqual([]);
    expect((await admin.refusal('listTasks', { inbox: 'review' })).text).toContain('Yours are');
  });
});

test('what a model reads of the tool list stays under 26 kB, and enabledTools gains no tool', async () => {
  const server = await startServer();
  const { client } = await server.admin.assistant();
  const read = (await client.listTools()).tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    inputSchema,
  }));
  expect(JSON.stringify(read).length).toBeLessThan(26_000);

  server.writeSettings({ mcp: { enabledTools: ['list'] } });
  await server.restart();
  const { tools } = await (await server.admin.assistant()).client.listTools();
  expect(tools.map(({ name }) => name).sort()).toEqual(['describeCollection', 'list']);
});
