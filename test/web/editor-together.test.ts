import { describe, expect, test } from 'vitest';
import { insertStep, removeStep, startAt } from '../../web/src/editor/model/edits.ts';
import { merge } from '../../web/src/editor/model/merge.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { ASK } from '../support/shop.ts';
import { card, createDraft, field, saveSteps } from './editor-page.ts';

const step = (id: string, title = id) => ({ ...ASK, id, title });

describe('merging two edits', () => {
  const base = { name: 'Check', collection: '', steps: [step('a'), step('b'), { id: 'end', type: 'end' }] };
  const added = (id, from) => insertStep(base, step(id), { from, kind: 'next' });
  const titled = (id, title) => ({
    ...base,
    steps: base.steps.map((each) => (each.id === id ? step(id, title) : each)),
  });

  test.each([
    ['steps added in two places', added('x', 'a'), added('y', 'b'), 'a x b y end', []],
    ['a step added after one that they changed', added('x', 'a'), titled('a', 'A'), 'A x b end', []],
    ['a removal beside a change', removeStep(base, 'b'), titled('a', 'A'), 'A end', []],
    ['their removal', titled('b', 'B'), removeStep(base, 'a'), 'B end', []],
    ['another first step', startAt(base, 'b'), titled('a', 'A'), 'b A end', []],
    ['the same change twice', titled('a', 'A'), titled('a', 'A'), 'A b end', []],
    ['two changes to one step', titled('a', 'Mine'), titled('a', 'A'), 'A b end', ['“A”']],
    ['a change to a step that they removed', titled('b', 'B'), removeStep(base, 'b'), 'a end', ['“B”']],
    ['two names', { ...base, name: 'X' }, { ...base, name: 'Y' }, 'a b end', ["the workflow's name"]],
  ])('%s', (_name, mine, theirs, titles, clashes) => {
    const merged = merge(base, mine, theirs);

    expect(merged.workflow.steps.map(({ id, title = id }) => title).join(' ')).toBe(titles);
    expect(merged.clashes).toEqual(clashes);
  });
});

describe.skipIf(!hasChromium)("the editor loses nobody's work", () => {
  const { pageOf } = useChromium();

  async function open(first = step('first')) {
    const server = await startServer();
    const draft = await createDraft(server, [first, step('second')]);
    const page = await pageOf(server, server.admin, draft.address);
    await card(page, 'first').click();

    return { page, ...draft, saved: () => saveSteps(page, draft) };
  }

  test.each([[['Keep both']], [['Go on from theirs', 'Undo']]])('%j keeps both edits', async (buttons) => {
    const { page, store, saved } = await open();
    await field(page, 'Title').fill('Mine');
    await store([step('first'), step('second', 'Theirs')]);

    await press(page, 'Save draft');
    await see(page, 'Keep both');
    await expectAccessible(page);
    for (const button of buttons) await press(page, button);
    expect(await saved()).toMatchObject([{ title: 'Mine' }, { title: 'Theirs' }, {}]);

    await press(page, 'Undo');
    expect(await saved()).toMatchObject([{ title: 'first' }, { title: 'Theirs' }, {}]);
  });

  test('a name that is being typed outlasts a reload, and joins a save that was made meanwhile', async () => {
    const asking = { ...step('first'), form: { why: { type: 'string' } } };
    const { page, store, saved } = await open(asking);
    page.on('dialog', (dialog) => dialog.accept());
    await page.locator('input[value="why"]').fill('reason');
    await store([asking, step('second', 'Theirs')]);

    await page.reload();
    await see(page, 'The changes that you had not saved are back');
    await press(page, 'Save draft');
    await press(page, 'Keep both');

    expect(await saved()).toMatchObject([{ form: { reason: {} } }, { title: 'Theirs' }, {}]);
  });
});
