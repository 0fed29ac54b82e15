import { describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { hasChromium, press, see } from '../support/browser.ts';
import { ASK } from '../support/shop.ts';
import { card, field, group, openTab, publish, useEditor } from './editor-page.ts';
import { PAY, RULE } from './editor-refund.ts';

const PHONE = { viewport: { width: 390, height: 844 } };
const picking = (id: string) => ({ ...RULE, id, title: id, mode: 'manual' });
const hasFocus = (locator) => () => locator.evaluate((element) => element.contains(document.activeElement));

describe.skipIf(!hasChromium)("a slip of the editor's user", () => {
  const { open } = useEditor();

  test('a double click removes one row and one step', async () => {
    const form = Object.fromEntries(['a', 'b', 'c'].map((name) => [name, { type: 'string' }]));
    const { page, saved } = await open([{ ...ASK, form }, PAY]);
    await card(page, 'Have a look').click();
    await page.getByRole('button', { name: 'Remove Field 1' }).dblclick();
    await card(page, 'Pay').click();
    await page.getByRole('button', { name: 'Remove the step' }).dblclick();

    const [first] = await saved();
    expect(Object.keys(first.form)).toEqual(['b', 'c']);
  });

  test('the keyboard keeps its place when its button goes', async () => {
    const { page, saved } = await open(
      [{ ...PAY, require: 'record.id > 0' }, picking('First'), picking('Second')],
      { browser: PHONE },
    );
    const enter = (name: string) => page.getByRole('button', { name, exact: true }).last().press('Enter');
    await page.keyboard.press('j');

    await enter('Or');
    await expect.poll(hasFocus(group(page, 'Condition 2'))).toBe(true);
    await enter('Remove Condition 2');
    await page.keyboard.press('Backspace');
    await expect.poll(hasFocus(group(page, 'Requirement'))).toBe(true);
    expect(await saved()).toHaveLength(4);

    await openTab(page, 'Try it');
    await field(page, 'Record').selectOption('1');
    await enter('Yes');
    await page.getByRole('region', { name: 'Second' }).waitFor();
    await page.keyboard.press('Tab');
    await expect.poll(hasFocus(page.getByRole('region', { name: 'Second' }))).toBe(true);
    await expectAccessible(page);

    await publish(page, 1);
    await expect.poll(hasFocus(page.getByRole('main'))).toBe(true);
  });

  test('a time that is typed anew is named by its own label, and keeps whom the step is escalated to', async () => {
    const { page, saved } = await open([{ ...ASK, escalate: { after: '2d', inbox: 'payments' } }]);
    await card(page, 'Have a look').click();
    await page.getByText('More settings').click();
    await field(page, 'Escalate after').clear();
    await field(page, 'Escalate after').pressSequentially('4');
    await see(page, '"Escalate after": Write a number and a unit');
    await page.keyboard.type('h');

    expect((await saved())[0].escalate).toEqual({ after: '4h', inbox: 'payments' });

    await field(page, 'Needs approval from').selectOption('reviews');
    await field(page, 'How many people').fill('99');
    await see(page, '"How many people": Write a whole number up to 20, or add a tier.');
  });

  test('restoring a version over a save that was made meanwhile shows that save first', async () => {
    const { page, store, stored } = await open([PAY], { browser: PHONE });
    await publish(page, 1);
    await store([{ ...PAY, title: 'Theirs' }]);

    await openTab(page, 'Versions');
    await press(page, 'Compare version 1');
    await press(page, 'Restore version 1');
    await see(page.getByRole('dialog'), 'Theirs');
    await expectAccessible(page);
    await press(page, 'Replace theirs with mine');
    await expect.poll(async () => (await stored()).definition.steps[0].title).toBe('Pay');
  });
});
