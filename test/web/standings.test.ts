import { describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { flow, SHOP_SETTINGS, VISIT } from '../support/shop.ts';

const BOT = { email: 'bot@example.com', isService: true };
const WATCH = { segment: 'unverified', every: '1s', runAs: BOT.email };
const SOON = { timeout: 15_000 };

describe.skipIf(!hasChromium)('a page that stays open', () => {
  const { pageOf } = useChromium();

  async function open(workflow, settings = {}) {
    const server = await startServer({ workflows: { visit: workflow }, settings });
    const id = await server.idOf('visit');
    const bot = await server.person(BOT);

    return {
      server,
      id,
      bot,
      path: `/workflows/${id}`,
      set: (triggers) => server.admin.send('PATCH', `/api/workflows/${id}/triggers`, triggers),
    };
  }

  test('has a watch take the records that it passed over, once, and shows it failing', async () => {
    const { server, path, set, bot } = await open(flow([VISIT]));
    const visits = () => [1, 2, 3].map((id) => server.customer(id).visits);
    await set({ watch: WATCH });
    const page = await pageOf(server, server.admin, path);

    await see(page, 'Last firing: none yet');
    server.shop.exec("update customers set status = 'pending' where id = 3");
    await see(page, /Last firing: (?!none)/);
    await expect.poll(visits, SOON).toEqual([0, 0, 1]);

    await press(page, 'Edit');
    await page.getByLabel('Every', { exact: true }).fill('often');
    await press(page, 'Save and switch on');
    await see(page.getByRole('alert'), /^Every: /);
    await page.getByLabel('Every', { exact: true }).fill('1s');
    await page.getByLabel('Also start on the records').check();
    await press(page, 'Save and switch on');
    await expect.poll(visits, SOON).toEqual([1, 1, 1]);

    await page.goto(`${server.url}/workflows`);
    await see(page, 'Watch');
    await server.admin.send('PATCH', `/api/users/${bot.user.id}`, { disabled: true });
    await see(page, 'Watch is failing');
    await expectAccessible(page);
    expect(visits()).toEqual([1, 1, 1]);
  });

  test('refuses a user who can start nothing, and warns of a segment that the workflow does not run on', async () => {
    const { customers } = SHOP_SETTINGS.collections;
    const segments = {
      ...customers.segments,
      verified: { field: 'status', operator: 'Equal', value: 'verified' },
    };
    const { server, path, set } = await open(flow([VISIT], { segments: ['verified'] }), {
      collections: { customers: { ...customers, segments } },
      roles: { ...SHOP_SETTINGS.roles, nothing: { collections: { orders: { can: ['read'] } } } },
    });
    await server.person({ ...BOT, email: 'blind@example.com', role: 'nothing' });
    await set({ watch: WATCH });
    const page = await pageOf(server, server.admin, path);

    await see(page, 'This workflow runs only on records in "verified".');
    await expectAccessible(page);
    await press(page, 'Edit');
    await page.getByLabel('Run as').selectOption('blind@example.com');
    await press(page, 'Save and switch on');
    await see(page, 'which cannot read "customers", so no run would start');
  });

  test("has a webhook's sample that works, with a record among its inputs", async () => {
    const inputs = { order: { type: 'record', collection: 'orders' }, amount: { type: 'number', min: 5 } };
    const { server, id, path } = await open(flow([VISIT], { inputs }));
    const page = await pageOf(server, server.admin, path);
    const { webhookUrl } = (await server.admin.get(`/api/workflows/${id}`)).body;

    const sample = JSON.parse(await page.getByText('"record_id"').innerText());
    const sent = await (await server.admin.withToken('webhook')).post(new URL(webhookUrl).pathname, sample);
    expect(sent.body).toEqual({ runId: 1 });
  });

  test('lists a token that was made elsewhere', async () => {
    const server = await startServer();
    const page = await pageOf(server, server.admin, '/account');

    await page.getByRole('table', { name: 'Tokens' }).waitFor();
    await server.admin.withToken('api', { name: 'Made by a command' });
    await see(page, 'Made by a command');
  });
});
