import { describe, expect, test } from 'vitest';
import { setUserDisabled } from '../../src/access/accounts.ts';
import { createFirstAdminLinkIfNoUser, createSignInLink } from '../../src/access/links.ts';
import { COMMAND_LINE } from '../../src/audit/log.ts';
import { cheapHash } from '../support/passwords.ts';
import { hasPostgres } from '../support/postgres.ts';
import { startServer } from '../support/server.ts';
import { ASK, flow, VISIT } from '../support/shop.ts';
import { createPostgresStore } from '../support/template-stores.ts';
import { browserAt, OWN_PAGE, PASSWORD } from '../support/visitor.ts';

const HOUR_MS = 3_600_000;
const passwordHash = cheapHash(PASSWORD);

async function withAna(options = {}) {
  const server = await startServer(options);
  const ana = await server.person({ email: 'ana@example.com', passwordHash });

  return { server, ana, browser: browserAt(server.url) };
}

describe('passwords and sessions', () => {
  test('signing in sets a cookie that scripts cannot read, and signing out ends it', async () => {
    const { server, browser } = await withAna();

    const signedIn = await browser.signIn(' Ana@Example.com ');
    expect(signedIn.headers.get('set-cookie')).toMatch(/Path=\/; HttpOnly; SameSite=Lax$/);
    expect(signedIn.text).not.toContain('cs_session');
    expect((await browser.me()).body).toMatchObject({ email: 'ana@example.com', hasPassword: true });

    const cookie = browser.cookie();
    await browser.send('DELETE', '/api/session');
    expect((await server.anonymous.get('/api/me', { cookie })).status).toBe(401);
    expect((await server.activity('channel=web')).map(({ label }) => label)).toEqual([
      'signed out',
      'signed in',
    ]);
  });

  test('the cookie follows the public address', async () => {
    const { browser } = await withAna({ settings: { url: 'https://example.com/flows' } });

    expect((await browser.signIn('ana@example.com')).headers.get('set-cookie')).toContain(
      'Path=/flows; HttpOnly; Secure',
    );
  });

  test('a wrong password, an unknown address and a disabled user get one answer', async () => {
    const { server, ana, browser } = await withAna();
    const wrong = await browser.signIn('ana@example.com', 'not the password');
    const unknown = await browser.signIn('nobody@example.com');
    await server.admin.patch(`/api/users/${ana.user.id}`, { disabled: true });
    const disabled = await browser.signIn('ana@example.com');

    expect(wrong.status).toBe(401);
    expect([unknown.text, disabled.text]).toEqual([wrong.text, wrong.text]);
    expect(browser.cookie()).toBe('');
  });

  test('a session expires, and its stale cookie does not prevent signing in again', async () => {
    const { server, browser } = await withAna({ runtime: false });
    await browser.signIn('ana@example.com');
    server.advanceClock(15 * 24 * HOUR_MS);

    expect((await browser.me()).status).toBe(401);
    expect((await browser.signIn('ana@example.com')).status).toBe(200);
  });

  test('`user disable` ends sessions and links for good', async () => {
    const { server, browser } = await withAna({ runtime: false });
    const { body: user } = await browser.signIn('ana@example.com');
    const secret = new URL(await createSignInLink(server.core, user.id)).hash.slice(1);

    for (const isDisabled of [true, false])
      await setUserDisabled(server.core, COMMAND_LINE, user, isDisabled);

    expect((await browser.me()).status).toBe(401);
    expect((await browser.send('POST', '/api/links/redeem', { secret })).status).toBe(404);
    expect((await browser.signIn('ana@example.com')).status).toBe(200);
  });

  test('ten wrong passwords lock the account for a while, also when sent at once', async () => {
    const { server, browser } = await withAna({ runtime: false });
    const tries = await Promise.all(
      Array.from({ length: 12 }, () => browser.signIn('ana@example.com', 'wrong')),
    );
    expect(tries.filter(({ status }) => status === 429)).toHaveLength(2);

    const locked = await browser.signIn('ana@example.com');
    expect(locked.status).toBe(429);
    expect(Number(locked.headers.get('retry-after'))).toBeGreaterThan(0);

    server.advanceClock(HOUR_MS);
    expect((await browser.signIn('ana@example.com')).status).toBe(200);
  });

  test('a change of password needs the old one, and ends the other sessions', async () => {
    const { server, browser } = await withAna();
    const other = browserAt(server.url);
    await Promise.all([browser.signIn('ana@example.com'), other.signIn('ana@example.com')]);
    const change = (currentPassword: string) =>
      browser.send('PUT', '/api/me/password', { currentPassword, newPassword: 'another sample password' });

    expect((await change('wrong')).status).toBe(403);
    expect((await change(PASSWORD)).status).toBe(200);
    expect([(await browser.me()).status, (await other.me()).status]).toEqual([200, 401]);
    expect((await other.signIn('ana@example.com', 'another sample password')).status).toBe(200);
  });

  test('a run goes on after the person who started it has signed out', async () => {
    const { server, browser } = await withAna({ workflows: { visit: flow([ASK, VISIT]) } });
    await browser.signIn('ana@example.com');
    const run = await server.run('visit', 1, {
      by: { post: (path, body) => browser.send('POST', path, body) },
    });
    await browser.send('DELETE', '/api/session');

    expect((await server.answer(run)).runState).toBe('finished');
  });

  test('a change or a sign-in that another site could have sent is refused', async () => {
    const { browser } = await withAna();
    const credentials = JSON.stringify({ email: 'ana@example.com', password: PASSWORD });
    const forged = [{ 'content-type': 'text/plain' }, { ...OWN_PAGE, origin: 'https://elsewhere.example' }];

    for (const headers of forged)
      expect((await browser.send('POST', '/api/session', credentials, headers)).status).toBe(403);
    await browser.signIn('ana@example.com');
    for (const headers of forged)
      expect((await browser.send('POST', '/api/tokens', '{"kind":"api"}', headers)).status).toBe(403);

    expect((await browser.send('GET', '/api/tokens', undefined, {})).body.items).toHaveLength(1);
  });
});

for (const dialect of ['sqlite', 'postgres']) {
  describe.skipIf(dialect === 'postgres' && !hasPostgres)(`links on a ${dialect} store`, () => {
    const options = async () => ({
      runtime: false,
      settings: dialect === 'postgres' ? { store: await createPostgresStore() } : {},
    });

    test('a sign-in link survives being read, works once, and expires', async () => {
      const { server, ana, browser } = await withAna(await options());
      const link = await createSignInLink(server.core, ana.user.id);
      const late = await createSignInLink(server.core, ana.user.id);

      await server.anonymous.get(link);
      const read = await browser.send('POST', '/api/links/read', { secret: link.split('#')[1] });
      expect(read.body).toEqual({ purpose: 'sign-in', email: 'ana@example.com' });

      const both = await Promise.all([browser.redeem(link), browser.redeem(link)]);
      expect(both.map(({ status }) => status).sort()).toEqual([200, 404]);

      server.advanceClock(2 * HOUR_MS);
      expect((await browser.redeem(late)).status).toBe(404);
    });

    test('a reset link outlives a short password, and ends old sessions and links', async () => {
      const { server, ana, browser } = await withAna(await options());
      const reset = async () => (await server.admin.post(`/api/users/${ana.user.id}/password-link`)).body.url;
      const [replaced, link] = [await reset(), await reset()];
      const other = browserAt(server.url);
      await other.signIn('ana@example.com');

      expect((await browser.redeem(replaced, { password: PASSWORD })).status).toBe(404);
      expect((await browser.redeem(link, { password: 'short' })).status).toBe(400);
      expect((await browser.redeem(link, { password: 'another sample password' })).status).toBe(200);
      expect([(await browser.me()).status, (await other.me()).status]).toEqual([200, 401]);
    });

    test('the first-admin link exists and works only while there is no user', async () => {
      const server = await startServer(await options());
      expect(await createFirstAdminLinkIfNoUser(server.core)).toBeUndefined();

      await server.inStore('delete from tokens');
      await server.inStore('delete from users');
      const [first, second] = [
        await createFirstAdminLinkIfNoUser(server.core),
        await createFirstAdminLinkIfNoUser(server.core),
      ];
      const browser = browserAt(server.url);
      const redeem = (link: string, email: string, role = 'admin') =>
        browser.redeem(link, { password: PASSWORD, profile: { email, role, team: 'operations' } });

      expect((await redeem(first, 'boss@example.com', 'unknown')).status).toBe(400);
      expect((await redeem(first, 'boss@example.com')).body).toMatchObject({
        level: 'admin',
        hasPassword: true,
      });
      expect((await redeem(second, 'other@example.com')).status).toBe(404);
    });
  });
}

describe('the live stream', () => {
  async function listen(options = {}) {
    const { server, ana, browser } = await withAna(options);
    await browser.redeem(await createSignInLink(server.core, ana.user.id));
    const stream = await fetch(`${server.url}/api/events`, { headers: { cookie: browser.cookie() } });

    return { server, ana, browser, stream };
  }

  test('tells of a burst of changes once, with no data', async () => {
    const { server, stream } = await listen({ runtime: false });
    for (let runId = 1; runId <= 50; runId++) server.core.signals.runChanged(runId);
    await server.admin.get('/api/me');
    await server.stop();

    expect(await stream.text()).toBe('retry: 2000\n\ndata: changed\n\n');
  });

  test('ends with its session, and is closed to assistants', async () => {
    const { server, ana, browser, stream } = await listen();
    await browser.send('DELETE', '/api/session');

    expect(await stream.text()).not.toContain('changed');
    expect((await server.anonymous.get('/api/events')).status).toBe(401);
    expect((await (await ana.withToken('assistant')).get('/api/events')).status).toBe(403);
  });
});
