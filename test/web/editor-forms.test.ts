import { describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { hasChromium, press, see } from '../support/browser.ts';
import { VISIT } from '../support/shop.ts';
import { card, field, group, isBarred, publish, useEditor } from './editor-page.ts';

const CLOSE = `export default [{
  name: 'close', collection: 'customers', scope: 'single', run: () => 'Closed',
  form: ({ reason }) => ({ reason: { enum: ['fraud', 'other'] }, ...(reason === 'fraud' && { loss: { type: 'number' } }) }),
}];`;

describe.skipIf(!hasChromium)("the forms of the editor's steps", () => {
  const { open } = useEditor();

  test("an HTTP call's headers, encoding, long numbers and pages are set in its form", async () => {
    const connectors = { crm: { type: 'http', url: 'https://crm.example.com' } };
    const { page, saved } = await open(
      [
        { id: 'list', type: 'http', title: 'List', connector: 'crm', path: '/' },
        { id: 'send', type: 'http', title: 'Send', connector: 'crm', method: 'POST', body: { id: '1' } },
      ],
      { project: { settings: { connectors } } },
    );

    await card(page, 'List').click();
    await field(page, 'Path').fill('');
    await press(group(page, 'Headers'), 'Add a value');
    await field(group(page, 'Headers'), 'Name').first().fill('X-Version');
    await field(group(page, 'Headers'), 'Value').first().fill('v2');
    await field(page, 'Read every page').check();
    await field(page, "A page's items").fill('body.data');
    await field(page, 'Most pages').fill('20');
    await expectAccessible(page);
    expect(await isBarred(page)).toBe(false);

    await card(page, 'Send').click();
    await field(page, 'Send the body as').selectOption('json');
    await page
      .getByRole('combobox', { name: 'Send as numbers' })
      .or(page.getByRole('textbox', { name: 'Send as numbers' }))
      .fill('id');
    await page.keyboard.press('Enter');

    const [list, send] = await saved();
    expect(list).not.toHaveProperty('path');
    expect([list, send]).toMatchObject([
      { headers: { 'X-Version': 'v2' }, pages: { items: 'body.data', next: 'link', max: 20 } },
      { encoding: 'json', numbers: ['id'] },
    ]);
  });

  test('a filter takes Or, groups and related records', async () => {
    const { server, page, saved } = await open([
      { id: 'find', type: 'query', title: 'Find', collection: 'customers' },
    ]);
    async function fill(within, name: string, operator: string, value: string) {
      await field(within, 'Field').selectOption(name);
      await field(within, 'Operator').selectOption(operator);
      await field(within, operator === 'In' ? 'Values' : 'Value')
        .first()
        .fill(value);
    }
    await card(page, 'Find').click();
    await press(page, 'Add a condition');
    await field(page, 'Field').selectOption('orders');
    const related = group(page, 'Counting only those where');
    await press(related, 'Add a condition');
    await fill(related, 'total', 'GreaterThan', '1,000.5');

    await page.getByRole('button', { name: 'Add a group' }).last().click();
    await field(page, 'Must match').first().selectOption('Or');
    await field(page, 'Must match').last().selectOption('And');
    await see(page, 'has no value');
    await fill(group(group(page, 'Group'), 'Condition 1'), 'risk', 'GreaterThan', '50');
    await fill(group(group(page, 'Group'), 'Condition 2'), 'country', 'In', 'FR');
    await page.keyboard.press('Enter');
    await expectAccessible(page);

    const [{ filter }] = await saved();
    expect(filter).toEqual({
      aggregator: 'Or',
      conditions: [
        {
          field: 'orders',
          operator: 'Has',
          value: { field: 'total', operator: 'GreaterThan', value: 1000.5 },
        },
        {
          aggregator: 'And',
          conditions: [
            { field: 'risk', operator: 'GreaterThan', value: 50 },
            { field: 'country', operator: 'In', value: ['FR'] },
          ],
        },
      ],
    });
    const found = await server.admin.post('/api/data/list', { collectionName: 'customers', filters: filter });
    expect(found.body.recordIds).toEqual(['1', '3']);
  });

  test('an action offers the fields that its form computes', async () => {
    const { page, saved } = await open(
      [{ id: 'close', type: 'trigger-action', title: 'Close it', action: 'close' }],
      { project: { files: { 'actions.mjs': CLOSE } } },
    );

    await card(page, 'Close it').click();
    await press(page, 'Add a value');
    await field(page, 'Name').fill('reason');
    await field(page, 'Value').fill('fraud');
    await page.locator('datalist option[value="loss"]').waitFor({ state: 'attached' });
    await press(page, 'Add a value');
    await field(group(page, 'Value 2'), 'Value').fill('1,250.5');

    expect((await saved())[0].values).toEqual({ reason: 'fraud', loss: 1250.5 });
  });

  test('a title, instructions and a refusal take picked values, by keyboard too', async () => {
    const { server, page, saved } = await open([
      { ...VISIT, title: 'Visit ', mode: 'confirm', require: 'record.id > 0' },
    ]);
    await card(page, 'Visit').click();
    await field(page, 'Pick for Title').selectOption('record.name');
    await field(page, 'Pick for Otherwise, say').selectOption('record.status');
    await field(page, 'Instructions').fill('Customer ');
    await page.keyboard.press('Tab');
    await page.keyboard.press('ArrowDown');
    expect(await field(page, 'Instructions').inputValue()).toBe('Customer ');
    await page.keyboard.press('Escape');
    await field(page, 'Pick for Instructions').selectOption('record.id');
    await expectAccessible(page);

    expect((await saved())[0]).toMatchObject({
      title: 'Visit ${{ record.name }}',
      prompt: 'Customer ${{ record.id }}',
      require: { message: '${{ record.status }}' },
    });
    await publish(page, 1);
    await page.goto(`${server.url}/runs/${(await server.run('Check', 1)).id}`);
    await see(page, `Visit ${server.customer(1).name}`);
  });
});
