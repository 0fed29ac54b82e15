import { expect, test } from 'vitest';
import { createDatabase, execute, onEachEngine, selectFrom } from '../data/databases.ts';
import { lastEntry, pathOf, startServer } from '../support/server.ts';
import { ASK, flow, VISIT } from '../support/shop.ts';

const TABLES = `
  create table customers (id integer primary key, name varchar(20), credit integer not null default 0);
  create table orders (
    id integer primary key, customer_id integer, total integer, status varchar(20),
    foreign key (customer_id) references customers (id));
  insert into customers (id, name) values (1, 'Customer 1'), (2, 'Customer 2'), (3, 'Customer 3');
  insert into orders values (1, 1, 10, 'open'), (2, 1, 20, 'open'), (3, 2, 30, 'open');`;

const reasonOf = (run) => lastEntry(run).context.awaitingInputReason;
const CONFIRM = { confirm: true };
const OPEN_ORDERS = { id: 'open', type: 'query', relation: 'orders', sort: { field: 'id', ascending: true } };

onEachEngine((engine) => {
  async function company(workflows) {
    const database = await createDatabase(engine, TABLES);
    const server = await startServer({ workflows, settings: { database, collections: {} } });
    const column = async (text) => (await selectFrom(database, text)).map((row) => Object.values(row)[0]);

    return { server, column, outside: (text) => execute(database, text) };
  }

  test('an order that moves to another customer does not credit the one that was shown', async () => {
    const steps = [
      { id: 'owner', type: 'load-related-record', relation: 'customer' },
      {
        id: 'credit',
        type: 'update-data',
        on: 'owner',
        prompt: 'Credit ${{ record.name }}?',
        set: { credit: 5 },
      },
    ];
    const { server, column, outside } = await company({ credit: flow(steps, { collection: 'orders' }) });
    const run = await server.run('credit', 1);
    await outside('update orders set customer_id = 3 where id = 1');

    const again = await server.answer(run, CONFIRM);
    expect([reasonOf(again), again.summary.question.prompt]).toEqual([
      'values-changed',
      'Credit Customer 3?',
    ]);
    expect(await column('select credit from customers order by id')).toEqual([0, 0, 0]);

    await server.answer(again, CONFIRM);
    expect(await column('select credit from customers order by id')).toEqual([0, 0, 5]);
  });

  test('a for-each whose question is put again works off the new list', async () => {
    const each = { id: 'each', type: 'for-each', in: 'open', workflow: 'close', mode: 'confirm' };
    const close = { id: 'close', type: 'update-data', mode: 'auto', set: { status: 'closed' } };
    const { server, column, outside } = await company({
      all: flow([OPEN_ORDERS, { ...each, prompt: 'Close ${{ steps.open.count }}?' }]),
      close: flow([close], { collection: 'orders' }),
    });
    const run = await server.run('all', 1);
    await outside('update orders set customer_id = 3 - customer_id where id in (1, 3)');

    const again = await server.answer(run, CONFIRM);
    expect(reasonOf(again)).toBe('values-changed');

    await server.answer(again, CONFIRM);
    expect(await column("select id from orders where status = 'closed' order by id")).toEqual([2, 3]);
  });

  test('`require` sees a row that another program has inserted under the queried parent', async () => {
    const credit = {
      id: 'credit',
      type: 'update-data',
      mode: 'auto',
      require: 'steps.open.count == 0',
      set: { credit: 5 },
    };
    const { server, column, outside } = await company({ first: flow([OPEN_ORDERS, ASK, credit]) });
    const run = await server.run('first', 3);
    await outside("insert into orders values (4, 3, 40, 'open')");

    expect(lastEntry(await server.answer(run)).context.error).toContain('requires is not true');
    expect(await column('select credit from customers where id = 3')).toEqual([0]);
  });

  test.skipIf(engine === 'sqlite')('`require` waits for such a row that is not committed yet', async () => {
    const credit = {
      id: 'credit',
      type: 'update-data',
      mode: 'auto',
      require: 'steps.open.count == 0',
      set: { credit: 5 },
    };
    const { server, column, outside } = await company({ first: flow([OPEN_ORDERS, ASK, credit]) });
    const run = await server.run('first', 3);
    const sleep = engine === 'mysql' ? 'sleep' : 'pg_sleep';
    const sleeping =
      engine === 'mysql'
        ? "select count(*) from information_schema.processlist where db = database() and state = 'User sleep'"
        : "select count(*) from pg_stat_activity where datname = current_database() and wait_event = 'PgSleep'";
    const inserted = outside(
      `begin; insert into orders values (4, 3, 40, 'open'); select ${sleep}(1); commit`,
    );
    await expect.poll(async () => Number(await column(sleeping))).toBe(1);

    expect(lastEntry(await server.answer(run)).context.error).toContain('requires is not true');
    await inserted;
  });

  test.each([1, '1', '01', ' 1'])('the record %j of a form equals its own numeric key', async (keep) => {
    const inputs = { keep: { type: 'record', collection: 'orders', required: true } };
    const writes = [{ delete: 'orders', id: '${{ record.id }}' }];
    const merge = { id: 'merge', type: 'change', mode: 'auto', require: 'inputs.keep != record.id', writes };
    const { server, column } = await company({ merge: flow([merge], { collection: 'orders', inputs }) });

    await server.run('merge', 1, { inputs: { keep } });
    await server.run('merge', 2, { inputs: { keep: 1 } });

    expect(await column('select id from orders order by id')).toEqual([1, 3]);
  });
});

const APPROVAL = { inbox: 'reviews' };
const PAY = { id: 'pay', type: 'update-data', mode: 'auto', set: { note: 'paid ${{ record.balance }}' } };
const shop = (steps, others) => startServer({ workflows: { test: flow(steps), ...others } });

test("what an approver saw in one step's proposal binds a later step", async () => {
  const hold = { id: 'hold', type: 'update-data', set: { status: 'held ${{ record.balance }}' } };
  const server = await shop([hold, ASK, PAY]);
  const run = await server.answer(await server.run('test', 1), CONFIRM);
  server.shop.exec('update customers set balance = 9999');

  expect(reasonOf(await server.answer(run))).toBe('values-changed');
  expect(server.customer(1).note).toBeNull();
});

test('an answer about a record does not hold for another that has taken its id', async () => {
  const server = await shop([{ ...PAY, mode: 'confirm', set: { note: 'paid' } }]);
  const run = await server.run('test', 3);
  await server.admin.post('/api/data/delete', { collectionName: 'customers', recordIds: [3] });
  server.shop.exec(
    "insert into customers (id, name, country, risk, status, balance) values (3, 'Dev Sample', 'FR', 80, 'verified', 5)",
  );

  expect(reasonOf(await server.answer(run, CONFIRM))).toBe('values-changed');
  expect(server.customer(3).note).toBeNull();
});

test('an amount that has grown since its condition goes back to it, and to an approver', async () => {
  const options = [
    { answer: 'High', when: 'record.balance > 100' },
    { answer: 'Low', next: 'ask' },
  ];
  const server = await shop([
    { id: 'size', type: 'condition', options },
    { id: 'approve', type: 'guideline', approval: APPROVAL },
    ASK,
    PAY,
  ]);
  const run = await server.run('test', 3);
  server.shop.exec('update customers set balance = 9999');

  const back = await server.answer(run);
  expect(pathOf(back).slice(-2)).toEqual(['size', 'approve']);
  expect(server.customer(3).note).toBeNull();

  expect((await server.answer(back, CONFIRM, await server.person())).runState).toBe('finished');
  expect(server.customer(3).note).toBe('paid 9999.00');
});

test('a job that is done one way is not done another way too, when its condition would now lead there', async () => {
  const options = [{ answer: 'High', when: 'record.balance > 100', next: 'other' }, { answer: 'Low' }];
  const server = await shop([
    { id: 'size', type: 'condition', options },
    { ...VISIT, next: 'ask' },
    { ...VISIT, id: 'other' },
    ASK,
    PAY,
  ]);
  const run = await server.run('test', 3);
  server.shop.exec('update customers set balance = 9999');

  expect((await server.answer(run)).runState).toBe('finished');
  expect(server.customer(3)).toMatchObject({ visits: 1, note: 'paid 9999.00' });
});

test('the vote of somebody who has since been disabled is asked for again, and the other stands', async () => {
  const server = await shop([
    { id: 'approve', type: 'guideline', approval: { ...APPROVAL, count: 2 } },
    ASK,
    PAY,
  ]);
  const [stays, leaves, joins] = [await server.person(), await server.person(), await server.person()];
  const approved = await server.answer(
    await server.answer(await server.run('test', 1), CONFIRM, stays),
    CONFIRM,
    leaves,
  );
  await server.admin.patch(`/api/users/${leaves.user.id}`, { disabled: true });

  const again = await server.answer(approved);
  expect([reasonOf(again), again.summary.question.votes]).toEqual([
    'approval-lapsed',
    { needed: 2, missing: 1 },
  ]);
  expect(server.customer(1).note).toBeNull();

  expect((await server.answer(again, CONFIRM, joins)).runState).toBe('finished');
});

test.each([
  ['Skip', 1],
  ['Repeat', 2],
])(
  'after a Revise, %s at a payment that is done leaves %i, and only Repeat needs the approval anew',
  async (answer, visits) => {
    const server = await shop([
      { id: 'approve', type: 'guideline', approval: APPROVAL },
      ASK,
      VISIT,
      { ...ASK, id: 'last' },
    ]);
    const approver = await server.person();
    const run = await server.answer(await server.answer(await server.run('test', 1), CONFIRM, approver));
    await server.admin.post(`/api/runs/${run.id}/revise`, { stepIndex: 1 });

    const back = await server.answer(await server.settled(run.id));
    expect([reasonOf(back), back.summary.question.options]).toEqual(['already-done', ['Skip', 'Repeat']]);

    let chosen = await server.answer(back, { answer });
    expect(server.customer(1).visits).toBe(1);
    if (answer === 'Repeat') chosen = await server.answer(chosen, CONFIRM, approver);

    expect([pathOf(chosen).at(-1), server.customer(1).visits]).toEqual(['last', visits]);
  },
);

test('two branches that lead to one write and then a wait make it once', async () => {
  const veto = (id) => ({ id, type: 'guideline', onDecline: 'visit', next: 'end' });
  const server = await shop([
    { id: 'both', type: 'parallel', branches: ['legal', 'credit'], next: 'end' },
    veto('legal'),
    veto('credit'),
    VISIT,
    { id: 'pause', type: 'wait', for: '1h' },
    { id: 'declined', type: 'end' },
    { id: 'end', type: 'end' },
  ]);
  const run = await server.run('test', 1);

  for (const { stepIndex } of run.summary.questions) await server.answer(run, { stepIndex, confirm: false });

  expect((await server.after(3_600_000, run)).runState).toBe('finished');
  expect(server.customer(1).visits).toBe(1);
});

test('a loop goes round for a new event, and not for one that is sent again', async () => {
  const server = await shop([
    { id: 'paid', type: 'wait', event: 'paid', key: '${{ record.id }}' },
    VISIT,
    {
      id: 'more',
      type: 'condition',
      options: [{ answer: 'Again', when: 'record.visits < 9', next: 'paid' }, { answer: 'Stop' }],
    },
  ]);
  const { id } = await server.run('test', 1);
  async function visitsAfter(data, key?) {
    await server.admin.post(
      '/api/webhooks/event/paid',
      { key: '1', data },
      key && { 'idempotency-key': key },
    );
    await server.settled(id);

    return server.customer(1).visits;
  }

  expect([await visitsAfter({ n: 1 }), await visitsAfter({ n: 1 }), await visitsAfter({ n: 2 })]).toEqual([
    1, 1, 2,
  ]);
  expect([
    await visitsAfter({ n: 2 }, 'a'),
    await visitsAfter({ n: 2 }, 'a'),
    await visitsAfter({ n: 2 }, 'b'),
  ]).toEqual([3, 3, 4]);
});

test("a file's workflow takes up its changed sub-workflows, however deep", async () => {
  const calling = (workflow) => flow([{ id: 'call', type: 'sub-workflow', workflow }]);
  const server = await startServer({
    workflows: { top: calling('middle'), middle: calling('leaf'), leaf: flow([VISIT]) },
  });
  server.writeWorkflow('leaf', flow([PAY]));
  await server.restart();
  await server.restart();

  expect((await server.run('top', 1)).bpmnVersion).toBe(2);
  expect(server.customer(1)).toMatchObject({ visits: 0, note: 'paid 99.50' });
});
