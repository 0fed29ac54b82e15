import { describe, expect, test } from 'vitest';
import { oauthClient } from '../oauth/flow.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { startWithProvider } from '../support/identity-provider.ts';
import { listenOnLoopback } from '../support/loopback.ts';

const ANA = { email: 'ana@example.com', email_verified: true, groups: ['support'] };
const CONTINUE = 'Continue with single sign-on';

async function logIn(page, account: string) {
  await press(page, CONTINUE);
  await page.getByLabel('Account').fill(account);
  await press(page, 'Log in');
}

describe.skipIf(!hasChromium)('single sign-on, in Chromium', () => {
  const { newPage, pageOf } = useChromium();

  test('a first sign-in makes the user, a changed group changes them, and a removed one shuts them out', async () => {
    const { server, accounts } = await startWithProvider({ signIn: { passwords: false } });
    const [page, elsewhere] = await Promise.all([newPage(), newPage()]);
    accounts.ana = ANA;

    await page.goto(`${server.url}/account`);
    await see(page, CONTINUE);
    expect(await page.getByLabel('Password').count()).toBe(0);
    await expectAccessible(page);
    await logIn(page, 'ana');
    await see(page, 'You sign in with your company account');
    await see(page, 'Support');
    expect(await page.getByRole('link', { name: 'Administration' }).count()).toBe(0);

    accounts.ana = { ...ANA, groups: ['support', 'it'] };
    await elsewhere.goto(server.url);
    await logIn(elsewhere, 'ana');
    await see(elsewhere, 'Administration');
    await see(page, 'Administration');

    accounts.ana = { ...ANA, groups: ['sales'] };
    await elsewhere.goto(`${server.url}/sign-in`);
    await press(elsewhere, CONTINUE);
    await see(elsewhere, 'None of your groups has access');
    await expectAccessible(elsewhere);
    await page.waitForURL(/\/sign-in/);
  });

  test("a deleted person's tab closes, and Users says why they are disabled", async () => {
    const { server, accounts } = await startWithProvider();
    const page = await newPage();
    accounts.ana = ANA;
    await page.goto(server.url);
    await logIn(page, 'ana');
    await see(page, 'Nothing is waiting');

    delete accounts.ana;
    server.advanceClock(10 * 60_000);
    server.core.signals.refreshPages();
    await page.waitForURL(/\/sign-in/);

    const admin = await pageOf(server, server.admin, '/admin');
    await see(admin, 'Disabled by the provider');
    await admin.getByRole('link', { name: ANA.email }).click();
    await see(admin, 'no longer accepts their sign-in');
    expect(await admin.getByRole('button', { name: 'Enable' }).count()).toBe(0);
    await expectAccessible(admin);
  });

  test("an assistant's consent leads through the provider and back", async () => {
    const { server, accounts } = await startWithProvider();
    const assistant = await listenOnLoopback((_request, response) => response.end('Connected'));
    const redirect_uri = `${assistant.url}/callback`;
    const [page, client] = [await newPage(), oauthClient(server.url)];
    await client.register({ redirect_uris: [redirect_uri] });
    Object.assign(accounts, { ana: ANA, ben: { ...ANA, email: 'ben@example.com' } });

    await page.goto(client.authorizationUrl({ redirect_uri }));
    await logIn(page, 'ben');
    await see(page, 'It will act as ben@example.com');
    await page.getByLabel('Change records directly').check();

    await press(page, 'Use another account');
    await press(page, 'Use another company account');
    await page.getByLabel('Account').fill('ana');
    await press(page, 'Log in');
    await see(page, 'It will act as ana@example.com');
    await press(page, 'Allow');
    await page.waitForURL(`${redirect_uri}?**`);

    const { body: tokens } = await client.redeem(new URL(page.url()), { redirect_uri });
    expect(tokens.scope).toBe('mcp:read mcp:action mcp:write');
    expect(await client.statusWith(tokens)).toBe(200);
    const users = (await server.admin.get('/api/users')).body.items;
    expect((await server.activity('channel=mcp'))[0].userId).toBe(
      users.find(({ email }) => email === ANA.email).id,
    );
  });

  test('a wrong issuer, audience, nonce, signature or state is refused', async () => {
    const { server, accounts, alter } = await startWithProvider();
    const page = await newPage();
    accounts.ana = ANA;
    const statusOfMe = async () => (await page.request.get(`${server.url}/api/me`)).status();

    await page.route(
      '**/api/sign-in/provider',
      async (route) => {
        const response = await route.fetch();
        const { url } = await response.json();
        await route.fulfill({ response, json: { url: url.replace('state=', 'state=other') } });
      },
      { times: 1 },
    );
    await page.goto(server.url);
    await logIn(page, 'ana');
    await see(page, 'was begun in another browser');
    expect(await statusOfMe()).toBe(401);

    for (const [alteration, reason] of [
      [{ claims: { iss: 'https://other.example' } }, '"iss"'],
      [{ claims: { aud: 'another-client' } }, '"aud"'],
      [{ claims: { nonce: 'another-nonce' } }, '"nonce"'],
      [{ hasOtherKey: true }, 'signature'],
    ]) {
      alter(alteration);
      await page.getByRole('link', { name: 'Back to sign-in' }).click();
      await press(page, CONTINUE);
      await see(page, 'did not confirm who you are');
      expect(server.logs.findLast(({ reasons }) => reasons).reasons.join()).toContain(reason);
      expect(await statusOfMe()).toBe(401);
    }
    expect(await server.inStore('select * from identities')).toEqual([]);

    alter({});
    await page.getByRole('link', { name: 'Back to sign-in' }).click();
    await press(page, CONTINUE);
    await see(page, 'Nothing is waiting');
  });
});
