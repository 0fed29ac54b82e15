import { expect, test } from 'vitest';
import { countersign } from '../support/command.ts';
import { createProject, lastEntry } from '../support/server.ts';
import { startService } from '../support/service.ts';
import { ASK, flow, VISIT } from '../support/shop.ts';
import { startSmtp } from '../support/smtp.ts';
import {
  CONFIRM,
  codeOf,
  FINANCE,
  FORM,
  MANY,
  ON_VISITS,
  propose,
  ruled,
  runAction,
  setVisits,
  write,
} from './ruled.ts';

test('a refusal holds for a step, a sub-workflow, a data tool, an action and a proposal', async () => {
  const refuse = 'Visits are counted elsewhere.';
  const server = await ruled(
    { counted: { ...ON_VISITS, refuse } },
    { visit: flow([VISIT]), outer: flow([{ id: 'inner', type: 'sub-workflow', workflow: 'visit' }]) },
  );
  const { admin } = server;

  for (const name of ['visit', 'outer'])
    expect(lastEntry(await server.run(name, 1)).context.error).toBe(refuse);
  expect((await setVisits(admin)).body.errors).toMatchObject([
    { status: 422, code: 'refused_by_rule', detail: refuse },
  ]);
  expect((await runAction(admin)).text).toContain(refuse);
  expect(codeOf(await propose(admin, { update: 'customers', id: 1, increment: { visits: 1 } }))).toBe(
    'refused_by_rule',
  );
  expect(
    (await admin.post(`/api/workflows/${await server.idOf('visit')}/preview`, { recordId: 2 })).body.stopsAt
      .error,
  ).toBe(refuse);
  expect(server.customer(1).visits).toBe(0);

  expect(
    (await write(admin, 'update', { collectionName: 'customers', recordId: 1, attributes: { risk: 1 } }))
      .status,
  ).toBe(200);
});

test('a rule is on the rows that go along, and on links', async () => {
  const { admin } = await ruled({ stay: { on: [{ delete: 'lines' }, { update: 'orders' }], refuse: 'No.' } });
  const link = { collectionName: 'customers', relationName: 'orders', parentRecordId: 2, targetRecordId: 1 };

  expect(codeOf(await write(admin, 'delete', { collectionName: 'orders', recordIds: [3] }))).toBe(
    'refused_by_rule',
  );
  expect(codeOf(await write(admin, 'associate', link))).toBe('refused_by_rule');
  expect((await write(admin, 'delete', { collectionName: 'orders', recordIds: [1] })).status).toBe(200);
});

test.each([
  ['a field that the write leaves alone', { when: 'before.risk > 50' }, [true, false]],
  ['both sides', { when: 'after.visits - before.visits > 1' }, [false, false]],
  ['the channel', { when: 'user.channel == "api"' }, [true, true]],
  ['an expression that fails', { when: 'before.note.size() > 9' }, [true, true]],
  ['a misspelt field', { on: { update: 'customers', fields: ['vistis'] } }, [true, true]],
  ['a misspelt collection', { on: { update: 'Customer' } }, [true, true]],
])('a rule with %s', async (_, rule, refused) => {
  const { admin } = await ruled({ only: { ...ON_VISITS, refuse: 'No.', ...rule } });
  const answers = [];
  for (const recordId of [1, 2])
    answers.push(
      await write(admin, 'update', { collectionName: 'customers', recordId, attributes: { visits: 1 } }),
    );

  expect(answers.map(({ status }) => status === 422)).toEqual(refused);
});

test('text that looks like a link to a new row does not pass for the old value', async () => {
  const rule = { on: { update: 'customers' }, when: 'after.name != before.name', refuse: 'No.' };
  const { admin } = await ruled({ rule });
  const input = { collectionName: 'customers', recordId: 1, attributes: { name: 'Other ${{' } };

  expect(codeOf(await write(admin, 'update', input))).toBe('refused_by_rule');
});

test('a call meets the rules of its connector, by its values', async () => {
  const service = await startService();
  const call = {
    id: 'pay',
    type: 'http',
    connector: 'bank',
    method: 'POST',
    mode: 'auto',
    path: '/pay',
    body: { risk: '${{ record.risk }}' },
  };
  const server = await ruled(
    { risky: { on: { connector: 'bank' }, when: 'values.body.risk > 50', refuse: 'Too risky.' } },
    { pay: flow([call]) },
    { connectors: { bank: { type: 'http', url: service.url } } },
  );

  expect(lastEntry(await server.run('pay', 1)).context.error).toBe('Too risky.');
  expect((await server.run('pay', 2)).runState).toBe('finished');
  expect(service.requests).toHaveLength(1);
});

test('check names each mistake in a rule, with its line', async () => {
  const rules = {
    one: { on: { update: 'customer' }, when: 'values.x', approval: { inbox: 'payment' } },
    two: {
      on: { write: 'orders', fields: ['totl'] },
      budget: { sum: 'after.totl', max: 5, per: '1d' },
      refuse: 'No.',
    },
  };
  const { code, stdout } = await countersign(['check', '--dir', createProject({ settings: { rules } }).dir]);

  expect(code).toBe(1);
  for (const problem of [
    'collection "customer". Did you mean "customers"',
    'has "values"',
    'inbox "payment"',
    'field "totl". Did you mean "total"',
  ])
    expect(stdout).toMatch(new RegExp(`countersign.yaml:\\d+: .*${problem}`));
});

test('a step is tested on its row as it is at the write', async () => {
  const rules = { risky: { ...ON_VISITS, when: 'before.risk > 50', refuse: 'Too risky.' } };
  const server = await ruled(rules, { visit: flow([ASK, { ...VISIT, mode: 'confirm' }]) });
  const run = await server.answer(await server.run('visit', 2));
  server.shop.exec('update customers set risk = 99');

  expect(lastEntry(await server.answer(run, CONFIRM)).context.error).toBe('Too risky.');
});

test('an email is refused or waits for approval, by its values', async () => {
  const smtp = await startSmtp();
  const tell = {
    id: 'tell',
    type: 'email',
    mode: 'auto',
    to: 'a@example.com',
    subject: '${{ record.name }}',
    text: 'Hello',
  };
  const rules = {
    never: { on: { email: true }, when: 'values.subject == "Ben Sample"', refuse: 'Not Ben.' },
    read: { on: { email: true }, approval: FINANCE },
  };
  const server = await ruled(
    rules,
    { tell: flow([tell]) },
    { email: smtp.settings, notify: { payments: { email: true } } },
  );
  const finance = await server.finance();
  const sentTo = (address) => smtp.messages.filter(({ recipients }) => recipients.includes(address));
  expect(lastEntry(await server.run('tell', 2)).context.error).toBe('Not Ben.');

  const run = await server.run('tell', 1);
  await expect.poll(() => sentTo(finance.user.email)).toHaveLength(1);
  expect(sentTo(tell.to)).toEqual([]);

  expect((await server.answer(run, CONFIRM, finance)).runState).toBe('finished');
  expect(sentTo(tell.to)).toMatchObject([{ subject: 'Ana Sample' }]);
});

test("a rule tests what was typed into a step's form, and its approvers cannot alter that", async () => {
  const server = await ruled(MANY, { form: flow([FORM]) });
  const finance = await server.finance();
  const run = await server.answer(await server.run('form', 1), { ...CONFIRM, values: { visits: 9 } });
  expect((await finance.get(`/api/runs/${run.id}/detail`)).body.task).toMatchObject({
    rule: 'many',
    change: { after: { visits: 9 } },
  });

  await expect(server.answer(run, { ...CONFIRM, values: { visits: 99 } }, finance)).rejects.toThrow(
    'refused',
  );
  expect((await server.answer(run, CONFIRM, finance)).runState).toBe('finished');
  expect(server.customer(1).visits).toBe(9);
});
