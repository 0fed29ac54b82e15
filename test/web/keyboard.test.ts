import { describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { hasChromium, see, useChromium } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { ASK, flow } from '../support/shop.ts';

const PHONE = { viewport: { width: 390, height: 844 } };
const PICK = {
  id: 'pick',
  type: 'condition',
  mode: 'manual',
  options: [{ answer: 'Keep' }, { answer: 'Drop' }],
};
const workflows = { ask: flow([ASK]), pick: flow([PICK]) };

/** Once the button is at rest, as a person would see that it is. */
async function enterOn(page, name) {
  const button = page.getByRole('button', { name, exact: true });
  await button.click({ trial: true });
  await button.press('Enter');
}

describe.skipIf(!hasChromium)('by keyboard, on a phone', () => {
  const { pageOf } = useChromium();

  test('a note outlasts a reload, is added once, and leaves the focus in its box', async () => {
    const server = await startServer();
    const page = await pageOf(server, server.admin, '/records/customers/1', PHONE);
    const box = page.getByLabel('New note');

    await box.pressSequentially('Call first');
    await page.reload();
    await enterOn(page, 'Add note');
    await page.keyboard.press('Enter');
    await page.locator('.card', { hasText: 'Call first' }).waitFor();

    expect(await box.evaluate((each) => each === document.activeElement)).toBe(true);
    expect(await server.inStore('select id from notes')).toHaveLength(1);
    await expectAccessible(page);
  });

  test('arrow keys leave the last choice of notices, and an absence with no task says what it does', async () => {
    const server = await startServer();
    const person = await server.person();
    const page = await pageOf(server, person, '/account', PHONE);

    await page.getByLabel('An email for each notice').press('ArrowDown');
    await page.keyboard.press('ArrowDown');
    await see(page, 'Your choice is saved.');
    await expect.poll(async () => (await person.get('/api/me/notices')).body.choice).toBe('none');

    await page.getByLabel('Last day away').fill('2999-01-01');
    await page.getByLabel('Delegate').press('ArrowDown');
    await enterOn(page, 'Pass my tasks on');
    await see(page, 'New tasks go to your delegate.');
    await expectAccessible(page);
  });

  test('a bulk action that finds its runs gone is no success, and Reports fits', async () => {
    const server = await startServer({ workflows });
    await server.run('ask', 1);
    const page = await pageOf(server, server.admin, '/runs', PHONE);

    await enterOn(page, 'All matching runs');
    await page.getByRole('menuitem', { name: 'Abort' }).press('Enter');
    await see(page, '1 run would be aborted');
    await expectAccessible(page);
    await server.admin.post('/api/runs/1/abort', {});
    await enterOn(page, 'Abort 1 run');
    await see(page.locator('[data-tone=warn]'), '0 runs aborted.');
    await expectAccessible(page);

    await page.goto(`${server.url}/reports`);
    await page.getByRole('table', { name: 'Steps' }).waitFor();
    await page.getByLabel('Loading').first().waitFor({ state: 'detached' });
    await expectAccessible(page);
  });

  test('tasks of two kinds say why they cannot be answered together', async () => {
    const server = await startServer({ workflows });
    await server.run('ask', 1);
    await server.run('pick', 2);
    const page = await pageOf(server, server.admin, '/inbox', PHONE);

    for (const position of [0, 1]) await page.getByRole('checkbox').nth(position).press('Space');
    await enterOn(page, 'Answer');
    await see(page, 'These tasks have no answer in common.');
    await expectAccessible(page);
  });
});
