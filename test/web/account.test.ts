import { describe, expect, test } from 'vitest';
import { meet } from '../oauth/flow.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { cheapHash } from '../support/passwords.ts';
import { startServer } from '../support/server.ts';
import { startSmtp } from '../support/smtp.ts';
import { nextCode, PASSWORD } from '../support/visitor.ts';

const EMAIL = 'ana@example.com';
const passwordHash = cheapHash(PASSWORD);

const snippet = (page, name: string) =>
  page.getByRole('figure', { name, exact: true }).locator('code').textContent();

async function signIn(page) {
  await page.getByLabel('Email').fill(EMAIL);
  await page.getByLabel('Password').fill(PASSWORD);
  await press(page, 'Sign in');
}

async function signOut(page, email = EMAIL) {
  await press(page, email);
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await see(page, 'Forgot your password?');
}

async function giveCode(page, code: string, button = 'Continue') {
  await page.getByLabel('Code', { exact: true }).fill(code);
  await press(page, button);
}

describe.skipIf(!hasChromium)('an account, in Chromium', () => {
  const { newPage, pageOf } = useChromium();

  test('a second factor is set up, asked for and removed, and its code does not work twice', async () => {
    const server = await startServer();
    const page = await pageOf(server, await server.person({ email: EMAIL, passwordHash }), '/account');

    await press(page, 'Set up');
    const key = await snippet(page, 'key');
    const first = nextCode(server, key);
    await page.getByLabel('Your password').fill(PASSWORD);
    await page.getByLabel('six digits').fill('12345');
    await press(page, 'Use this app');
    await see(page, "not the new key's code");
    await expectAccessible(page);
    await page.getByLabel('six digits').fill(first);
    await press(page, 'Use this app');
    const [recoveryCode] = (await snippet(page, 'recovery codes')).split('\n');
    await expectAccessible(page);
    await press(page, 'I have kept them');
    await see(page, '10 recovery codes left');

    await signOut(page);
    await signIn(page);
    await giveCode(page, first);
    await see(page, 'The code is wrong or has been used');
    await expectAccessible(page);
    await giveCode(page, nextCode(server, key));
    await see(page, 'Nothing is waiting');

    await page.goto(`${server.url}/account`);
    await press(page, 'Remove');
    await page.getByLabel('Your password').fill(PASSWORD);
    await expectAccessible(page);
    await giveCode(page, recoveryCode, 'Remove second factor');
    await see(page, 'your password alone is not enough');
  });

  test('a lost reply loses no recovery codes, one of them replaces the phone, and an admin clears it', async () => {
    const server = await startServer();
    const ana = await server.person({ email: EMAIL, passwordHash });
    const page = await pageOf(server, ana, '/account');
    async function setUp(button: string) {
      await press(page, button);
      await page.getByLabel('six digits').fill(nextCode(server, await snippet(page, 'key')));
      await page.getByLabel('Your password').fill(PASSWORD);
      await press(page, 'Use this app');
    }

    await page.route('**/api/me/second-factor', (route) => route.fetch().then(() => route.abort()), {
      times: 1,
    });
    await setUp('Set up');
    await page.getByRole('alert').waitFor();
    await press(page, 'Use this app');
    const [recoveryCode] = (await snippet(page, 'recovery codes')).split('\n');

    await signOut(page);
    await signIn(page);
    await giveCode(page, recoveryCode);
    await see(page, 'Nothing is waiting');
    await page.goto(`${server.url}/account`);
    await see(page, 'You signed in with a recovery code');
    await setUp('Replace');
    await press(page, 'I have kept them');
    await see(page, '10 recovery codes left');

    const admin = await pageOf(server, server.admin, `/admin/users/${ana.user.id}`);
    await press(admin, 'Clear second factor');
    await expectAccessible(admin);
    await press(admin.getByRole('dialog'), 'Clear');
    await page.waitForURL(/\/sign-in/);
    await signIn(page);
    await see(page, 'your password alone is not enough');
  });

  test('on a phone, a lost password is reset by email, and a required second factor is set up on the way in', async () => {
    const smtp = await startSmtp();
    const server = await startServer({
      settings: { email: smtp.settings, signIn: { secondFactor: 'required' } },
    });
    await server.person({ email: EMAIL, passwordHash });
    const page = await newPage({ viewport: { width: 390, height: 800 } });

    await page.goto(server.url);
    await page.getByRole('link', { name: 'Forgot your password?' }).click();
    await see(page, 'Reset your password');
    await expectAccessible(page);
    await page.getByLabel('Email').fill(EMAIL);
    await press(page, 'Email me a link');
    await expect.poll(() => smtp.messages).toHaveLength(1);

    await page.goto(/http\S+/.exec(smtp.messages[0].text)[0]);
    await page.getByLabel('New password').fill('another sample password');
    await press(page, 'Set password and sign in');
    await page.getByLabel('six digits').fill(nextCode(server, await snippet(page, 'key')));
    await expectAccessible(page);
    // The first reply is lost, and by then the link is used up.
    await page.route('**/api/links/redeem', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await press(page, 'Continue');
    await page.getByRole('alert').waitFor();
    await press(page, 'Continue');
    await press(page, 'I have kept them');
    await see(page, 'Nothing is waiting');
  });

  test('an open tab follows a change of level, and signing out leaves no address behind', async () => {
    const server = await startServer();
    const ana = await server.person({ email: EMAIL, level: 'admin' });
    const page = await pageOf(server, ana, '/admin');
    await see(page, 'admin@example.com');

    await server.admin.send('PATCH', `/api/users/${ana.user.id}`, { level: 'user' });
    await see(page, "You don't have access");
    expect(await page.getByRole('link', { name: 'Administration' }).count()).toBe(0);

    const [secondTab] = await Promise.all([page.waitForEvent('popup'), page.evaluate("void open('/runs')")]);
    await see(secondTab, EMAIL);

    // The answer never comes, so the page learns of the end from its live updates.
    await page.route('**/api/session', (route) => route.fetch());
    await signOut(page);
    await see(secondTab, 'Forgot your password?');
    expect([page.url(), secondTab.url()]).toEqual([`${server.url}/sign-in`, `${server.url}/sign-in`]);
  });

  test('consent connects nobody if the account has changed since the page named it', async () => {
    const server = await startServer();
    const { client, person } = await meet(server);
    const ana = await server.person({ email: EMAIL, passwordHash });
    await client.register();
    const page = await pageOf(server, person, client.authorizationUrl().replace(server.url, ''));
    await see(page, `It will act as ${person.user.email}`);

    await page.request.post(`${server.url}/api/session`, {
      data: { email: EMAIL, password: PASSWORD },
      headers: { 'x-countersign-request': '1' },
    });
    await press(page, 'Allow');
    await see(page, 'Nothing was connected');
    await expectAccessible(page);
    await see(page, `It will act as ${EMAIL}`);
    expect((await ana.get('/api/tokens')).body.items.map(({ kind }) => kind)).toEqual(['api']);
  });

  test('an expired connection says so, and a new token comes with settings that hold it', async () => {
    const server = await startServer();
    const { client, person, session } = await meet(server);
    await client.connect(session);
    server.advanceClock(9 * 86_400_000);
    const page = await pageOf(server, person, '/account');
    await see(page.getByRole('row', { name: 'Helper' }), 'Expired');

    await press(page, 'New token');
    await page.getByLabel('Name').fill('Desk');
    await press(page, 'Create token');
    expect(JSON.parse(await snippet(page, 'MCP settings')).mcpServers.countersign).toEqual({
      type: 'http',
      url: `${server.url}/mcp`,
      headers: { Authorization: `Bearer ${await snippet(page, 'token')}` },
    });
  });

  test('an unknown address is a page for a person, and JSON for a program', async () => {
    const server = await startServer();
    const page = await newPage();

    expect((await page.goto(`${server.url}/no/such/page`)).status()).toBe(404);
    await see(page, 'There is no page at this address');
    for (const [path, accept] of [
      ['/no/such/page', '*/*'],
      ['/api/nothing', 'text/html'],
    ])
      expect((await server.anonymous.get(path, { accept })).body.errors[0].code).toBe('unknown_route');
  });
});
