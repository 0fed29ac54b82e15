import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { flow, SHOP_SETTINGS } from '../support/shop.ts';

const SCRIPT = '<script>document.title = "ran"</script>';
const NOTE = { id: 'note', type: 'update-data', mode: 'auto', set: { note: '${{ inputs.note }}' } };
const note = flow([NOTE], { segments: ['unverified'], inputs: { note: { type: 'string', required: true } } });

const ATTACH = `export default [{
  name: 'attach', collection: 'customers', scope: 'single', form: { file: { type: 'file', required: true } },
  run: ({ values: { file } }) => \`Kept \${file.name}, \${file.size} bytes\`,
}];`;

const ON_MANY = `export default [
  { name: 'remind', collection: 'customers', scope: 'bulk', run: ({ records }) => \`Reminded \${records.length}\` },
  { name: 'recount', collection: 'customers', scope: 'global', run: ({ records }) => \`Recounted with \${records.length}\` },
];`;

describe.skipIf(!hasChromium)('records', () => {
  const { pageOf } = useChromium();

  test('a record is found, and a workflow is previewed and started on it by hand', async () => {
    const server = await startServer({ workflows: { note, hidden: { ...note, visible: false } } });
    const page = await pageOf(server, await server.person(), '/records/customers');

    await page.getByLabel('Segment').selectOption('unverified');
    await page.getByLabel('Search').fill('ben');
    await page.getByText('Ana Sample').waitFor({ state: 'detached' });
    await page.waitForURL(/segment=unverified&search=ben/);
    await page.getByRole('link', { name: '2', exact: true }).click();
    await see(page, '7.25');

    await press(page, 'Start workflow');
    await page.getByRole('menuitem', { name: 'note' }).waitFor();
    expect(await page.getByRole('menuitem').count()).toBe(1);
    await page.getByRole('menuitem').click();
    await page.getByRole('textbox', { name: 'Note', exact: true }).fill('Called back');
    await see(page.getByRole('table', { name: 'Before and after' }), 'Called back');
    expect(server.customer(2).note).toBeNull();

    await press(page, 'Start');
    await see(page, 'The run finished');
    expect(server.customer(2).note).toBe('Called back');
    expect(await server.settled(1)).toMatchObject({ triggerType: 'manual' });
  });

  test('markup and formulas stay text on pages and in the export, and an odd key keeps its page', async () => {
    const key = '=1+1/50% #é?';
    const use = flow([{ ...NOTE, mode: 'confirm', set: { uses: 1 } }], { collection: 'vouchers' });
    const server = await startServer({ workflows: { note, use } });
    server.shop.prepare('update customers set name = ? where id = 1').run(SCRIPT);
    server.shop.prepare('insert into vouchers (code) values (?)').run(key);
    await server.run('note', 1, { inputs: { note: SCRIPT } });
    await server.answer(await server.run('use', key), { confirm: true, comment: '=1+1' });

    const page = await pageOf(server, server.admin, '/runs/1');
    await see(page, `note: ${SCRIPT}`);
    await page.getByRole('link', { name: SCRIPT }).click();
    await page.getByRole('heading', { name: SCRIPT, exact: true }).waitFor();

    await page.getByRole('navigation').getByRole('link', { name: 'Activity' }).click();
    await see(page, 'Seal verified');
    const download = page.waitForEvent('download');
    await press(page, 'Export CSV');
    const csv = readFileSync(await (await download).path(), 'utf8');
    expect(csv).toContain(`"'=1+1"`);
    expect(csv).toContain('<script>');
    expect(csv).not.toMatch(/(^|,)"?=/m);

    await page.getByRole('link', { name: key }).first().click();
    await page.reload();
    await page.getByRole('heading', { name: `Vouchers #${key}` }).waitFor();
  });

  test('a bulk action runs on the ticked records, and a global one on none', async () => {
    const server = await startServer({ files: { 'actions.mjs': ON_MANY } });
    const page = await pageOf(server, server.admin, '/records/customers');

    for (const [name, outcome] of [
      ['Remind', 'Reminded 2'],
      ['Recount', 'Recounted with 0'],
    ]) {
      for (const id of [1, 3]) await page.getByLabel(`Select ${id}`).check();
      await press(page, 'Actions');
      await page.getByRole('menuitem', { name }).click();
      await page.getByRole('dialog').locator('[type="submit"]').click();
      await see(page, outcome);
      await press(page, 'Done');
    }
  });

  test('an action with a file waits for approval, and runs when it is approved in the inbox', async () => {
    const support = {
      ...SHOP_SETTINGS.roles.support,
      actions: { attach: { can: ['trigger'], requireApproval: true } },
    };
    const server = await startServer({
      files: { 'actions.mjs': ATTACH },
      settings: { roles: { ...SHOP_SETTINGS.roles, support } },
    });
    const [page, approver] = await Promise.all([
      pageOf(server, await server.person(), '/records/customers/1'),
      pageOf(server, server.admin, '/inbox'),
    ]);

    await press(page, 'Actions');
    await page.getByRole('menuitem', { name: 'Attach' }).click();
    await page
      .locator('input[type="file"]')
      .setInputFiles({ name: 'id.pdf', mimeType: 'application/pdf', buffer: Buffer.from('sample') });
    await page.getByLabel('Reason').fill('New passport');
    await press(page, 'Ask for approval');
    await page.getByRole('link', { name: 'See the request' }).click();

    await see(approver, 'New passport');
    await see(approver.getByRole('region', { name: 'Task' }), 'Ana Sample');
    await press(approver, 'Approve and run');
    await see(page, 'Kept id.pdf, 6 bytes');
    expect((await server.admin.get('/api/approvals')).body.items).toMatchObject([{ status: 'completed' }]);
  });

  test('a requester can withdraw their request, and cannot approve it', async () => {
    const support = {
      ...SHOP_SETTINGS.roles.support,
      actions: { ping: { can: ['trigger'], requireApproval: true } },
    };
    const server = await startServer({
      files: { 'actions.mjs': "export default [{ name: 'ping', collection: 'customers', run() {} }];" },
      settings: { roles: { ...SHOP_SETTINGS.roles, support } },
    });
    const page = await pageOf(server, await server.person(), '/records/customers/1');

    await press(page, 'Actions');
    await page.getByRole('menuitem', { name: 'Ping' }).click();
    await press(page, 'Ask for approval');
    await page.getByRole('link', { name: 'See the request' }).click();
    await see(page, 'Withdraw');
    expect(await page.getByRole('button', { name: 'Approve and run' }).count()).toBe(0);

    await press(page, 'Withdraw');
    await see(page, 'Withdrawn by');
    expect((await server.admin.get('/api/approvals')).body.items).toMatchObject([{ status: 'rejected' }]);
  });
});
