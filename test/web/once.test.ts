import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { gate } from '../support/loopback.ts';
import { startServer } from '../support/server.ts';
import { flow, VISIT } from '../support/shop.ts';
import { startWithActions, VISIT_ACTION } from '../tools/company.ts';

async function choose(page, action: string) {
  await press(page, 'Actions');
  await page.getByRole('menuitem', { name: action }).click();
}

async function slowDoubleClick(page, name: string) {
  const button = page.getByRole('button', { name, exact: true });
  await button.click({ trial: true });
  const { x, y } = await button.boundingBox();

  await page.mouse.click(x + 8, y + 8);
  await sleep(450);
  await page.mouse.click(x + 8, y + 8);
}

describe.skipIf(!hasChromium)('a click does one thing, once', () => {
  const { pageOf } = useChromium();

  test('a slow double click does not confirm the next step', async () => {
    const confirm = { ...VISIT, mode: 'confirm' };
    const server = await startServer({ workflows: { twice: flow([confirm, { ...confirm, id: 'again' }]) } });
    await server.run('twice', 1);
    const page = await pageOf(server, server.admin, '/runs/1');

    await slowDoubleClick(page, 'Confirm');
    await page.getByRole('heading', { name: 'again' }).waitFor();
    await page.getByRole('button', { name: 'Confirm' }).click({ trial: true });
    expect(server.customer(1).visits).toBe(1);
  });

  test('an action runs once on a double click, and when its reply is lost and it is pressed again', async () => {
    const server = await startWithActions([VISIT_ACTION]);
    const page = await pageOf(server, server.admin, '/records/customers/1');

    await choose(page, 'Visit');
    await slowDoubleClick(page, 'Run');
    await see(page, 'Visited Ana Sample.');
    await press(page, 'Done');
    expect(server.customer(1).visits).toBe(1);

    await page.route('**/actions/execute', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await choose(page, 'Visit');
    await press(page, 'Run');
    await page.getByRole('alert').waitFor();
    await press(page, 'Run');
    await see(page, 'Visited Ana Sample.');
    expect(server.customer(1).visits).toBe(2);
  });

  test('an action cannot be closed while it runs, and keeps its message when it deletes its record', async () => {
    const [began, held] = [gate(), gate()];
    const remove = {
      name: 'remove',
      collection: 'customers',
      async run({ records: [{ id }], data }) {
        began.open();
        await held.opened;
        await data.delete('customers', [id]);

        return 'Removed for good.';
      },
    };
    const server = await startWithActions([remove]);
    const page = await pageOf(server, server.admin, '/records/customers/3');

    await choose(page, 'Remove');
    await press(page, 'Run');
    await began.opened;
    await page.getByRole('button', { name: 'Cancel', disabled: true }).waitFor();
    await page.keyboard.press('Escape');
    expect(await page.getByRole('button', { name: 'Cancel' }).isDisabled()).toBe(true);
    held.open();
    await see(page, 'Not found');
    await see(page, 'Removed for good.');
  });

  test('a bulk action takes only the ticked rows that are still shown', async () => {
    const name = {
      name: 'name',
      collection: 'customers',
      scope: 'bulk',
      run: ({ records }) => `Got ${records.map(({ id }) => id)}.`,
    };
    const drop = { ...name, name: 'drop', run: ({ data }) => data.delete('customers', [3]) };
    const server = await startWithActions([name, drop]);
    const page = await pageOf(server, server.admin, '/records/customers');

    await page.getByLabel('Select 1').check();
    await page.getByLabel('Search').fill('FR');
    await page.getByLabel('Select 1').waitFor({ state: 'detached' });
    for (const id of [2, 3]) await page.getByLabel(`Select ${id}`).check();
    for (const action of ['Drop', 'Name']) {
      if (action === 'Name') await press(page, 'Done');
      await choose(page, action);
      await press(page, 'Run');
    }
    await see(page, 'Got 2.');
  });

  test('a dynamic form sends nothing of a hidden field, and outlives a failed request and a failed upload', async () => {
    const kind = { type: 'string', enum: ['plain', 'proof'], required: true };
    const action = {
      name: 'attach',
      collection: 'customers',
      form: (values) => ({
        kind,
        ...(values.kind === 'proof' && { file: { type: 'file' }, size: { type: 'string', enum: ['A4'] } }),
      }),
      run: ({ values }) => `Got ${JSON.stringify(values)}`,
    };
    const server = await startWithActions([action]);
    const page = await pageOf(server, server.admin, '/records/customers/1');
    await choose(page, 'Attach');

    await page.getByLabel('Kind').waitFor();
    await page.route('**/actions/form', (route) => route.abort());
    await page.getByLabel('Kind').selectOption('proof');
    await page.getByRole('alert').waitFor();
    expect(await page.getByLabel('Kind').inputValue()).toBe('proof');
    await page.unroute('**/actions/form');
    await press(page, 'Try again');

    await page.route(
      (url) => url.pathname.includes('upload'),
      (route) => route.abort(),
      { times: 1 },
    );
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('a') });
    await press(page, 'Upload again');
    await expect.poll(() => server.inStore('select size from uploads')).toEqual([{ size: 1 }]);
    await page.getByLabel('Size', { exact: true }).selectOption('A4');

    await page.getByLabel('Kind').selectOption('plain');
    await page.getByLabel('Size', { exact: true }).waitFor({ state: 'detached' });
    await page.getByLabel('Kind').selectOption('proof');
    await page.getByLabel('Size', { exact: true }).waitFor();
    await press(page, 'Run');
    await see(page, /Got \{"kind":"proof"(,"\w+":null)*\}/);
  });

  test('saving a user whom another admin has changed is a conflict, and tags keep their case', async () => {
    const server = await startServer();
    const { user } = await server.person({ level: 'admin', tags: { salesRegion: 'FR' } });
    const page = await pageOf(server, server.admin, `/admin/users/${user.id}`);

    await see(page, 'salesRegion=FR');
    await press(page, 'Edit');
    await server.admin.patch(`/api/users/${user.id}`, { level: 'user' });
    await press(page, 'Save');
    await see(page, 'Somebody has changed this user meanwhile');
    expect(await server.inStore('select level from users where id = ?', user.id)).toEqual([
      { level: 'user' },
    ]);
  });

  test('a click beside a new token does not discard it, and a retry says what came of it', async () => {
    const server = await startServer({
      workflows: { bad: flow([{ ...VISIT, set: { name: '${{ record.note }}' } }]) },
    });
    await server.run('bad', 1);
    const page = await pageOf(server, server.admin, '/account');

    await press(page, 'New token');
    await page.getByLabel('Name').fill('Sample');
    await press(page, 'Create token');
    await see(page, 'Copy it now');
    await page.mouse.click(5, 5);
    await press(page, 'Done');

    await page.goto(`${server.url}/runs/1`);
    await press(page, 'Retry');
    await see(page, 'The step is being tried again.');
    await see(page, 'It has been tried again 1 time');
  });
});
