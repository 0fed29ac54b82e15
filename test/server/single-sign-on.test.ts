import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { createRecoveryLink } from '../../src/access/lost-passwords.ts';
import { COMMAND_LINE } from '../../src/audit/log.ts';
import { settingsSchema } from '../../src/config/settings.ts';
import { httpClient } from '../support/clients.ts';
import { ANSWER, answerFor, GROUPS, signInAs, startWithProvider } from '../support/identity-provider.ts';
import { cheapHash } from '../support/passwords.ts';
import { hasPostgres } from '../support/postgres.ts';
import { SHOP_SETTINGS } from '../support/shop.ts';
import { createPostgresStore } from '../support/template-stores.ts';
import { browserAt, PASSWORD } from '../support/visitor.ts';

const ANA = { email: 'ana@example.com', email_verified: true, groups: ['support'] };
const passwordHash = cheapHash(PASSWORD);

test.for(['SQLite', 'PostgreSQL'])(
  'on %s, access follows the groups, unless an admin says no',
  async (kind, { skip }) => {
    skip(kind === 'PostgreSQL' && !hasPostgres);
    const settings = kind === 'PostgreSQL' ? { store: await createPostgresStore() } : {};
    const { server, accounts } = await startWithProvider({ settings });

    accounts.ana = { ...ANA, groups: ['constructor'] };
    expect((await signInAs(server, 'ana')).status).toBe(403);
    expect((await server.admin.get('/api/users')).body.items).toHaveLength(1);

    accounts.ana = ANA;
    const { browser, body: ana } = await signInAs(server, 'ana');
    const { secret } = (await browser.send('POST', '/api/tokens', { kind: 'api', name: 'Script' })).body;
    const script = httpClient(() => server.url, secret);
    expect((await script.get('/api/me')).body).toMatchObject(GROUPS.support);

    accounts.ana = { ...ANA, groups: [] };
    expect((await signInAs(server, 'ana')).status).toBe(403);
    expect([(await browser.me()).status, (await script.get('/api/me')).status]).toEqual([401, 401]);

    accounts.ana = { ...ANA, email: 'renamed@example.com', groups: ['it'] };
    const back = await signInAs(server, 'ana');
    expect(back.body).toMatchObject({ id: ana.id, email: 'renamed@example.com', ...GROUPS.it });
    expect((await script.get('/api/me')).body).toMatchObject(GROUPS.it);
    server.advanceClock(12 * 3_600_000);
    expect((await back.browser.me()).status).toBe(401);

    await server.admin.send('PATCH', `/api/users/${ana.id}`, { disabled: true });
    expect((await signInAs(server, 'ana')).text).toContain('Your account is disabled');
  },
);

test('only a verified address takes over an account, once, and never a service user', async () => {
  const { server, accounts } = await startWithProvider();
  const { user } = await server.person({ email: ANA.email, passwordHash });
  await server.person({ email: 'robot@example.com', isService: true });
  Object.assign(accounts, {
    ana: ANA,
    namesake: ANA,
    unverified: { ...ANA, email_verified: false },
    silent: { ...ANA, email_verified: undefined },
    robot: { ...ANA, email: 'robot@example.com' },
  });

  expect((await signInAs(server, 'unverified')).text).toContain('has not verified');
  expect((await signInAs(server, 'silent')).text).toContain('has not verified');
  expect((await signInAs(server, 'robot')).text).toContain('belongs to another account');
  expect((await browserAt(server.url).signIn(ANA.email)).status).toBe(200);

  const { browser, body } = await signInAs(server, 'ana');
  expect(body).toMatchObject({ id: user.id, hasPassword: false, usesSingleSignOn: true });
  expect((await signInAs(server, 'namesake')).text).toContain('belongs to another account');
  expect((await browserAt(server.url).signIn(ANA.email)).status).toBe(401);
  expect((await browser.send('PUT', '/api/me/password', { newPassword: PASSWORD })).status).toBe(409);

  const { url } = await createRecoveryLink(server.core, COMMAND_LINE, user);
  expect((await browser.redeem(url, { password: PASSWORD })).body).toMatchObject({
    hasPassword: true,
    usesSingleSignOn: false,
  });
});

test("a provider's answer works once, in the browser that asked for it", async () => {
  const { server, accounts } = await startWithProvider();
  accounts.ana = ANA;
  const browser = browserAt(server.url);
  const query = await answerFor(browser, 'ana');
  const headers = { cookie: browser.cookie(), 'x-countersign-request': '1' };

  expect((await browserAt(server.url).send('POST', ANSWER, { query })).status).toBe(403);
  expect((await browser.send('POST', ANSWER, { query })).status).toBe(200);
  expect((await browser.send('POST', ANSWER, { query }, headers)).status).toBe(403);
});

test('without passwords, none is taken or handed out, and a provider that is down is named', async () => {
  const { server, stopProvider } = await startWithProvider({ signIn: { passwords: false } });
  const { user } = await server.person({ email: ANA.email, passwordHash });
  const browser = browserAt(server.url);

  for (const { text } of [
    await browser.signIn(ANA.email),
    await browser.send('POST', '/api/sign-in/reset', { email: ANA.email }),
    await server.admin.post('/api/users', { email: 'new@example.com', ...GROUPS.support }),
    await server.admin.post(`/api/users/${user.id}/password-link`, {}),
  ])
    expect(text).toContain('Passwords are switched off');

  stopProvider();
  expect((await browser.send('POST', '/api/sign-in/provider', {})).text).toContain('cannot be reached');
});

test('the documented settings load, and those that would shut everybody out or expose a secret do not', () => {
  const { signIn } = parse(/```yaml\n(.*?)```/s.exec(readFileSync('docs/sign-in.md', 'utf8'))[1]);
  const problemWith = (oidc) =>
    settingsSchema.safeParse({ database: 'sqlite:shop.db', ...SHOP_SETTINGS, signIn: { ...signIn, oidc } })
      .error?.issues[0].message;

  expect(problemWith(signIn.oidc)).toBeUndefined();
  expect(problemWith(undefined)).toContain('nobody can sign in');
  expect(problemWith({ ...signIn.oidc, issuer: 'http://id.example.com' })).toContain('https://');
  expect(problemWith({ ...signIn.oidc, groups: { it: { ...GROUPS.it, role: 'boss' } } })).toContain(
    'no role "boss"',
  );
});
