import { describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { hasChromium, press, see } from '../support/browser.ts';
import { field, group, openTab, publish, retype, useEditor } from './editor-page.ts';
import { AMOUNT, PAY } from './editor-refund.ts';

const PHONE = { viewport: { width: 390, height: 844 } };
const PAYING = { ...PAY, mode: 'confirm', set: { balance: '${{ inputs.amount }}' } };
const needing = (limit: number) => ({ inbox: 'reviews', count: `\${{ inputs.amount > ${limit} ? 2 : 1 }}` });

describe.skipIf(!hasChromium)('saved cases, on a phone', () => {
  const { open } = useEditor();

  async function saveWalk() {
    const opened = await open([{ ...PAYING, approval: needing(500) }], {
      header: { inputs: AMOUNT },
      browser: PHONE,
    });
    const { page } = opened;
    await openTab(page, 'Try it');
    await field(page, 'Record').selectOption('1');
    await page.getByLabel('Amount').fill('600');
    await press(page, 'Confirm');
    await see(page, 'The run finishes.');
    await press(page, 'Save as a test case');
    await page.getByLabel('Name of the case').fill('600 needs two');
    await page.getByRole('button', { name: 'Save case' }).dblclick();
    await see(page, 'Cases that Publish runs');

    return opened;
  }

  test('Publish says in words what a weaker draft does otherwise, and minds no later data', async () => {
    const { server, page, store } = await saveWalk();
    const approval = needing(500);

    for (const [step, words] of [
      [{ ...PAYING, approval: needing(5000) }, 'This draft has: 1 approver from reviews at “Pay”.'],
      [
        { ...PAYING, approval, set: { balance: 601 } },
        /This draft has: update #1 of customers, with balance .?601/,
      ],
      [{ id: 'pay', type: 'guideline', approval }, /It writes something else.*This draft has: nothing/s],
      [PAYING, /The case expects: 2 approvers.*This draft has: nothing/s],
    ]) {
      await store([step]);
      await page.reload();
      await press(page, 'Publish');
      await press(page.getByRole('dialog'), 'Publish');
      await see(page, words);
    }
    await expectAccessible(page);

    server.shop.exec('update customers set balance = 600 where id = 1');
    await store([{ ...PAYING, approval }]);
    await page.reload();
    await publish(page, 1);
  });

  test('a walk follows a rename, and a case that someone deletes meanwhile says so', async () => {
    const { server, page, cases } = await saveWalk();
    await openTab(page, 'Workflow');
    await retype(field(group(page, 'Field 1'), 'Name'), 'refund');
    await page.getByRole('tab', { name: 'Workflow' }).press('j');
    await page.getByText('More settings').click();
    await retype(field(page, 'Id'), 'credit');
    await field(group(page, 'Tier 1'), 'Value').fill('700');

    await openTab(page, 'Try it');
    await see(page, 'The run finishes.');
    expect(await page.getByLabel('Refund').inputValue()).toBe('600');

    await press(page, 'Open 600 needs two');
    await see(page, 'This draft fails the case.');
    await server.admin.post(`${cases}/delete`, { name: '600 needs two' });
    await press(page, 'Record again');
    await see(page, 'Someone may have deleted it.');
  });
});
