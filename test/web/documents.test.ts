import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { PRICE_SHEET, startWithDocuments } from '../jobs/documents.ts';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { hasChinook } from '../support/chinook.ts';
import { samplePdf } from '../support/files.ts';
import { startServer } from '../support/server.ts';
import { flow } from '../support/shop.ts';
import { sweepProject } from '../support/sweep.ts';

describe.skipIf(!hasChromium)('files, spreadsheets and large changes in the web app', () => {
  const { pageOf } = useChromium();

  async function startDialog(server, person, name) {
    const page = await pageOf(server, person, `/workflows/${await server.idOf(name)}`);
    await press(page, 'Start');

    return { page, dialog: page.getByRole('dialog') };
  }

  test.skipIf(!hasChinook)('a contract is uploaded, and read inside its task', async () => {
    const { server, clerk, manager, rows } = await startWithDocuments('sqlite');
    const { page, dialog } = await startDialog(server, clerk, 'contract');
    await dialog.getByRole('textbox', { name: 'Name' }).fill('Sample Trio');
    await dialog
      .locator('[type=file]')
      .setInputFiles({ name: 'deal.pdf', mimeType: 'application/pdf', buffer: samplePdf() });
    await see(dialog.getByRole('table'), 'deal.pdf');
    await press(dialog, 'Start');
    await page.waitForURL(/runs\/1/);

    const legal = await pageOf(server, manager, '/inbox');
    // The headless shell has no viewer, so the frame's request is looked at and goes no further.
    await legal.addInitScript("Object.defineProperty(navigator, 'pdfViewerEnabled', { value: true })");
    const shown = new Promise((resolve) =>
      legal.route(/\/files\//, async (route) => {
        resolve(await (await route.fetch()).body());
        await route.fulfill({ body: '' });
      }),
    );
    await legal.goto(`${server.url}/runs/1`);
    await legal.getByRole('form', { name: 'Task' }).getByTitle('deal.pdf').waitFor();
    expect(await shown).toEqual(samplePdf());

    await legal.getByRole('button', { name: /^Approve/ }).click();
    await see(legal, 'The run finished');
    expect(await rows('select contract from Artist where ArtistId = 276')).toEqual([[samplePdf()]]);
  });

  test.skipIf(!hasChinook)('a price list is pasted with mistakes, then uploaded without', async () => {
    const { server, clerk, manager } = await startWithDocuments('sqlite');
    const { page, dialog } = await startDialog(server, clerk, 'prices');
    await press(dialog, 'Paste or upload a spreadsheet');
    await dialog.getByRole('textbox', { name: 'Prices' }).fill('Track\tPrice\n1\t1,234\n2\t0');
    await see(
      dialog,
      /Prices, row 2, column "Price" is ambiguous.*Prices, row 3, column "Price" must be at least 0.01/s,
    );

    await dialog
      .locator('[type=file]')
      .setInputFiles({ name: 'prices.csv', mimeType: 'text/csv', buffer: Buffer.from(PRICE_SHEET) });
    await see(dialog, '+240.00');
    await press(dialog, 'Start');
    await page.waitForURL(/runs\/1/);

    await see(
      (await pageOf(server, manager, '/runs/1')).getByRole('form', { name: 'Task' }),
      /Total 792.00.*1032.00, a difference of \+240.00/,
    );
  });

  test('a form shows its limits and starts from its defaults', async () => {
    const inputs = { amount: { type: 'number', required: true, min: 1, max: 50, default: 10 } };
    const steps = [{ id: 'done', type: 'end', output: '${{ inputs.amount }}' }];
    const server = await startServer({ workflows: { pay: flow(steps, { inputs, collection: undefined }) } });
    const { page, dialog } = await startDialog(server, server.admin, 'pay');

    await see(dialog, 'From 1, up to 50.');
    expect(await dialog.getByRole('textbox', { name: 'Amount' }).inputValue()).toBe('10');
    await press(dialog, 'Start');
    await page.waitForURL(/runs\/1/);
    expect((await server.settled(1)).summary.output).toBe(10);
  });

  test('a large change is summed up, paged through and downloaded, under masks', async () => {
    const server = await startServer(sweepProject(1200));
    const run = await server.run('sweep', undefined);
    const page = await pageOf(server, await server.person(), `/runs/${run.id}`);

    await see(page, /open.*closed in 1,200 rows/);
    await press(page, 'Page through all 1,200 rows');
    await press(page, 'Later rows');
    await see(page.getByRole('region', { name: 'All rows' }), '#200');

    const [saved] = await Promise.all([page.waitForEvent('download'), press(page, 'Download as CSV')]);
    const lines = readFileSync(await saved.path(), 'utf8')
      .trim()
      .split('\r\n');
    expect(lines).toHaveLength(1201);
    expect(lines.at(-1)).toBe('"update","holds","1200","open","closed","1.50","0.00","••••","••••"');
  });
});
