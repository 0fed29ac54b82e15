import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { publicKeyOf, whyNotGenuine } from '../../src/audit/evidence-file.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { flow, SHOP_SQL, VISIT } from '../support/shop.ts';

const options = {
  workflows: {
    visit: flow([
      { ...VISIT, set: { ...VISIT.set, status: 'seen' } },
      { id: 'greet', type: 'trigger-action', mode: 'auto', action: 'greet' },
    ]),
  },
  files: { 'actions.mjs': "export default [{ name: 'greet', collection: 'customers', run() {} }];" },
};

describe.skipIf(!hasChromium)('undo and evidence', () => {
  const { pageOf } = useChromium();

  test.each([
    ["a run's page", '/runs/1'],
    ['an activity entry', '/activity?runId=1'],
  ])('%s leads to what is taken back, what has changed since and what cannot be undone', async (_, path) => {
    const server = await startServer(options);
    await server.run('visit', 1);
    server.shop.exec("update customers set status = 'closed' where id = 1");
    const page = await pageOf(server, server.admin, path);

    await press(page, 'Undo');
    await page.getByLabel('Reason').fill('Wrong customer');
    await press(page, 'Ask to undo');
    expect(await page.getByRole('table', { name: 'Changed since' }).innerText()).toMatch(/seen.*closed/s);
    expect(await page.getByText('Cannot be undone:').count()).toBe(path === '/runs/1' ? 1 : 0);
    await expectAccessible(page);

    await press(page, 'Approve and write');
    await see(page, 'The rows are written.');
    expect(server.customer(1)).toMatchObject({ visits: 0, status: 'closed' });

    await page.goto(`${server.url}/activity?collectionName=customers&recordId=1`);
    await see(page, 'Undone by request 1');
    await see(page, 'Changed outside Countersign');
    await expectAccessible(page);

    await page.goto(`${server.url}/runs/1`);
    await see(page, 'Undone by request 1');
    await expectAccessible(page);
  });

  test('Activity shows a file by its size and digest, and its record folds it', async () => {
    const server = await startServer({ sql: `${SHOP_SQL} alter table customers add scan blob` });
    const attributes = { scan: Buffer.alloc(2000).toString('base64') };
    await server.admin.post('/api/data/update', { collectionName: 'customers', recordId: 1, attributes });
    const page = await pageOf(server, server.admin, '/activity?collectionName=customers&recordId=1');

    await page.getByText('Before and after').click();
    await see(page, /A file of 2 kB SHA-256 \w{64}/);
    await expectAccessible(page);

    await page.goto(`${server.url}/records/customers/1`);
    await page.getByText('Encoded data, 2 kB').press('Enter');
    await see(page, attributes.scan);
    await expectAccessible(page);
  });

  test('the downloaded evidence verifies', async () => {
    const server = await startServer(options);
    await server.run('visit', 1);
    const page = await pageOf(server, server.admin, '/runs/1');
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download evidence')]);

    expect(
      whyNotGenuine(readFileSync(await download.path()), publicKeyOf(server.core.secret)),
    ).toBeUndefined();
  });
});
