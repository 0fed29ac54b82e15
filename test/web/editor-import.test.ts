import { describe, expect, test } from 'vitest';
import { exportBpmn } from '../../src/bpmn/index.ts';
import { all, flows, lanes, sketch, tasks, timer } from '../definition/bpmn-sketch.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { hasChromium, press, see } from '../support/browser.ts';
import { ASK, VISIT } from '../support/shop.ts';
import { card, field, publish, upload, useEditor } from './editor-page.ts';

describe.skipIf(!hasChromium)('importing a diagram in the editor', () => {
  const { open } = useEditor();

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

    await upload(page, xml);
    await page.getByRole('row', { name: 'Description Mine Theirs' }).waitFor();
    await expectAccessible(page);
    await press(page, 'Replace the steps');
    expect((await saved())[0]).toEqual(ASK);
    expect((await stored()).definition).toMatchObject(header);

    await upload(page, xml);
    await field(page, 'Replace these settings too').check();
    await press(page, 'Replace the steps');
    await saved();
    expect((await stored()).definition).toMatchObject({
      name: 'Check',
      description: 'Theirs',
      teams: ['operations'],
    });
  });

  test('an export keeps its collection, and a title its line break as a space', async () => {
    const { page, saved, stored } = await open([ASK]);
    const steps = [
      { id: 'pay', type: 'update-data', title: 'Pay', set: { status: 'paid' } },
      { id: 'end', type: 'end' },
    ];
    const xml = await exportBpmn({ name: 'Other', collection: 'orders', steps });

    await upload(page, xml.replace('name="Pay"', 'name="Pay&#10;in full"'));
    await page.getByRole('row', { name: /customers orders/ }).waitFor();
    await press(page, 'Replace the steps');
    expect((await saved())[0].title).toBe('Pay in full');
    expect((await stored()).definition.collection).toBe('orders');
    await publish(page, 1);
  });

  test('each lane is given an inbox, and the diagram is then published untouched', async () => {
    const { page, saved } = await open([ASK]);

    await upload(
      page,
      sketch([lanes({ Sales: 'a c', Legal: 'b d' }), tasks('a b c d'), flows('s>a>b>c>d>e')]),
    );
    await field(page, 'Legal').selectOption('payments');
    await field(page, 'Sales').selectOption('reviews');
    await expectAccessible(page);
    await press(page, 'Replace the steps');

    expect((await saved()).flatMap(({ inbox = [] }) => inbox)).toEqual(['payments', 'reviews', 'payments']);
    await publish(page, 1);
  });

  test('a start on a timer, and steps that nothing leads to, have one message each', async () => {
    const { page } = await open([ASK]);
    const aside = `<subProcess id="u" name="Recall" triggeredByEvent="true">${tasks('x y z')}${flows('x>y>z')}</subProcess>`;

    await upload(page, sketch([all('startEvent', 'r', timer('P1D')), tasks('a'), aside, flows('s>a>e r>a')]));
    await card(page, 'The nearest trigger is a schedule').waitFor();
    await card(page, 'The sub process "Recall" starts on an event').waitFor();
    await see(page, /^2 problems$/);
  });

  test('a file that is too large is told its own limit', async () => {
    const { page } = await open([ASK]);

    await upload(page, ' '.repeat(900_000));
    await see(page, /This file is over 7\d\d kB/i);
  });
});
