import { expect, test } from 'vitest';
import { lastEntry, startServer } from '../support/server.ts';
import { ASK, flow, SHOP_SETTINGS, SHOP_SQL } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';

const YES = { confirm: true };
const ORDERS = { id: 'orders', type: 'query', relation: 'orders' };
const OWED = { ...ORDERS, id: 'owed', aggregate: { sum: { sum: 'total' } } };
const EACH_ORDER = { each: '${{ steps.orders.records }}', id: '${{ item.id }}' };
const change = (writes, rest = {}) => ({ id: 'change', type: 'change', writes, ...rest });
const auto = (writes, rest = {}) => change(writes, { mode: 'auto', ...rest });
const sql = `${SHOP_SQL}
  create table credits (id integer primary key, customer_id integer not null, amount decimal(10, 2) check (amount < 5000));`;
const rows = (server, table) => server.shop.prepare(`select * from ${table}`).all();

const VOID = change(
  [
    { delete: 'orders', ...EACH_ORDER },
    {
      create: 'credits',
      as: 'credit',
      set: { customer_id: '${{ record.id }}', amount: '${{ steps.owed.sum }}' },
    },
    {
      update: 'customers',
      id: '${{ record.id }}',
      set: { note: 'credit ${{ created.credit.id }}' },
      increment: { balance: '${{ -steps.owed.sum }}' },
    },
  ],
  { prompt: 'Void ${{ steps.orders.count }} orders?' },
);
const VOIDING = flow([
  ORDERS,
  OWED,
  VOID,
  { id: 'end', type: 'end', output: '${{ steps.change.created.credit.amount + 1 }}' },
]);

onEachStore((start) => {
  test('a change shows its rows, writes them together, and logs each with before and after', async () => {
    const server = await start({ sql, workflows: { void: VOIDING } });
    const run = await server.run('void', 1);
    const { task } = (await server.admin.get(`/api/runs/${run.id}/detail`)).body;

    expect(task.changes).toMatchObject([
      { collection: 'orders', recordId: '1', before: { total: '20.00' } },
      { collection: 'orders', recordId: '2', before: { total: '1500.00' } },
      { collection: 'credits', after: { amount: '1520.00' } },
      { collection: 'customers', before: { balance: '99.50' }, after: { balance: '-1420.50' } },
    ]);
    expect(rows(server, 'orders')).toHaveLength(3);

    // An increment never conflicts.
    server.shop.exec('update customers set balance = 2000 where id = 1');
    expect((await server.answer(run, YES)).summary.output).toBe(1521);
    expect(server.customer(1)).toMatchObject({ balance: 480, note: 'credit 1' });
    expect(rows(server, 'orders')).toHaveLength(1);

    const [entry] = await server.activity('collectionName=credits&recordId=1');
    expect(entry).toMatchObject({ action: 'change', status: 'completed' });
    expect(entry.changes.at(-1)).toMatchObject({
      before: { balance: '2000.00' },
      after: { balance: '480.00' },
    });
  });

  test('a row that joins the list after the question was put has it asked again, with that row', async () => {
    const server = await start({ sql, workflows: { void: VOIDING } });
    const run = await server.run('void', 1);
    server.shop.exec("insert into orders values (9, 1, 5, 'paid')");

    const again = await server.answer(run, YES);
    expect(again.summary.question).toMatchObject({ prompt: 'Void 3 orders?' });
    expect(again.summary.question.changed).toContainEqual({
      collectionName: 'orders',
      recordId: '',
      field: 'sum',
      before: '1520.00',
      after: '1525.00',
    });
    expect(rows(server, 'credits')).toEqual([]);

    await server.answer(again, YES);
    expect(rows(server, 'credits')).toEqual([{ id: 1, customer_id: 1, amount: 1525 }]);
  });
});

test('only the fields that a write takes from its items, or overwrites, make it stale', async () => {
  const steps = [ORDERS, change([{ update: 'orders', ...EACH_ORDER, set: { status: 'held' } }])];
  const server = await startServer({ workflows: { hold: flow(steps) } });
  const [first, second] = [await server.run('hold', 1), await server.run('hold', 2)];
  server.shop.exec(
    "update orders set total = 1 where id = 1; update orders set status = 'lost' where id = 3",
  );

  expect((await server.answer(first, YES)).runState).toBe('finished');
  expect((await server.answer(second, YES)).summary.question.changed).toMatchObject([
    { recordId: '3', field: 'status', before: 'paid', after: 'lost' },
  ]);
});

test.each(['auto', 'confirm'])(
  'in %s mode, a field set from its own earlier reading is computed from today',
  async (mode) => {
    const writes = [
      { update: 'orders', ...EACH_ORDER, set: { total: '${{ item.total + 1 }}' } },
      { update: 'customers', id: 1, set: { visits: '${{ steps.read.visits + 1 }}' } },
    ];
    const steps = [ORDERS, { id: 'read', type: 'get-data' }, ASK, change(writes, { mode })];
    const server = await startServer({ workflows: { raise: flow(steps) } });
    const run = await server.run('raise', 1);
    server.shop.exec('update orders set total = 100 where id = 1; update customers set visits = 7');

    const next = await server.answer(run);
    expect((mode === 'auto' ? next : await server.answer(next, YES)).runState).toBe('finished');
    expect(rows(server, 'orders').map(({ total }) => total)).toEqual([101, 1501, 7.25]);
    expect(server.customer(1).visits).toBe(8);
  },
);

test("the run's own change does not outdate a query that is shown before it or after it", async () => {
  const noting = (id) => ({
    id,
    type: 'update-data',
    prompt: '${{ steps.orders.count }} orders',
    set: { note: id },
  });
  const steps = [ORDERS, noting('before'), auto([{ delete: 'orders', ...EACH_ORDER }]), noting('after')];
  const server = await startServer({ workflows: { purge: flow(steps) } });

  const after = await server.answer(await server.run('purge', 1), YES);
  expect(after.summary.question.prompt).toBe('2 orders');
  expect((await server.answer(after, YES)).runState).toBe('finished');
});

test('a constraint that fails on the last row undoes all rows and names the cause', async () => {
  const server = await startServer({
    sql,
    workflows: {
      void: flow([
        ORDERS,
        auto([VOID.writes[0], { create: 'credits', set: { customer_id: 1, amount: 9000 } }]),
      ]),
    },
  });

  expect(lastEntry(await server.run('void', 1)).context.error).toMatch(/Write 3 of 3.*amount/);
  expect(rows(server, 'orders')).toHaveLength(3);
});

test("a row outside the role's scope refuses the whole change", async () => {
  const writes = [{ update: 'customers', each: [2, 1], id: '${{ item }}', set: { note: 'seen' } }];
  const server = await startServer({ workflows: { mark: flow([auto(writes)]) } });
  const french = await server.person({ role: 'local', tags: { country: 'FR' } });

  expect((await server.run('mark', 2, { by: french })).summary.status).toBe('failed');
  expect(server.customer(2).note).toBeNull();
});

test('the grants for workflows create and delete there, and nowhere else', async () => {
  const can = ['read', 'create-in-workflow', 'update-in-workflow', 'delete-in-workflow'];
  const roles = { ...SHOP_SETTINGS.roles, clerk: { collections: { '*': { can } } } };
  const server = await startServer({ sql, settings: { roles }, workflows: { void: VOIDING } });
  const [clerk, support] = [await server.person({ role: 'clerk' }), await server.person()];
  const assistant = await clerk.assistant();

  expect((await server.run('void', 2, { by: support })).summary.status).toBe('failed');
  expect((await server.answer(await server.run('void', 1, { by: clerk }), YES, clerk)).runState).toBe(
    'finished',
  );
  expect(await assistant.refusal('delete', { collectionName: 'orders', recordIds: [3] })).toMatchObject({
    code: 'forbidden',
  });
});

test('`require` runs its queries again, so two approved changes cannot both use the same room', async () => {
  const credited = {
    id: 'credited',
    type: 'query',
    collection: 'credits',
    aggregate: { sum: { sum: 'amount' } },
  };
  const credit = change([{ create: 'credits', set: { customer_id: 1, amount: 60 } }], {
    require: 'steps.credited.sum + 60 <= record.balance',
  });
  const workflow = flow([credited, credit]);
  const server = await startServer({ sql, workflows: { one: workflow, other: workflow } });
  const runs = [await server.run('one', 1), await server.run('other', 1)];

  const answered = await Promise.all(runs.map((run) => server.answer(run, YES)));
  expect(answered.map(({ summary }) => summary.status).sort()).toEqual(['failed', 'finished']);
  expect(rows(server, 'credits')).toHaveLength(1);
});

test('a thousand rows are written, 10,001 are refused, and none is no error', async () => {
  const writes = [
    {
      create: 'credits',
      each: '${{ inputs.amounts }}',
      set: { customer_id: 1, amount: '${{ item.amount }}' },
    },
  ];
  const inputs = { amounts: { type: 'list', required: false, of: { amount: { type: 'number' } } } };
  const server = await startServer({
    sql,
    workflows: {
      many: flow([auto(writes)], { inputs }),
      more: flow([auto([...Array(10).fill(writes[0]), { delete: 'orders', id: 1 }])], { inputs }),
    },
  });
  const amounts = Array(1000).fill({ amount: 1 });

  expect((await server.run('many', 1)).runState).toBe('finished');
  expect(lastEntry(await server.run('more', 1, { inputs: { amounts } })).context.error).toMatch(
    /at most 10,000 rows/,
  );
  expect((await server.run('many', 1, { inputs: { amounts } })).runState).toBe('finished');
  expect(rows(server, 'credits')).toHaveLength(1000);
});

test('a preview lists the rows that a change would write or propose, and writes none', async () => {
  const server = await startServer({
    sql,
    workflows: { asks: VOIDING, goes: flow([ORDERS, OWED, { ...VOID, mode: 'auto' }]) },
  });
  const assistant = await server.admin.assistant();
  const preview = async (name) =>
    assistant.call('previewWorkflow', { workflowId: await server.idOf(name), recordId: 1 });

  expect((await preview('asks')).stopsAt.proposedChanges).toHaveLength(4);
  expect((await preview('goes')).changes.at(-1).after).toMatchObject({ note: 'credit 1' });
  expect(rows(server, 'credits')).toEqual([]);
});
