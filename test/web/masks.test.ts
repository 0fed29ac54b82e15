import { describe, expect, test } from 'vitest';
import { SETTINGS, SQL } from '../masks/company.ts';
import { hasChromium, see, useChromium } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { flow } from '../support/shop.ts';

const job = flow([
  {
    id: 'move',
    type: 'update-data',
    mode: 'confirm',
    prompt: 'Stop paying to ${{ record.iban }}?',
    set: { iban: 'NEW-IBAN-9999' },
  },
]);

describe.skipIf(!hasChromium)('masks', () => {
  const { pageOf } = useChromium();

  test('a masked value is marked as one, and its task says who must approve', async () => {
    const server = await startServer({ sql: SQL, settings: SETTINGS, workflows: { job } });
    const run = await server.run('job', 1);
    const page = await pageOf(server, await server.person(), `/runs/${run.id}`);

    await see(page, 'Stop paying to ••••3000?');
    await see(page, /somebody who sees it must approve/);
    expect(await page.content()).not.toMatch(/zqmasked/i);

    await page.goto(`${server.url}/records/customers`);
    await see(page, '••••4000');
    expect(await page.getByRole('img', { name: 'masked' }).count()).toBe(8);
  });

  test('somebody for whom the written value is masked may decline, and cannot confirm', async () => {
    const server = await startServer({ sql: SQL, settings: SETTINGS, workflows: { job } });
    const run = await server.run('job', 1);
    const page = await pageOf(server, await server.person(), `/runs/${run.id}`);

    await see(page, /somebody who sees it must approve/);
    expect(await page.getByRole('button', { name: 'Confirm' }).count()).toBe(0);

    await page.getByRole('button', { name: 'Decline' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Decline' }).click();
    await see(page, /was declined/);
  });
});
