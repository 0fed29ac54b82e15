import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { startServer } from '../support/server.ts';

const field = (within: Pick<Page, 'getByLabel'>, label: string) => within.getByLabel(label, { exact: true });
const group = (within: Pick<Page, 'getByRole'>, name: string) =>
  within.getByRole('group', { name, exact: true });
const card = (page: Page, title: string) => page.locator('.step-card', { hasText: title });
const add = (page: Page, kind: string) => press(page.getByRole('region', { name: 'Add a step' }), kind);

// Nothing is called: these steps are only drawn and saved.
const SETTINGS = {
  connectors: { crm: { type: 'http', url: 'https://crm.invalid/' } },
  email: { url: 'smtp://mail.invalid', from: 'flows@example.com' },
};

async function addValue(values: Pick<Page, 'getByRole'>, position: number, name: string, value: string) {
  await press(values, 'Add a value');
  await field(group(values, `Value ${position}`), 'Field').selectOption(name);
  await field(group(values, `Value ${position}`), 'Value').fill(value);
}

async function nameField(row: Pick<Page, 'getByLabel'>, name: string, type: string) {
  await field(row, 'Name').fill(name);
  await field(row, 'Name').blur();
  await field(row, 'Type').selectOption(type);
}

describe.skipIf(!hasChromium)('the editor', () => {
  const { pageOf } = useChromium();

  async function create(runsOn: string) {
    const server = await startServer({ settings: SETTINGS });
    const person = await server.person({ level: 'process-owner', role: 'admin' });
    const page = await pageOf(server, person, '/workflows/editor');
    await press(page, 'New workflow');
    await field(page, 'Name').fill('Job');
    await field(page, 'Runs on').selectOption({ label: runsOn });
    await press(page, 'Create');
    await card(page, 'Done').waitFor();
    const id = page.url().split('/').at(-1);

    async function saved() {
      await page.keyboard.press('Control+s');
      await page.getByText('Not saved', { exact: true }).waitFor({ state: 'hidden' });

      return (await server.admin.get(`/api/editor/workflows/${id}`)).body.definition.steps;
    }

    async function publish() {
      await press(page, 'Publish');
      await press(page.getByRole('dialog'), 'Publish');
      await see(page, 'Version 1 is published');
    }

    return { server, page, id, saved, publish };
  }

  test('builds a workflow on no record, which a person starts with a record and a list', async () => {
    const { server, page, id, saved, publish } = await create('No record');

    await press(page, 'Add a field');
    await nameField(group(page, 'Field 1'), 'customer', 'record');
    await saved();
    await field(page, 'Collection').selectOption('customers');
    await press(page, 'Add a field');
    await nameField(group(page, 'Field 2'), 'orders', 'list');
    await nameField(group(page, 'Each item has'), 'total', 'number');
    await field(group(page, 'Each item has'), 'Required').check();

    await add(page, 'Change rows');
    await field(page, 'Done').selectOption('auto');
    await field(group(page, 'Write 1'), 'Write').selectOption('create');
    await field(page, 'Collection').selectOption('orders');
    await see(card(page, 'Change several rows'), 'A new record of orders needs');
    await field(page, 'Once for each of').fill('${{ inputs.orders }}');
    await addValue(group(page, 'Set'), 1, 'customer_id', '${{ inputs.customer }}');
    await addValue(group(page, 'Set'), 2, 'total', '${{ item.total }}');
    await addValue(group(page, 'Set'), 3, 'status', 'new');
    await press(page, 'Add a write');
    const second = group(page, 'Write 2');
    await field(second, 'Collection').selectOption('customers');
    await field(second, 'Record id').fill('${{ inputs.customer }}');
    await addValue(group(second, 'Increase by'), 1, 'visits', '${{ size(inputs.orders) }}');
    await publish();

    await page.goto(`${server.url}/workflows/${id}`);
    await press(page, 'Start');
    const dialog = page.getByRole('dialog');
    await dialog.getByPlaceholder('Search…').fill('Cleo');
    await page.getByRole('option', { name: '#1 Ana Sample' }).waitFor({ state: 'hidden' });
    await page.getByRole('option', { name: '#3 Cleo Sample' }).click();
    for (const [index, total] of ['1', '12.5', '30'].entries()) {
      await press(dialog, 'Add an item');
      await group(dialog, `Item ${index + 1}`)
        .getByLabel('Total')
        .fill(total);
    }
    await press(dialog, 'Remove Item 1');
    await see(dialog, '2 rows in Orders');
    await see(dialog, 'The run finishes without needing anybody.');
    await press(dialog, 'Start');

    await expect.poll(() => server.customer(3).visits).toBe(2);
    const filters = { field: 'customer_id', operator: 'Equal', value: 3 };
    const { records } = await (await server.admin.assistant()).call('list', {
      collectionName: 'orders',
      filters,
    });
    expect(records.map(({ total }) => Number(total))).toEqual([12.5, 30]);
  });

  test('takes a query, branches, an approval, retries and a way out of a failure', async () => {
    const { page, saved, publish } = await create('customers');

    await add(page, 'Query');
    await field(page, 'Relation').selectOption('orders');
    await field(page, 'Sort by').selectOption('total');
    await field(page, 'Highest first').check();
    await field(page, 'At most').fill('5');
    await add(page, 'Query');
    await field(page, 'Or a whole collection').selectOption('orders');
    await press(page, 'Add a figure');
    await field(page, 'Takes the').selectOption('avg');
    await field(page, 'Of').selectOption('total');

    await add(page, 'Parallel');
    await field(page, 'Add a branch').selectOption('http');
    await field(page, 'Add a branch').selectOption('wait');
    await add(page, 'Email');
    await page.getByRole('combobox', { name: 'To', exact: true }).fill('${{ user.email }}');
    await field(page, 'Subject').fill('Closed');
    await saved();
    await field(page, 'Text').fill('Hello');

    await card(page, 'Call a service').click();
    await field(page, 'Connector').selectOption('crm');
    await field(page, 'Method').selectOption('POST');
    await field(page, 'Path').fill('/accounts/${{ record.id }}');
    await field(page, 'Needs approval from').selectOption('payments');
    await field(page, 'How many people').fill('${{ record.risk');
    await saved();
    await field(page, 'How many people').fill('2');
    await page.getByText('More settings').click();
    await field(page, 'Retries').fill('3');
    await field(page, 'If it fails').selectOption('Done');
    await see(page.getByRole('region', { name: 'Diagram' }), 'Failed');

    expect(await saved()).toMatchObject([
      { id: 'find', relation: 'orders', sort: { field: 'total', ascending: false }, limit: 5 },
      { id: 'find2', collection: 'orders', aggregate: { total: { avg: 'total' } } },
      { id: 'together', branches: ['request', 'pause'] },
      { id: 'tell', to: '${{ user.email }}', subject: 'Closed', text: 'Hello' },
      { id: 'pause', for: '1d', next: 'tell' },
      {
        id: 'request',
        method: 'POST',
        approval: { inbox: 'payments', count: 2 },
        retry: { times: 3, after: '2s' },
        onError: 'end',
        next: 'tell',
      },
      { id: 'end' },
    ]);
    await publish();
  });
});
