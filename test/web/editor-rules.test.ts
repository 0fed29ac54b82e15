import { describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { hasChromium, press, see } from '../support/browser.ts';
import { pathOf } from '../support/server.ts';
import { VISIT } from '../support/shop.ts';
import { card, field, group, isBarred, openTab, publish, saveSteps, useEditor } from './editor-page.ts';
import { AMOUNT, PAY, RULE, SUM } from './editor-refund.ts';

describe.skipIf(!hasChromium)("the editor's rules", () => {
  const { open } = useEditor();

  test('make a tiered refund with no expression typed', async () => {
    const { page, stored } = await open([SUM, PAY], { header: { inputs: AMOUNT } });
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

  test('join conditions with "and" and "or", in a branch, a requirement and a tier', async () => {
    const branching = { ...RULE, options: [{ answer: 'Yes' }, { answer: 'No', next: 'end' }] };
    const { server, page, saved } = await open([branching, { ...PAY, approval: { inbox: 'reviews' } }], {
      header: { inputs: AMOUNT },
    });
    async function choose(within, number: number, subject: string, operator: string, value: string) {
      const condition = group(within, `Condition ${number}`);
      await condition.getByRole('combobox').first().selectOption(subject);
      await field(condition, 'Operator').selectOption(operator);
      await field(condition, 'Value').fill(value);
    }
    async function build(within) {
      await choose(within, 1, 'inputs.amount', 'is more than', '500');
      await press(within, 'And');
      await choose(within, 2, 'record.country', 'is', 'a || b');
      await press(within, 'Or');
      await choose(within, 3, 'record.id', 'is', '2');
    }
    const rule =
      'inputs.amount != null && inputs.amount > 500 && record.country == "a || b" || record.id == 2';

    await card(page, 'Sort').click();
    await build(group(page, 'Branch 1'));
    await card(page, 'Pay').click();
    await build(group(page, 'Requirement'));
    await press(page, 'Add a tier');
    await build(group(page, 'Tier 1'));
    await expectAccessible(page);
    expect(await saved()).toMatchObject([
      { options: [{ when: rule }, {}] },
      { require: rule, approval: { count: `\${{ ${rule} ? 2 : 1 }}` } },
      {},
    ]);
    await publish(page, 1);
    const pathFor = async (id) => pathOf(await server.run('Check', id, { inputs: { amount: 600 } }));
    expect([await pathFor(1), await pathFor(2)]).toEqual([
      ['rule', 'end'],
      ['rule', 'pay'],
    ]);

    await page.reload();
    await card(page, 'Sort').click();
    const branch = group(page, 'Branch 1');
    expect(await field(group(branch, 'Condition 2'), 'Value').inputValue()).toBe('a || b');
    await press(branch, 'Remove Condition 3');
    await choose(branch, 1, 'record.country', 'is', 'PT');
    await see(page, 'Its conditions rule each other out.');
    expect(await isBarred(page)).toBe(true);
  });
});
