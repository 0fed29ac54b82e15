import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { ASK, flow, VISIT } from '../support/shop.ts';

const HOUR = 3_600_000;
const workflows = {
  '=Review': flow([ASK, { ...ASK, id: 'second', title: 'Have a second look at the whole file' }]),
  visit: flow([VISIT]),
  ship: flow([{ ...ASK, title: 'Pack it' }], { collection: 'orders' }),
};

describe.skipIf(!hasChromium)('Running it', () => {
  const { pageOf } = useChromium();

  test('Runs searches and filters, and a bulk action shows its dry run first and keeps to it', async () => {
    const server = await startServer({ workflows });
    const person = await server.person();
    await server.run('=Review', 1, { by: person });
    await server.run('=Review', 2);
    const page = await pageOf(server, person, '/runs');
    const rows = () => page.getByRole('table', { name: 'Runs' }).locator('tbody tr').allInnerTexts();

    await page.getByLabel('Started by me').click();
    await expect.poll(rows).toEqual([expect.stringContaining('Ana')]);
    await page.getByLabel('Started by me').click();
    await page.getByLabel('Search runs').fill('ben');
    await expect.poll(rows).toEqual([expect.stringContaining('Ben')]);
    await page.getByLabel('Search runs').fill('review');
    await expect.poll(rows).toHaveLength(2);

    await press(page, 'All matching runs');
    await page.getByRole('menuitem', { name: 'Abort' }).click();
    await see(page, '2 runs would be aborted');
    const latecomer = await server.run('=Review', 3);
    await server.admin.post('/api/runs/1/abort', {});
    await press(page, 'Abort 2 runs');

    await see(page, '1 run aborted.');
    await see(page, '1 run left out. The run has already ended');
    expect((await server.settled(latecomer.id)).runState).toBe('started');
  });

  test("a run's page moves it to the current version", async () => {
    const server = await startServer({ workflows });
    const { id } = await server.run('=Review', 1);
    server.writeWorkflow('=Review', flow([{ ...ASK, title: 'Look at it anew' }]));
    await server.restart();
    const page = await pageOf(server, server.admin, `/runs/${id}`);

    await press(page, 'Move to the current version');
    await press(page, 'Move 1 run');
    await see(page, '1 run moved.');
    await press(page.getByRole('dialog'), 'Done');

    await see(page, 'Look at it anew');
    expect(await page.getByRole('button', { name: 'Move to the current version' }).count()).toBe(0);
  });

  test('Reports draws charts, colours the diagram and downloads its figures', async () => {
    const server = await startServer({ workflows });
    for (const [recordId, confirm] of [
      [1, true],
      [2, true],
      [3, false],
    ]) {
      const first = await server.after(HOUR, await server.run('=Review', recordId));
      const second = await server.after(20 * HOUR, await server.answer(first, { confirm: true }));
      await server.answer(second, { confirm });
    }
    await server.run('visit', 1);
    const page = await pageOf(server, await server.person(), '/reports');

    await see(page, 'Waits 20 hr');
    expect(await page.locator('.step-node[data-tone=bad]').innerText()).toContain('second look');
    expect(await page.locator('.step-node[data-tone=good]').innerText()).toContain('Waits 1 hr');
    for (const name of ['Runs started', 'Waiting time by step', 'Declines'])
      await page.getByRole('region', { name }).locator('.recharts-rectangle').first().waitFor();

    const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download CSV')]);
    const rows = parse(readFileSync(await download.path()), { columns: true, bom: true });
    expect(rows[0]).toMatchObject({ workflow: "'=Review", started: '3', aborted: '1' });
    expect(rows.find(({ stepId }) => stepId === 'second')).toMatchObject({
      declined: '1',
      'waitSeconds.p50': expect.stringMatching(/^7200\d$/),
    });
  });

  test('a record shows its open tasks and its notes as text, and so does its task', async () => {
    const server = await startServer({ workflows });
    await server.run('ship', 2);
    await server.run('=Review', 1);
    const page = await pageOf(server, await server.person(), '/records/customers/1');
    const text = '<img src=x> **Call** first';

    await page.getByLabel('New note').fill(text);
    await press(page, 'Add note');
    await page.locator('.card', { hasText: text }).waitFor();
    await see(page.getByRole('table', { name: 'Open tasks' }), 'Pack it');

    await page.getByRole('table', { name: 'Open tasks' }).getByRole('link', { name: 'Have a look' }).click();
    await see(page.getByRole('region', { name: 'Notes on the record' }), text);
    await page.getByLabel('New note').fill('On it');
    await page.getByRole('button', { name: 'Done' }).click({ trial: true });
    await page.getByLabel('New note').press('Control+Enter');
    await page.locator('.card', { hasText: 'On it' }).waitFor();
    expect((await server.settled(2)).summary.status).toBe('waiting');
  });

  test('Account passes tasks on, and takes them again', async () => {
    const server = await startServer();
    const person = await server.person();
    const page = await pageOf(server, person, '/account');

    await page.getByLabel('Last day away').fill('2999-01-01');
    await page.getByLabel('Delegate').selectOption('admin@example.com');
    await press(page, 'Pass my tasks on');
    await see(page, 'go to admin@example.com');
    expect((await person.get('/api/me/away')).body.delegateId).toBe(server.admin.user.id);

    await press(page, "I'm back");
    await see(page, 'New tasks come to you again.');
  });
});
