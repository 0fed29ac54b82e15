import { describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { hasChromium, press, see } from '../support/browser.ts';
import { pathOf } from '../support/server.ts';
import { VISIT } from '../support/shop.ts';
import { card, field, group, isBarred, publish, retype, saveSteps, useEditor } from './editor-page.ts';
import { AMOUNT, PAY, RULE, SUM } from './editor-refund.ts';

const NUMBER = { type: 'number', required: true };
const CREDIT = {
  id: 'credit',
  type: 'change',
  title: 'Credit',
  mode: 'auto',
  writes: [
    {
      create: 'orders',
      as: 'order',
      set: { customer_id: 1, total: '${{ inputs.net - inputs.fee }}', status: 'new' },
    },
    { update: 'customers', id: 1, set: { note: '${{ created.order.id }}' } },
  ],
};
const TELL = { ...PAY, set: { note: '${{ steps.credit.created.order.id }}' } };
const CREDITING = { header: { inputs: { net: NUMBER, fee: NUMBER } } };
const WALK = { name: 'Credit', record: '1', inputs: { net: 600, fee: 5 } };

describe.skipIf(!hasChromium)('renaming in the editor', () => {
  const { open } = useEditor();

  test('rules follow an input, a choice, a field, a figure and a step, and so does a saved case', async () => {
    const when = 'inputs.amount < steps.sum.total && steps.ask.why == "late"';
    const { server, page, stored, cases } = await open(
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
      { header: { inputs: AMOUNT } },
    );
    const walk = { record: '1', inputs: { amount: 600 }, script: [{ step: 'ask', values: { why: 'late' } }] };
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

  test("two names that are swapped, and a new record's name, are followed", async () => {
    const { server, page, saved, cases } = await open([CREDIT, TELL], CREDITING);
    await server.admin.post(cases, WALK);

    await retype(field(group(page, 'Field 1'), 'Name'), 'other');
    await retype(field(group(page, 'Field 2'), 'Name'), 'net');
    await retype(field(group(page, 'Field 1'), 'Name'), 'fee');
    await card(page, 'Credit').click();
    await retype(field(page, 'Name for later writes'), 'note');

    expect(await saved()).toMatchObject([
      {
        writes: [
          { set: { total: '${{ inputs.fee - inputs.net }}' } },
          { set: { note: '${{ created.note.id }}' } },
        ],
      },
      { set: { note: '${{ steps.credit.created.note.id }}' } },
      {},
    ]);
    await publish(page, 1);
  });

  test('a name that is changed in the YAML stops a publish until the rest has followed', async () => {
    const { server, page, saved, cases, release } = await open([CREDIT, TELL], CREDITING);
    await server.admin.post(cases, WALK);
    await page.getByText('YAML', { exact: true }).click();
    const yaml = field(page, 'The workflow as YAML');

    for (const [from, to] of [
      ['net:', 'ne:'],
      ['ne:', 'gross:'],
      ['id: credit', 'id: book'],
      ['as: order', 'as: slip'],
    ])
      await yaml.fill((await yaml.inputValue()).replace(` ${from}`, ` ${to}`));
    await see(page, '“net” seems to be “gross” now, but is still used.');
    await saved();
    await expect.poll(() => isBarred(page)).toBe(true);
    expect((await release()).status).toBe(422);
    await expectAccessible(page);

    await press(page, 'Rename it everywhere');
    expect(await yaml.inputValue()).toMatch(
      /inputs\.gross - .*created\.slip\.id.*steps\.book\.created\.slip\.id/s,
    );
    await publish(page, 1);
  });
});
