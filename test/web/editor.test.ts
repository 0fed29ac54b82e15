import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { TWO_POOLS } from '../definition/bpmn-sketch.ts';
import { startBilling } from '../steps/billing.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { pathOf, startServer } from '../support/server.ts';
import { ASK, flow, VISIT } from '../support/shop.ts';
import { card, createDraft, field, openTab, publish, saveSteps } from './editor-page.ts';

const REFUND = `export default [{
  name: 'refund', collection: 'orders', scope: 'single', form: { reason: { type: 'string' } }, run: () => 'Refunded',
}];`;

const add = (page: Page, kind: string) => press(page.getByRole('region', { name: 'Add a step' }), kind);
const showView = (page: Page, name: string) => page.getByText(name, { exact: true }).click();

describe.skipIf(!hasChromium)('the editor', () => {
  const { pageOf } = useChromium();

  async function open(steps, options = {}) {
    const server = await startServer(options);
    const draft = await createDraft(server, steps);
    const page = await pageOf(server, await server.person({ level: 'editor' }), draft.address);
    await card(page, 'end').last().waitFor();

    return { server, page, ...draft, saved: () => saveSteps(page, draft) };
  }

  test('builds a branching workflow from nothing, which an assistant then runs to the end', async () => {
    const server = await startServer();
    const page = await pageOf(server, await server.person({ level: 'process-owner' }), '/workflows');
    await page.getByRole('link', { name: 'Open the editor' }).click();
    await press(page, 'New workflow');
    await field(page, 'Name').fill('Sort by risk');
    await field(page, 'Runs on').selectOption('customers');
    await press(page, 'Create');

    await add(page, 'Decision');
    await field(page, 'Title').fill('High risk?');
    const yes = page.getByRole('group', { name: 'Branch 1' });
    await field(yes, 'Expression').fill('record.rsk > 70');
    await see(card(page, 'High risk?'), 'rsk');
    expect(await page.getByRole('button', { name: 'Publish' }).isDisabled()).toBe(true);
    await field(yes, 'When').selectOption('record.risk');
    await field(yes, 'Operator').selectOption('>');
    await field(yes, 'Value').fill('70');
    expect(await field(yes, 'Expression').inputValue()).toBe('record.risk != null && record.risk > 70');

    for (const [branch, title, status] of [
      ['Yes', 'Hold', 'held'],
      ['No', 'Verify', 'verified'],
    ]) {
      await card(page, 'High risk?').click();
      await field(page, 'On the branch').selectOption(branch);
      await add(page, 'Update data');
      await field(page, 'Title').fill(title);
      await field(page, 'Done').selectOption('auto');
      await press(page, 'Add a value');
      await field(page, 'Field').selectOption('status');
      await field(page, 'Value').fill(status);
      await see(card(page, title), 'Exactly once');
    }

    await openTab(page, 'Try it');
    await field(page, 'Record').selectOption({ label: '#1 Ana Sample' });
    await see(page.getByRole('table', { name: 'Before and after' }), 'held');
    expect(await page.locator('.step-card[data-tone="good"] b').allTextContents()).toEqual([
      'High risk?',
      'Hold',
      'Done',
    ]);
    expect(await page.locator('.react-flow__edge.taken').count()).toBe(2);
    expect(server.customer(1).status).toBe('pending');

    await publish(page, 1);
    await page.getByRole('link', { name: 'Triggers' }).click();
    await page.getByLabel('Fallback inbox').selectOption('reviews');
    await page.getByRole('region', { name: 'MCP', exact: true }).locator('label').click();
    await see(page, 'Changes are saved at once');

    const assistant = await (await server.person()).assistant();
    await expect.poll(() => assistant.call('listWorkflows')).toMatchObject([{ name: 'Sort by risk' }]);
    const [{ workflowId }] = await assistant.call('listWorkflows');
    for (const recordId of ['1', '2']) {
      const { runId } = await assistant.call('triggerWorkflow', { workflowId, recordId, waitSeconds: 20 });
      const run = await assistant.call('getWorkflowRun', { runId });
      expect([run.runState, pathOf(run).length]).toEqual(['finished', 3]);
    }
    expect([server.customer(1).status, server.customer(2).status]).toEqual(['held', 'verified']);
  });

  test('takes a requirement, shows a warning, and publishes in spite of it', async () => {
    const { page, stored } = await open([{ ...VISIT, due: '1d' }]);

    await press(page, '1 warning');
    await see(page.getByRole('status', { name: 'Problems' }), 'Warning: "Due after" does nothing here');
    await field(page, 'Expression').fill('record.vists < 3');
    await see(page, '1 problem');
    await field(page, 'Expression').fill('record.visits < 3');
    await publish(page, 1);

    expect((await stored()).definition.steps[0].require).toBe('record.visits < 3');
  });

  test("offers the project's own names for every kind of step", async () => {
    const { page, saved } = await open([], {
      settings: (await startBilling()).settings,
      workflows: { child: flow([{ id: 'task', type: 'get-data' }]) },
      files: { 'actions.mjs': REFUND },
    });
    const pick = (label: string, value: string) => field(page, label).selectOption(value);

    await add(page, 'Sub-workflow');
    await pick('Workflow to run', 'child');
    await add(page, 'Guideline');
    await press(page, 'Add a field');
    await field(page, 'Name').fill('why');
    await field(page, 'Required').check();
    await add(page, 'Related record');
    await pick('Relation', 'orders');
    await press(page, 'Add a condition');
    await pick('Field', 'total');
    await pick('Operator', 'GreaterThan');
    await field(page, 'Value').fill('10');
    await add(page, 'Action');
    await pick('Works on', 'related');
    await pick('Action', 'refund');
    await press(page, 'Add a value');
    await field(page, 'Value').fill('007');
    await see(card(page, 'Run an action'), 'At most once');
    await add(page, 'Connector');
    await pick('Connector', 'billing');
    await pick('Tool', 'charge');
    await field(page, 'Calling it twice does no harm').check();
    await see(card(page, 'Call a tool'), 'Safe to repeat');
    await add(page, 'Escalation');
    await pick('Inbox', 'payments');
    await page.getByText('More settings').click();
    await field(page, 'Due after').fill('2d');

    expect(await saved()).toMatchObject([
      { workflow: 'child' },
      { form: { why: { type: 'string', required: true } } },
      { relation: 'orders', filter: { field: 'total', operator: 'GreaterThan', value: 10 } },
      { on: 'related', action: 'refund', values: { reason: '007' } },
      { connector: 'billing', tool: 'charge', idempotent: true },
      { inbox: 'payments', due: '2d' },
      { type: 'end' },
    ]);

    await openTab(page, 'Try it');
    await pick('Record', '1');
    await see(page, 'waits for a person at "Follow the instructions"');
    await page.getByRole('button', { name: 'Fit View' }).click();
    await page.locator('.step-card[data-tone="warn"]', { hasText: 'Follow the instructions' }).waitFor();
    expect(await page.locator('.step-card[data-tone="good"] b').allTextContents()).toEqual([
      'Run another workflow',
    ]);
  });

  test('is worked by keyboard, by dragging and in YAML, with undo', async () => {
    const { page, saved } = await open([ASK, VISIT]);
    const ids = async () => (await saved()).map(({ id }) => id);

    for (const key of ['j', 'n', 'Enter', 'e']) await page.keyboard.press(key);
    await page.keyboard.press('Control+a');
    await page.keyboard.type('Look up');
    await page.keyboard.press('Escape');
    expect((await saved())[1]).toEqual({ id: 'read', type: 'get-data', title: 'Look up' });

    for (const key of ['j', 'Delete']) await page.keyboard.press(key);
    expect(await ids()).toEqual(['ask', 'read', 'end']);
    for (const key of ['Control+z', 'Control+z', 'Control+z', 'Control+Shift+z'])
      await page.keyboard.press(key);
    expect(await saved()).toMatchObject([ASK, { title: 'Read the record' }, VISIT, { id: 'end' }]);

    const handle = (id: string, side: string) => page.locator(`.react-flow__node[data-id="${id}"] .${side}`);
    await card(page, 'Read the record').waitFor();
    await card(page, 'visit').waitFor();
    await handle('ask', 'source').dragTo(card(page, 'visit'), { steps: 5 });
    await see(card(page, 'Read the record'), 'No run can reach');

    await showView(page, 'YAML');
    const yaml = page.getByLabel('The workflow as YAML');
    const text = await yaml.inputValue();
    expect(text).toContain('next: visit');
    await yaml.fill(text.replace('next: visit', 'nxt: read'));
    await see(page, /Line \d+: .*nxt/);
    expect(await page.getByRole('button', { name: 'Guideline' }).isDisabled()).toBe(true);
    expect(await page.getByRole('button', { name: 'Save draft' }).isDisabled()).toBe(true);
    await yaml.fill(text.replace('next: visit', 'prompt: Née 007'));
    await page.getByRole('link', { name: 'Inbox' }).click();
    await see(page, 'will be lost');
    await expectAccessible(page);
    await press(page.getByRole('dialog', { name: 'Leave without saving?' }), 'Cancel');
    expect((await saved())[0]).toEqual({ ...ASK, prompt: 'Née 007' });
  });

  test("shows another person's save before replacing it, and restores a version", async () => {
    const { page, store, stored } = await open([ASK]);
    await publish(page, 1);
    await card(page, 'Have a look').click();
    await field(page, 'Title').fill('Mine');
    await store([{ ...ASK, title: 'Theirs' }]);

    await press(page, 'Save draft');
    await see(page.getByRole('dialog'), 'Theirs');
    expect((await stored()).definition.steps[0].title).toBe('Theirs');
    await press(page, 'Replace theirs with mine');
    await publish(page, 2);

    await openTab(page, 'Versions');
    await press(page, 'Compare version 1');
    await see(page.getByRole('dialog').getByRole('row', { name: 'Title Have a look Mine' }), 'Mine');
    await press(page, 'Restore version 1');
    await card(page, 'Have a look').waitFor();
    expect(await stored()).toMatchObject({ version: 2, definition: { steps: [ASK, {}] } });
  });

  test('asks which pool to import, and publishes only once what is marked has been resolved', async () => {
    const { page, server, saved, stored } = await open([ASK]);
    const marked = card(page, 'The boundary event "LATE"');

    await page
      .locator('input[type="file"]')
      .setInputFiles({ name: 'a.bpmn', mimeType: 'text/xml', buffer: Buffer.from(TWO_POOLS) });
    await page.getByRole('radio', { name: 'Shop' }).check();
    await press(page.getByRole('dialog'), 'Import');
    await marked.click();
    await saved();

    const { id, revision } = await stored();
    const refusal = await server.admin.post(`/api/editor/workflows/${id}/publish`, { revision });
    expect([refusal.status, JSON.stringify(refusal.body)]).toEqual([422, expect.stringContaining('LATE')]);
    expect(await page.getByRole('button', { name: 'Publish', exact: true }).isDisabled()).toBe(true);

    await press(page, 'Mark as resolved');
    await marked.waitFor({ state: 'hidden' });
    await publish(page, 1);
  });

  test('exports BPMN and imports it again, names what it refuses, archives and duplicates', async () => {
    const { page, saved, stored } = await open([ASK, VISIT]);
    const pick = async (name: string) => {
      await press(page, 'More');
      await page.getByRole('menuitem', { name }).click();
    };
    const upload = (text: string) =>
      page
        .locator('input[type="file"]')
        .setInputFiles({ name: 'a.bpmn', mimeType: 'text/xml', buffer: Buffer.from(text) });

    const [download] = await Promise.all([page.waitForEvent('download'), pick('Export BPMN')]);
    const xml = readFileSync(await download.path(), 'utf8');
    await upload(
      xml.replace('</bpmn:process>', '<bpmn:parallelGateway id="fork" name="Both" /></bpmn:process>'),
    );
    await see(page.getByRole('dialog'), 'parallelGateway "Both"');
    await press(page, 'Done');
    await upload(xml.replaceAll('Have a look', 'Vérifier'));
    await card(page, 'Vérifier').waitFor();
    expect(await saved()).toEqual([{ ...ASK, title: 'Vérifier' }, VISIT, { id: 'end', type: 'end' }]);

    await pick('Archive');
    await press(page.getByRole('dialog'), 'Archive');
    await see(page, 'This workflow is archived');
    expect([(await stored()).isArchived, await field(page, 'Name').isDisabled()]).toEqual([true, true]);
    await press(page, 'Duplicate');
    await press(page.getByRole('dialog'), 'Duplicate');
    await page.getByRole('heading', { name: 'Check (copy)' }).waitFor();
    expect(await field(page, 'Name').isEnabled()).toBe(true);
  });
});
