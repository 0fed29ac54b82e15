import { describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { hasChromium, press, see } from '../support/browser.ts';
import { cheapHash } from '../support/passwords.ts';
import { startServer } from '../support/server.ts';
import { ASK, VISIT } from '../support/shop.ts';
import { card, createDraft, field, openTab, publish, useEditor } from './editor-page.ts';

const PASSWORD = 'a sample password';

describe.skipIf(!hasChromium)('publishing, comparing and archiving in the editor', () => {
  const { open, pageOf } = useEditor();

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

  test('archiving names the workflows that run this one', async () => {
    const { server, page, release, stored } = await open([VISIT]);
    await release();
    const parent = await createDraft(server, [{ id: 'call', type: 'sub-workflow', workflow: 'Check' }], {
      name: 'Onboarding',
    });
    await parent.release();
    await (await createDraft(server, [ASK], { name: 'Unrelated' })).release();

    await press(page, 'More');
    await page.getByRole('menuitem', { name: 'Archive' }).click();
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
