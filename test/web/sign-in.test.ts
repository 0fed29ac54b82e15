import { request } from 'node:http';
import { describe, expect, test } from 'vitest';
import { createFirstAdminLinkIfNoUser } from '../../src/access/links.ts';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { listenOnLoopback } from '../support/loopback.ts';
import { cheapHash } from '../support/passwords.ts';
import { startServer } from '../support/server.ts';
import { ASK, flow } from '../support/shop.ts';

const PASSWORD = 'a sample password';

/** A host that mounts the server under /flows, and strips that prefix. */
async function startBehindHost(options) {
  let server;
  const host = await listenOnLoopback(({ url, method, headers }, response) => {
    if (!url.startsWith('/flows/')) return response.writeHead(404).end();

    const { port } = new URL(server.url);
    const passedOn = request(
      { host: '127.0.0.1', port, path: url.slice('/flows'.length), method, headers },
      (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    response.req.pipe(passedOn.on('error', () => response.destroy()));
  });

  const url = `${host.url}/flows`;
  server = await startServer({ ...options, settings: { url } });

  return { server, url };
}

describe.skipIf(!hasChromium)('signing in', () => {
  const { newPage } = useChromium();

  test('under a base path, a shared link leads through the sign-in page and back, but never to another site', async () => {
    const { server, url } = await startBehindHost({ workflows: { ask: flow([ASK]) } });
    await server.person({ email: 'ana@example.com', passwordHash: cheapHash(PASSWORD) });
    const { summary } = await server.run('ask', 1);
    const page = await newPage();

    async function signIn(password: string) {
      await page.getByLabel('Email').fill('ana@example.com');
      await page.getByLabel('Password').fill(password);
      await press(page, 'Sign in');
    }

    await page.goto(summary.url);
    await signIn('not the password');
    await see(page, 'the password is wrong');
    await signIn(PASSWORD);
    await see(page.getByRole('region', { name: 'Diagram' }), 'Have a look');
    expect(page.url()).toBe(`${url}/runs/1`);

    await page.goto(`${url}/sign-in?next=${encodeURIComponent(`/\\${new URL(server.url).host}/runs`)}`);
    await signIn(PASSWORD);
    await page.waitForURL(`${url}/inbox?run=1`);

    await page.goto(`${url}/admin`);
    await see(page, "You don't have access");
    await press(page, 'ana@example.com');
    await page.getByRole('menuitem', { name: 'Sign out' }).click();
    await page.waitForURL(/\/flows\/sign-in/);
  });

  test('the first admin invites someone, who is sent away the moment they are disabled', async () => {
    const server = await startServer();
    await server.inStore('delete from tokens');
    await server.inStore('delete from users');
    const [admin, invited] = await Promise.all([newPage(), newPage()]);

    await admin.goto(await createFirstAdminLinkIfNoUser(server.core));
    await admin.getByLabel('Email').fill('boss@example.com');
    await admin.getByLabel('New password').fill(PASSWORD);
    await press(admin, 'Create account');
    await admin.getByRole('link', { name: 'Administration' }).click();
    await press(admin, 'Invite a user');
    await admin.getByLabel('Email').fill('ana@example.com');
    await admin.getByLabel('Role').selectOption('support');
    await admin.getByRole('checkbox', { name: 'Operations' }).check();
    await press(admin, 'Create invitation');

    await invited.goto(await admin.getByRole('figure').textContent());
    await invited.getByLabel('New password').fill(PASSWORD);
    await press(invited, 'Set password and sign in');
    await see(invited, 'Nothing is waiting');

    await press(admin, 'Done');
    await admin.getByRole('link', { name: 'ana@example.com' }).click();
    await press(admin, 'Disable');
    await press(admin.getByRole('dialog'), 'Disable');
    await see(invited, 'Forgot your password?');
    expect(invited.url()).toContain('/sign-in?next=%2Finbox');
  });
});
