import { describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { flow, VISIT } from '../support/shop.ts';

const approval = { inbox: 'payments' };
const rules = {
  'orders-stay': { on: { delete: 'orders' }, refuse: 'Orders are cancelled, never deleted.' },
  visits: { on: { update: 'customers', fields: ['visits'] }, approval },
  daily: {
    on: { create: 'orders' },
    budget: { sum: 'after.total', max: 100, per: '1d', by: 'user.id' },
    approval,
  },
};

describe.skipIf(!hasChromium)('rules', () => {
  const { pageOf } = useChromium();
  const start = () => startServer({ settings: { rules }, workflows: { visit: flow([VISIT]) } });
  const order = ({ admin }, total) =>
    admin.post('/api/data/create', {
      collectionName: 'orders',
      attributes: { customer_id: 1, total, status: 'new' },
    });

  test('the Rules page says each rule in words, with what is spent', async () => {
    const server = await start();
    await order(server, '60.10');
    const page = await pageOf(server, server.admin, '/admin/rules');

    await see(page, 'Deleting a record of orders is refused.');
    await see(page, 'Orders are cancelled, never deleted.');
    await see(page, '60.1 of 100 spent by admin@example.com');
    await see(page, 'Changing a record of customers, if that touches visits, needs the approval of 1 person');
    await see(page, 'would pass 100 within 1 day for one user.');
    await expectAccessible(page);
  });

  test('a task says which rule asks', async () => {
    const server = await start();
    const run = await server.run('visit', 1);
    const page = await pageOf(
      server,
      await server.person({ team: 'finance', role: 'reader' }),
      `/runs/${run.id}`,
    );

    await see(page, 'The rule "visits" asks this of Payments');
    await expectAccessible(page);
    await press(page, 'Approve');
    await expect.poll(() => server.customer(1).visits).toBe(1);
  });

  test('a request says which rule asks', async () => {
    const server = await start();
    const { approvalRequestId } = (await order(server, 150)).body;
    const finance = await server.person({ team: 'finance', role: 'reader' });
    const page = await pageOf(server, finance, `/inbox?approval=${approvalRequestId}`);

    await see(page, 'The rule "daily" asks this of Payments');
    await expectAccessible(page);
    await press(page, 'Approve and write');
    await see(page, 'The rows are written.');
  });
});
