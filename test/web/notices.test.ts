import { describe, expect, test } from 'vitest';
import { startWithSlack } from '../server/slack.ts';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { startServer } from '../support/server.ts';

describe.skipIf(!hasChromium)('Account', () => {
  const { pageOf } = useChromium();

  test('keeps how a person wants their notices, and says that email is off', async () => {
    const server = await startServer();
    const person = await server.person();
    const page = await pageOf(server, person, '/account');
    await see(page, 'not sent by email yet');
    expect(await page.getByLabel('An email for each notice').isChecked()).toBe(true);

    await page.getByLabel('A daily digest').click();
    await see(page, 'Your choice is saved.');
    await page.reload();

    expect(await page.getByLabel('A daily digest').isChecked()).toBe(true);
    expect((await person.get('/api/me/notices')).body).toEqual({ choice: 'daily', isEmailOn: false });
  });

  test('links Slack with a code, and unlinks it', async () => {
    const { slack, server, message } = await startWithSlack();
    await server.run('count', 1);
    const page = await pageOf(server, await server.person(), '/account');

    await press(page, 'Link Slack');
    const Code = await page.getByRole('figure', { name: 'Code for Slack' }).innerText();
    await slack.submit('sample', await slack.click('sample', await message()), { Code });
    await see(page, '@sample answers tasks as you');

    await press(page, 'Unlink Slack');
    await see(page, 'Link your Slack account');
  });
});
