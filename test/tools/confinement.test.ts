import { expect, test } from 'vitest';
import { TOOL_NAMES, TOOLS } from '../../src/operations/registry.ts';
import { TOKEN_SCOPES } from '../../src/vocabulary.ts';
import { startServer } from '../support/server.ts';
import { flow, SHOP_SQL } from '../support/shop.ts';
import { EVERY_PERMISSION, on, ROLES, startWithActions } from './company.ts';

/** Ana is in Portugal and the user in France: her values, her orders' totals and every hash must stay unseen. */
const UNSEEN = /Ana Sample|99\.5|1500\.00|hash-of-|ana-only/;

const inCountry = (field: string) => ({
  can: EVERY_PERMISSION,
  scope: { field, operator: 'Equal', value: '${{ user.tags.country }}' },
});
const regional = {
  collections: { customers: inCountry('country'), orders: inCountry('customer:country') },
  actions: { '*': { can: ['trigger', 'approve'] } },
};

const review = flow([
  { id: 'ask', type: 'guideline', prompt: 'Is ${{ record.name }} fine?', assistantMayAnswer: true },
  { id: 'end', type: 'end', output: '${{ record.name }}' },
]);
const echo = {
  name: 'echo',
  collection: 'customers',
  form: (_values, { records }) => ({ note: { description: JSON.stringify(records) } }),
  run: async ({ records, data }) =>
    JSON.stringify([records, await data.list('orders'), await data.get('customers', 1)]),
};

const customers = { collectionName: 'customers' };
const orders = { collectionName: 'orders' };
const counted = (subject: object, query: object, totalCount: number) => [
  { ...subject, ...query, enableCount: true },
  { totalCount },
];
const ordersOf = (parentRecordId: number) => ({ ...customers, parentRecordId, relationName: 'orders' });
const referrerOf = (parentRecordId: number) => ({ ...customers, parentRecordId, relationName: 'referrer' });

/** For each tool: arguments, and either the refusal's code or what the result holds. Run 1 is a teammate's, on Ana. */
const casesFor = (workflowId: string) => ({
  getOverview: [
    [{}, { collections: [{ name: 'customers' }, { name: 'orders' }], inboxes: [{ count: 0 }, { count: 0 }] }],
  ],
  listTasks: [[{}, { tasks: [] }]],
  getApproval: [[{ approvalRequestId: 1 }, 'not_found']],
  listRecordChanges: [[{ ...customers, recordId: 1 }, { changes: [] }]],
  describeWorkflow: [[{ workflowId }, { name: 'review' }]],
  triggerWorkflowBatch: [
    [
      { workflowId, recordIds: [1] },
      { runs: [], refused: [{ reason: expect.stringContaining('no record') }] },
    ],
    [
      { workflowId, filters: { field: 'risk', operator: 'Equal', value: 90 } },
      { runs: [], refused: [] },
    ],
  ],
  proposeChange: [
    [{ writes: [{ delete: 'customers', id: 1 }], reason: 'Sample' }, 'not_found'],
    [
      { writes: [{ delete: 'customers', id: 3 }], reason: 'Sample' },
      { changes: [{ before: { name: 'Cleo Sample' } }] },
    ],
  ],
  aggregate: [
    [{ ...orders, measures: [{ operation: 'max', field: 'total' }] }, { rows: [{ values: ['7.25'] }] }],
    [
      {
        ...customers,
        measures: [{ operation: 'min', field: 'referrer:name' }],
        groupBy: [{ field: 'referrer:balance' }],
      },
      { rows: [{ group: [null], values: [null] }] },
    ],
    [{ ...customers, measures: [{ operation: 'max', field: 'password_hash' }] }, 'invalid_input'],
  ],
  listWorkflows: [[{}, { workflows: [{ name: 'review' }] }]],
  triggerWorkflow: [[{ workflowId, recordId: 1 }, 'not_found']],
  getWorkflowRun: [[{ runId: 1 }, 'not_found']],
  listWorkflowRuns: [[{}, { runs: [] }]],
  previewWorkflow: [[{ workflowId, recordId: 1 }, 'not_found']],
  submitWorkflowInput: [[{ runId: 1, stepIndex: 0, confirm: true }, 'not_found']],
  abortWorkflowRun: [[{ runId: 1 }, 'not_found']],
  describeCollection: [
    [customers, { fields: expect.not.arrayContaining([expect.objectContaining({ name: 'password_hash' })]) }],
    [{ collectionName: 'vouchers' }, 'forbidden'],
  ],
  list: [
    counted(customers, {}, 2),
    counted(customers, { search: 'Ana' }, 0),
    counted(customers, { search: 'hash' }, 0),
    counted(customers, { search: 'Ana', shouldSearchInRelation: true }, 0),
    counted(customers, { segment: 'unverified' }, 1),
    counted(customers, { filters: { field: 'referrer:name', operator: 'StartsWith', value: 'A' } }, 0),
    counted(customers, { fields: ['referrer@@@name'], sort: { field: 'referrer:name' } }, 2),
    counted(orders, { fields: ['total', 'customer@@@name'] }, 1),
    [{ ...customers, fields: ['password_hash'] }, 'invalid_input'],
    [{ ...customers, sort: { field: 'password_hash' } }, 'invalid_input'],
    [{ ...orders, filters: { field: 'customer:password_hash', operator: 'Present' } }, 'invalid_input'],
  ],
  listRelated: [[ordersOf(1), 'not_found'], counted(ordersOf(2), {}, 1), counted(referrerOf(2), {}, 0)],
  create: [
    [{ ...customers, attributes: { name: 'New', country: 'PT' } }, 'forbidden'],
    [{ ...customers, attributes: { name: 'New', password_hash: 'x' } }, 'invalid_input'],
    [{ ...customers, attributes: { id: 1, name: 'New', country: 'FR' } }, 'constraint_violation'],
    [{ ...orders, attributes: { customer_id: 1, total: 1, status: 'paid' } }, 'forbidden'],
  ],
  update: [
    [{ ...customers, recordId: 1, attributes: { country: 'FR' } }, 'not_found'],
    [{ ...customers, recordId: 2, attributes: { country: 'PT' } }, 'forbidden'],
    [{ ...customers, recordId: 2, attributes: { risk: 1 } }, { record: { risk: 1 } }],
  ],
  delete: [[{ ...orders, recordIds: [1, 2] }, { deletedCount: 0 }]],
  associate: [
    [{ ...ordersOf(2), targetRecordId: 2 }, 'not_found'],
    [{ ...referrerOf(3), targetRecordId: 1 }, 'not_found'],
  ],
  dissociate: [
    [{ ...referrerOf(1), targetRecordIds: [2] }, 'not_found'],
    [{ ...referrerOf(2), targetRecordIds: [1] }, { message: expect.stringContaining('0 links') }],
  ],
  getActionForm: [
    [on('echo', [1]), 'not_found'],
    [on('echo', [2]), { fields: [{ description: expect.stringContaining('Ben Sample') }] }],
  ],
  executeAction: [
    [on('echo', [1]), 'not_found'],
    [on('echo', [2]), { message: expect.stringContaining('7.25') }],
  ],
  withdrawApproval: [[{ approvalRequestId: 1 }, 'not_found']],
  proposeUndo: [[{ runId: 1, reason: 'Sample' }, 'not_found']],
  addNote: [
    [{ ...customers, recordId: 1, text: 'Sample' }, 'not_found'],
    [{ runId: 1, text: 'Sample' }, 'not_found'],
  ],
  listActivity: [
    [{ user: 'admin@example.com' }, 'forbidden'],
    [customers, { entries: expect.any(Array) }],
  ],
  getWorkflowStats: [[{}, { items: [] }]],
  draftWorkflow: [[{}, 'forbidden']],
  requestActionFileUpload: [[{ filename: 'a.txt', mimeType: 'text/plain' }, { method: 'PUT' }]],
});

function startShop() {
  return startWithActions([echo], {
    workflows: { review },
    settings: { roles: { ...ROLES, regional } },
    sql: `${SHOP_SQL} alter table customers add referrer_id integer references customers (id);
      update customers set referrer_id = 1 where id = 2;`,
  });
}

test('no tool shows a scoped user a row outside their scope or a hidden value', async () => {
  const server = await startShop();
  const workflowId = await server.idOf('review');
  await (await server.admin.assistant()).call('triggerWorkflow', {
    workflowId,
    recordId: 1,
    waitSeconds: 20,
  });

  await server.admin.post('/api/approvals', { writes: [{ delete: 'customers', id: 1 }], reason: 'ana-only' });

  const { raw } = await (await server.person({ role: 'regional', tags: { country: 'FR' } })).assistant();
  const cases = casesFor(workflowId);
  const ana = server.customer(1);
  expect(Object.keys(cases).sort()).toEqual(TOOL_NAMES.toSorted());

  for (const [tool, rows] of Object.entries(cases)) {
    for (const [input, expected] of rows) {
      const result = await raw(tool, input);
      const where = `${tool} ${JSON.stringify(input)}`;

      expect(JSON.stringify(result), where).not.toMatch(UNSEEN);
      if (typeof expected === 'string')
        expect(result._meta?.['countersign/error']?.code, where).toBe(expected);
      else expect(result.structuredContent, where).toMatchObject(expected);
    }
  }
  expect(server.customer(1)).toEqual(ana);
});

test('neither the log nor the approval requests show them to a scoped manager', async () => {
  const server = await startShop();
  const manager = await server.person({ level: 'manager', role: 'regional', tags: { country: 'FR' } });
  const junior = await (await server.person({ role: 'junior' })).assistant();
  const { call, refusal } = await server.admin.assistant();

  await junior.call('executeAction', { ...on('echo', [1], { note: 'ana-only' }), reasoning: 'ana-only' });
  await call('list', { ...customers, search: 'Ana Sample' });
  await refusal('list', { ...customers, filters: { field: 'risk', operator: 'Equal', value: 'ana-only' } });
  await call('update', { ...customers, recordId: 1, attributes: { note: 'ana-only' } });
  await call('update', { ...customers, recordId: 2, attributes: { note: 'in scope' } });
  await refusal('create', { ...customers, attributes: { id: 2, name: 'ana-only', country: 'PT' } });
  await call('delete', { ...orders, recordIds: [2] });
  await call('create', { ...orders, attributes: { id: 2, customer_id: 2, total: 1, status: 'paid' } });

  const { text } = await manager.get('/api/activity');
  expect(text).toContain('in scope');
  expect(text).not.toMatch(UNSEEN);
  expect((await manager.get('/api/approvals')).body.items).toEqual([]);
  expect((await manager.post('/api/approvals/1/decision', { decision: 'approve' })).status).toBe(404);
});

test("the reason for a refused answer is shown only to those who may read the run's record", async () => {
  const pick = flow([{ id: 'order', type: 'load-related-record', relation: 'orders' }]);
  const server = await startServer({ workflows: { pick }, settings: { roles: { ...ROLES, regional } } });
  const { id } = await server.run('pick', 1);
  await server.admin.post(`/api/runs/${id}/answer`, { stepIndex: 0, answer: 'none' });

  async function detailSeenFrom(country: string) {
    const manager = await server.person({ level: 'manager', role: 'regional', tags: { country } });

    return (await manager.get(`/api/activity?runId=${id}`)).body.items.find(
      ({ status }) => status === 'failed',
    ).detail;
  }

  expect(await detailSeenFrom('PT')).toContain('"1", "2"');
  expect(await detailSeenFrom('FR')).toBeNull();
});

test("every tool call is logged with its user and the assistant's name", async () => {
  const server = await startShop();
  const person = await server.person({ role: 'regional', tags: { country: 'FR' } });
  const { raw } = await person.assistant({ name: 'Desk assistant' });
  const logged = async () => (await server.activity(`userId=${person.user.id}&client=Desk+assistant`)).length;

  for (const [tool, rows] of Object.entries(casesFor(await server.idOf('review')))) {
    for (const input of [{ collectionName: 7 }, ...rows.map(([each]) => each)]) {
      const before = await logged();
      await raw(tool, input);

      expect(await logged(), `${tool} ${JSON.stringify(input)}`).toBeGreaterThan(before);
    }
  }
});

test('each tool needs its token scopes, on /mcp and on its route', async () => {
  const needed = {
    'mcp:read': ['describeCollection', 'list', 'listRelated', 'getActionForm'],
    'mcp:write': ['create', 'update', 'delete', 'associate', 'dissociate', 'executeAction'],
    'mcp:action': ['executeAction', 'requestActionFileUpload'],
  };
  const server = await startServer();

  for (const [lacking, tools] of Object.entries(needed)) {
    const { client, http, raw } = await server.admin.assistant({
      scopes: TOKEN_SCOPES.filter((scope) => scope !== lacking),
    });
    const listed = (await client.listTools()).tools.map(({ name }) => name);

    for (const { name, method, path } of TOOLS.filter((tool) =>
      Object.values(needed).flat().includes(tool.name),
    )) {
      const isRefused = tools.includes(name);
      const code = isRefused ? 'insufficient_scope' : 'invalid_input';

      expect(listed.includes(name), name).toBe(!isRefused);
      expect((await raw(name))._meta['countersign/error'].code, name).toBe(code);
      expect((await http.send(method, path)).body.errors[0].code, name).toBe(code);
    }
  }
});
