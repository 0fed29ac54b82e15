import { describe, expect, test } from 'vitest';
import { exportBpmn } from '../../src/bpmn/index.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { cheapHash } from '../support/passwords.ts';
import { pathOf, startServer } from '../support/server.ts';
import { ASK, VISIT } from '../support/shop.ts';
import { card, createDraft, field, openTab, publish, saveSteps } from './editor-page.ts';

const PASSWORD = 'a sample password';
const RULE = { id: 'rule', type: 'condition', title: 'Sort', options: [{ answer: 'Yes' }, { answer: 'No' }] };
const CLOSE = `export default [{
  name: 'close', collection: 'customers', scope: 'single', run: () => 'Closed',
  form: ({ reason }) => ({ reason: { enum: ['fraud', 'other'] }, ...(reason === 'fraud' && { loss: { type: 'number' } }) }),
}];`;

const group = (within, name: string) => within.getByRole('group', { name, exact: true });
const isBarred = (page) => page.getByRole('button', { name: 'Publish' }).isDisabled();

async function pick(page, name: string) {
  await press(page, 'More');
  await page.getByRole('menuitem', { name }).click();
}

describe.skipIf(!hasChromium)('the editor publishes what its user meant', () => {
  const { pageOf } = useChromium();

  async function open(steps, { header = {}, project = {}, browser = {} } = {}) {
    const server = await startServer(project);
    const draft = await createDraft(server, steps, header);
    const page = await pageOf(server, server.admin, draft.address, browser);
    await card(page, 'end').last().waitFor();

    return { server, page, ...draft, saved: () => saveSteps(page, draft) };
  }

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

  test('a later rule follows a reworded choice, which Ctrl+S saves while it is being typed', async () => {
    const { server, page, stored } = await open([
      {
        id: 'pick',
        type: 'condition',
        title: 'Choose',
        mode: 'manual',
        options: [{ answer: 'Go' }, { answer: 'Go on' }],
      },
      {
        ...RULE,
        options: [
          { answer: 'Yes', when: 'steps.pick.answer == "Go"' },
          { answer: 'No', next: 'end' },
        ],
      },
      VISIT,
    ]);
    await card(page, 'Choose').click();
    await field(group(page, 'Branch 1'), 'Answer').press('End');
    await page.keyboard.type(' on now');
    await page.keyboard.press('Control+s');
    await expect
      .poll(async () => (await stored()).definition.steps[1].options[0].when)
      .toBe('steps.pick.answer == "Go on now"');

    await publish(page, 1);
    const run = await server.answer(await server.run('Check', 1), { answer: 'Go on now' });
    expect(pathOf(run)).toContain('visit');
  });

  test("a rule reads numbers in the user's locale, minds letter case, and passes over an empty value", async () => {
    const { server, page } = await open([RULE], { browser: { locale: 'de-DE' } });
    const yes = group(page, 'Branch 1');
    await card(page, 'Sort').click();

    await field(yes, 'When').selectOption('record.balance');
    expect(await field(yes, 'Operator').locator('option').allTextContents()).not.toContain('contains');
    await field(yes, 'Value').fill('1.000');
    await see(page, 'holds a number');
    expect(await isBarred(page)).toBe(true);
    await field(yes, 'Value').clear();
    await field(yes, 'Value').pressSequentially('1198,95');
    expect(await field(yes, 'Expression').inputValue()).toBe('record.balance == 1198.95');

    await field(yes, 'When').selectOption('record.status');
    await field(yes, 'Value').fill('Pending');
    await see(yes, 'Records have "pending"');

    await field(yes, 'When').selectOption('record.note');
    await field(yes, 'Operator').selectOption('contains');
    await publish(page, 1);
    expect((await server.run('Check', 1)).runState).toBe('finished');
  });

  test('an impossible date and an emptied column are published by neither the page nor the API', async () => {
    const { page, store, release } = await open([RULE], { header: { inputs: { day: { type: 'date' } } } });
    await card(page, 'Sort').click();
    await field(group(page, 'Branch 1'), 'When').selectOption('inputs.day');
    await field(page, 'Value').fill('2026-02-30');
    await see(page, 'cannot be compared with "2026-02-30"');
    expect(await isBarred(page)).toBe(true);

    for (const [step, complaint] of [
      [{ ...RULE, options: [{ answer: 'Yes', when: 'inputs.day == "2026-02-30"' }] }, 'holds a date'],
      [{ ...VISIT, set: { name: null } }, 'cannot be empty'],
      [{ ...VISIT, set: { visits: null } }, 'cannot be empty'],
    ]) {
      await store([step]);
      expect(await release()).toMatchObject({ status: 422, text: expect.stringContaining(complaint) });
    }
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

  test('a field turned to yes or no drops its choices, and each dialog shows that in words', async () => {
    const asking = { ...ASK, form: { risky: { type: 'string', enum: ['High', 'Low'] } } };
    const { page, store, stored } = await open([asking]);
    const dialog = page.getByRole('dialog');
    async function seeTheChange() {
      await dialog
        .getByRole('row', { name: /risky Text, optional, one of “High”, “Low” Yes or no, optional/ })
        .waitFor();
      await expectAccessible(page);
    }
    await publish(page, 1);
    await card(page, 'Have a look').click();
    await field(page, 'Type').selectOption('boolean');
    await store([{ ...asking, title: 'Theirs' }]);

    await press(page, 'Publish');
    await seeTheChange();
    await press(dialog, 'Publish');
    await see(page, 'Someone else has changed this draft');
    await seeTheChange();
    await press(page, 'Replace theirs with mine');
    await dialog.waitFor({ state: 'hidden' });
    expect((await stored()).definition.steps[0].form.risky).not.toHaveProperty('enum');

    await openTab(page, 'Versions');
    await press(page, 'Compare version 1');
    await seeTheChange();
    await see(dialog, 'The draft has changes that were never published');
  });

  test("an import keeps the workflow's settings unless it is told to replace them", async () => {
    const header = { description: 'Mine', teams: ['finance'], inputs: { why: { type: 'string' } } };
    const { page, saved, stored } = await open([VISIT], { header });
    const xml = await exportBpmn({
      name: 'Other',
      collection: 'customers',
      description: 'Theirs',
      teams: ['operations'],
      steps: [ASK, { id: 'end', type: 'end' }],
    });
    const upload = () =>
      page
        .locator('input[type="file"]')
        .setInputFiles({ name: 'a.bpmn', mimeType: 'text/xml', buffer: Buffer.from(xml) });

    await upload();
    await page.getByRole('row', { name: 'Description Mine Theirs' }).waitFor();
    await expectAccessible(page);
    await press(page, 'Replace the steps');
    expect((await saved())[0]).toEqual(ASK);
    expect((await stored()).definition).toMatchObject(header);

    await upload();
    await field(page, 'Replace these settings too').check();
    await press(page, 'Replace the steps');
    await saved();
    expect((await stored()).definition).toMatchObject({
      name: 'Check',
      description: 'Theirs',
      teams: ['operations'],
    });
  });

  test('archiving names the workflows that run this one', async () => {
    const { server, page, release, stored } = await open([VISIT]);
    await release();
    const parent = await createDraft(server, [{ id: 'call', type: 'sub-workflow', workflow: 'Check' }], {
      name: 'Onboarding',
    });
    await parent.release();
    await (await createDraft(server, [ASK], { name: 'Unrelated' })).release();

    await pick(page, 'Archive');
    await see(page.getByRole('dialog'), 'Onboarding');
    expect(await page.getByRole('dialog').getByRole('listitem').count()).toBe(1);
    expect((await stored()).isArchived).toBe(false);
    await expectAccessible(page);
    await press(page.getByRole('dialog'), 'Archive');
    await see(page, 'This workflow is archived');
    expect((await parent.release()).status).toBe(422);
  });

  test('what was not saved outlasts a session, and replaces no save that was made meanwhile', async () => {
    const server = await startServer();
    const draft = await createDraft(server, [ASK]);
    const person = await server.person({ level: 'editor', passwordHash: cheapHash(PASSWORD) });
    const page = await pageOf(server, person, draft.address);
    await card(page, 'Have a look').click();
    await field(page, 'Title').fill('An hour of work');
    await draft.store([{ ...ASK, title: 'Theirs' }]);

    await page.context().clearCookies();
    await page.keyboard.press('Control+s');
    await page.getByLabel('Email').fill(person.user.email);
    await page.getByLabel('Password').first().fill(PASSWORD);
    await page.keyboard.press('Enter');

    await see(page, 'The changes that you had not saved are back');
    await press(page, 'Save draft');
    await press(page, 'Replace theirs with mine');
    await expect.poll(async () => (await draft.stored()).definition.steps[0].title).toBe('An hour of work');
  });
});
