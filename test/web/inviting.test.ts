import { describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { startServer } from '../support/server.ts';

describe.skipIf(!hasChromium)('inviting a user', () => {
  const { pageOf } = useChromium();

  test('names a tag that is mistyped, and drops none', async () => {
    const server = await startServer();
    const page = await pageOf(server, server.admin, '/admin');
    await press(page, 'Invite a user');
    await page.getByLabel('Email').fill('new@example.com');
    await page.getByRole('dialog').getByLabel('Role').selectOption('reader');
    await page.getByLabel('Finance').check();

    for (const [tags, words] of [
      [' =FR', 'Write a tag as name=value, not as "=FR".'],
      ['country=FR\ncountry = PT', 'The tag "country" is there twice.'],
    ]) {
      await page.getByLabel('Tags').fill(tags);
      await press(page, 'Create invitation');
      await see(page, words);
    }
    await expectAccessible(page);

    await page.getByLabel('Tags').fill(' country = FR \n\n');
    await page.getByRole('button', { name: 'Create invitation' }).dblclick();
    await see(page, 'Send this link');
    expect((await server.admin.get('/api/users')).body.items).toContainEqual(
      expect.objectContaining({ email: 'new@example.com', tags: { country: 'FR' } }),
    );
  });
});
