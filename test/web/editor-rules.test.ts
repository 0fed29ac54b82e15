import { describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { card, createDraft, field, openTab, publish, saveSteps } from './editor-page.ts';

const SUM = { id: 'sum', type: 'query', title: 'Add up', relation: 'orders' };
const PAY = { id: 'pay', type: 'update-data', title: 'Pay', mode: 'auto', set: { note: 'Paid' } };
const AMOUNT = { amount: { type: 'number', required: true } };

const group = (within, name: string) => within.getByRole('group', { name, exact: true });

async function retype(input, text: string) {
  await input.fill(text);
  await input.press('Enter');
}

describe.skipIf(!hasChromium)("the editor's rules", () => {
  const { pageOf } = useChromium();

  async function open(steps, inputs) {
    const server = await startServer();
    const draft = await createDraft(server, steps, { inputs });
    const page = await pageOf(server, server.admin, draft.address);
    await card(page, 'end').last().waitFor();

    return { server, page, ...draft };
  }

  test('follow a renamed input, choice, field, figure and step, and so does a saved case', async () => {
    const when = 'inputs.amount < steps.sum.total && steps.ask.why == "late"';
    const { server, page, stored } = await open(
      [
        { ...SUM, aggregate: { total: { sum: 'total' } } },
        {
          id: 'ask',
          type: 'guideline',
          title: 'Ask',
          form: { why: { enum: ['late', 'broken'], type: 'string' } },
        },
        {
          id: 'rule',
          type: 'condition',
          options: [
            { answer: 'Yes', when },
            { answer: 'No', next: 'end' },
          ],
        },
        PAY,
      ],
      AMOUNT,
    );
    const walk = { record: '1', inputs: { amount: 600 }, script: [{ step: 'ask', values: { why: 'late' } }] };
    const cases = `/api/editor/workflows/${(await stored()).id}/cases`;
    expect((await server.admin.post(cases, { name: 'Late', ...walk })).status).toBe(201);

    await retype(field(group(page, 'Field 1'), 'Name'), 'refund');
    await card(page, 'Add up').click();
    await retype(field(group(page, 'Figure 1'), 'Name'), 'spent');
    await card(page, 'Ask').click();
    await retype(field(group(page, 'Field 1'), 'Name'), 'reason');
    await page.getByText('Reword a choice').click();
    await retype(field(page, 'Choice 1'), 'Too late');
    await page.getByText('More settings').click();
    await expectAccessible(page);
    await retype(field(page, 'Id'), 'look');

    expect((await saveSteps(page, { stored }))[2].options[0].when).toBe(
      'inputs.refund < steps.sum.spent && steps.look.reason == "Too late"',
    );
    await publish(page, 1);

    await card(page, 'rule').click();
    await field(group(page, 'Branch 1'), 'Expression').fill('steps.look.reason == "late"');
    await see(page, 'is never "late"');
    expect(await page.getByRole('button', { name: 'Publish' }).isDisabled()).toBe(true);
  });

  test('make a tiered refund with no expression typed', async () => {
    const { page, stored } = await open([SUM, PAY], AMOUNT);
    await card(page, 'Add up').click();
    await press(page, 'Add a figure');
    await see(page, 'Choose what the figure "total" is taken of.');
    await field(page, 'Of').selectOption('total');

    await card(page, 'Pay').click();
    await field(page, 'Only if').selectOption('inputs.amount');
    await field(page, 'Operator').selectOption('is at most');
    await field(page, 'Compared with').selectOption('steps.sum.total');
    await field(page, 'Value').fill('{{ record.name }}');
    await see(page, 'Write ${{ record.name }}.');
    await field(page, 'Value').fill('Paid on ');
    await field(page, 'Pick for Value').selectOption("Today's date");
    await field(page, 'Needs approval from').selectOption('reviews');
    await press(page, 'Add a tier');
    await see(page, 'Choose when each tier holds.');
    await field(group(page, 'Tier 1'), 'When').selectOption('inputs.amount');
    await field(group(page, 'Tier 1'), 'Operator').selectOption('is more than');
    await field(group(page, 'Tier 1'), 'Value').fill('500');
    await expectAccessible(page);

    expect((await saveSteps(page, { stored }))[1]).toMatchObject({
      require: 'inputs.amount != null && steps.sum.total != null && inputs.amount <= steps.sum.total',
      set: { note: 'Paid on ${{ format(now, "yyyy-MM-dd") }}' },
      approval: { count: '${{ inputs.amount != null && inputs.amount > 500 ? 2 : 1 }}' },
    });

    await openTab(page, 'Try it');
    await field(page, 'Record').selectOption('1');
    await page.getByLabel('Amount').fill('600');
    await see(page, 'Figures of Add up');
    await see(page.locator('dl.fields').first(), /1,?520/);
    await expectAccessible(page);
  });
});
