import { expect, test } from 'vitest';
import { SETTINGS, SQL } from '../masks/company.ts';
import { startServer } from '../support/server.ts';
import { SHOP_SQL } from '../support/shop.ts';
import { startSmtp } from '../support/smtp.ts';
import { throughEachDoor } from './doors.ts';

const approval = { inbox: 'payments' };
const decide = (by, id) => by.post(`/api/approvals/${id}/decision`, { decision: 'approve' });

throughEachDoor((connect) => {
  test('a refusal says whether and when waiting helps', async () => {
    const rules = {
      stay: { on: { delete: 'orders' }, refuse: 'Orders stay.' },
      daily: {
        on: { create: 'orders' },
        budget: { sum: 'after.total', max: 100, per: '1d' },
        refuse: 'Enough.',
      },
    };
    const assistant = await connect((await startServer({ settings: { rules } })).admin);
    const order = (total) => ({
      collectionName: 'orders',
      attributes: { customer_id: 1, total, status: 'new' },
    });
    await assistant.call('create', order(60));

    expect(await assistant.refusal('delete', { collectionName: 'orders', recordIds: [1] })).toEqual({
      code: 'refused_by_rule',
      retryable: false,
      text: 'Orders stay. Retrying will not help: a rule refuses this, however it is made. Tell the person.',
    });
    expect((await assistant.refusal('create', order(101))).text).toContain('Waiting will not help');

    const forNow = await assistant.refusal('create', order(60));
    expect(forNow.text).toMatch(/^Enough\. There is room again at .* try again at that time\.$/);
    expect(forNow.text).not.toContain('will not help');
    expect(forNow.retryAfterSeconds).toBeGreaterThan(86_000);
  });
});

const CARDS = { collectionName: 'customers', relationName: 'cards', parentRecordId: 1 };

test.each([
  ['create', { collectionName: 'cards', attributes: { customer_id: 1 } }, [1, 2, 1]],
  ['update', { collectionName: 'cards', recordId: 1, attributes: { customer_id: 3 } }, [3, 2]],
  ['delete', { collectionName: 'cards', recordIds: [1] }, [2]],
  ['associate', { ...CARDS, targetRecordId: 2 }, [1, 1]],
  ['dissociate', { ...CARDS, targetRecordIds: [1] }, [null, 2]],
])(
  '%s waits for the approver of a rule, who is told and finds it in the inbox',
  async (tool, input, after) => {
    const smtp = await startSmtp();
    const server = await startServer({
      sql: `${SHOP_SQL} create table cards (id integer primary key, customer_id integer references customers (id));
      insert into cards values (1, 1), (2, 2);`,
      settings: {
        email: smtp.settings,
        notify: { payments: { email: true } },
        rules: { cards: { on: { write: 'cards' }, approval } },
      },
    });
    const owners = () => server.shop.prepare('select customer_id from cards order by id').pluck().all();
    const finance = await server.person({ team: 'finance', role: 'reader' });
    const assistant = await (await server.person({ role: 'admin' })).assistant();
    const { tools } = await assistant.client.listTools();
    expect(tools.find(({ name }) => name === tool).description).toContain('getApproval');

    const { approvalRequestId, url, message } = await assistant.call(tool, input);
    expect(message).toContain('"cards"');
    expect((await assistant.call(tool, input)).approvalRequestId).toBe(approvalRequestId);
    expect(await assistant.call('getApproval', { approvalRequestId })).toMatchObject({
      status: 'pending',
      rule: 'cards',
      mayDecide: [finance.user.email],
    });
    expect(owners()).toEqual([1, 2]);
    expect(JSON.stringify(await (await finance.assistant()).call('listTasks'))).toContain(url);
    await expect
      .poll(() => smtp.messages.flatMap(({ recipients }) => recipients))
      .toEqual([finance.user.email]);
    expect(smtp.messages[0].text).toContain(url);

    await decide(finance, approvalRequestId);
    expect((await assistant.call('getApproval', { approvalRequestId })).status).toBe('completed');
    expect(owners()).toEqual(after);
  },
);

test('a rule tests the true value of a masked field, which only somebody who sees it approves', async () => {
  const iban = { on: { update: 'customers', fields: ['iban'] }, when: 'before.salary == 7700001', approval };
  const server = await startServer({ sql: SQL, settings: { ...SETTINGS, rules: { iban } } });
  const [blind, seeing] = [
    await server.person({ team: 'finance' }),
    await server.person({ team: 'finance', role: 'admin' }),
  ];
  const assistant = await server.admin.assistant();
  const change = (recordId) =>
    assistant.call('update', {
      collectionName: 'customers',
      recordId,
      attributes: { iban: 'NEW-IBAN-9999' },
    });
  expect((await change(2)).recordId).toBe('2');

  const { approvalRequestId } = await change(1);
  const pending = await assistant.call('getApproval', { approvalRequestId });
  expect(JSON.stringify(pending)).not.toMatch(/zqmasked|7700001/i);
  expect(pending.mayDecide).toEqual([seeing.user.email]);
  expect((await blind.get(`/api/approvals/${approvalRequestId}`)).text).not.toMatch(/zqmasked|NEW-IBAN/i);
  expect((await decide(blind, approvalRequestId)).status).toBe(403);

  await decide(seeing, approvalRequestId);
  expect(server.customer(1).iban).toBe('NEW-IBAN-9999');
});
