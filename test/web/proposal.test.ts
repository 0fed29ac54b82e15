import { describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { flow, SHOP_SQL } from '../support/shop.ts';

describe.skipIf(!hasChromium)("a proposal's page", () => {
  const { pageOf } = useChromium();

  test('shows the rows, says when they have changed, and writes them on one click', async () => {
    const server = await startServer();
    const assistant = await server.admin.assistant({ scopes: ['mcp:read', 'mcp:action'] });
    const { url } = await assistant.call('proposeChange', {
      reason: '<b>Goodwill</b> for the late order',
      writes: [
        { update: 'customers', id: 1, set: { status: 'verified' }, increment: { balance: 10 } },
        { create: 'vouchers', set: { code: 'SORRY' } },
        { delete: 'orders', id: 1 },
      ],
    });
    const page = await pageOf(server, server.admin, url.slice(server.url.length));
    const updated = page.getByRole('table', { name: 'Update Customers' });

    await see(page, '<b>Goodwill</b> for the late order');
    expect(await updated.innerText()).toMatch(/99\.50.*109\.50/s);
    await expectAccessible(page);

    server.shop.exec('update customers set balance = 5 where id = 1');
    await press(page, 'Approve and write');
    await expect.poll(() => updated.innerText()).toMatch(/5\.00.*15\.00/s);
    expect(server.customer(1).balance).toBe(5);

    await press(page, 'Approve and write');
    await see(page, 'The rows are written.');
    expect(server.customer(1)).toMatchObject({ balance: 15, status: 'verified' });
  });

  test.each(['request', 'task'])(
    'a %s groups and counts the rows that go along, and names the triggers',
    async (kind) => {
      const writes = [{ delete: 'orders', id: 1 }];
      const server = await startServer({
        workflows: { cancel: flow([{ id: 'cancel', type: 'change', writes }]) },
        sql: `${SHOP_SQL};
        create table payments (id integer primary key, order_id integer references orders on delete cascade, amount decimal(8,2));
        create table parcels (id integer primary key, order_id integer references orders on delete set null);
        create trigger restock after delete on orders begin select 1; end;
        insert into payments values (1, 1, 5), (2, 1, 7); insert into parcels values (1, 1)`,
      });
      const assistant = await server.admin.assistant();
      const { url } =
        kind === 'task'
          ? (await server.run('cancel', 1)).summary
          : await assistant.call('proposeChange', { reason: 'Sample', writes });
      const page = await pageOf(server, server.admin, url.slice(server.url.length));

      await see(page, '3 more rows go along.');
      await see(page, '2 rows in Payments');
      await see(page, /fires the database's trigger restock/);
      await expectAccessible(page);
    },
  );
});
