import { expect, test } from 'vitest';
import { countersign, spawnServer } from '../support/command.ts';
import { cheapHash } from '../support/passwords.ts';
import { hasPostgres } from '../support/postgres.ts';
import { createProject, startServer } from '../support/server.ts';
import { startSmtp } from '../support/smtp.ts';
import { createPostgresStore } from '../support/template-stores.ts';
import { browserAt, nextCode, PASSWORD } from '../support/visitor.ts';

const EMAIL = 'ana@example.com';
const NEW_PASSWORD = 'another sample password';
const passwordHash = cheapHash(PASSWORD);

const outcomeOf = ({ status, body }) => body.errors?.[0].code ?? status;
const linkIn = (text: string) => /http\S+#\S+/.exec(text)?.[0];

async function newPhone(server) {
  const { secret } = (await server.anonymous.post('/api/authenticators', { email: EMAIL })).body;

  return { secret, code: nextCode(server, secret) };
}

async function withSecondFactor(settings = {}) {
  const server = await startServer({ settings });
  const ana = await server.person({ email: EMAIL, passwordHash });
  const browser = browserAt(server.url);
  const { secret } = (await browser.send('POST', '/api/authenticators', { email: EMAIL })).body;
  const authenticator = { secret, code: nextCode(server, secret) };
  const { body } = await ana.send('PUT', '/api/me/second-factor', { password: PASSWORD, authenticator });
  const signIn = async (code?: string) => outcomeOf(await browser.signIn(EMAIL, PASSWORD, { code }));

  return { server, ana, browser, signIn, ...authenticator, ...body };
}

test.for(['SQLite', 'PostgreSQL'])(
  'on %s, a code works once, also when sent twice at once',
  async (kind, { skip }) => {
    skip(kind === 'PostgreSQL' && !hasPostgres);
    const settings = kind === 'PostgreSQL' ? { store: await createPostgresStore() } : {};
    const {
      server,
      ana,
      browser,
      signIn,
      secret,
      code: first,
      recoveryCodes,
    } = await withSecondFactor(settings);

    expect(await signIn()).toBe('code_required');
    expect(await signIn(first)).toBe('wrong_code');
    expect((await browser.me()).status).toBe(401);

    for (const code of [nextCode(server, secret), recoveryCodes[0]])
      expect((await Promise.all([signIn(code), signIn(code)])).sort()).toEqual([200, 'wrong_code']);
    expect((await browser.me()).body.recoveryCodesLeft).toBe(9);

    const [{ sealed }] = await server.inStore('select sealed from second_factors');
    expect(sealed.includes(secret)).toBe(false);

    const { url } = (await server.admin.post(`/api/users/${ana.user.id}/password-link`, {})).body;
    expect(outcomeOf(await browser.redeem(url, { password: NEW_PASSWORD }))).toBe('code_required');
    expect(outcomeOf(await browser.redeem(url, { password: NEW_PASSWORD, code: recoveryCodes[1] }))).toBe(
      200,
    );
  },
);

test('five wrong codes lock the codes, and `user reset` is the way back', async () => {
  const { server, browser, signIn, secret } = await withSecondFactor();
  for (let count = 0; count < 5; count++) expect(await signIn('not a code')).toBe('wrong_code');
  expect(await signIn(nextCode(server, secret))).toBe('rate_limited');

  const link = linkIn((await countersign(['user', 'reset', EMAIL, '--dir', server.dir])).stdout);
  expect((await browser.redeem(link, { password: NEW_PASSWORD })).body.hasSecondFactor).toBe(false);
  expect((await browser.redeem(link, { password: NEW_PASSWORD })).status).toBe(404);
  expect((await browser.signIn(EMAIL, NEW_PASSWORD)).status).toBe(200);

  const authenticator = { secret, code: nextCode(server, secret) };
  await browser.send('PUT', '/api/me/second-factor', { password: NEW_PASSWORD, authenticator });
  expect((await browser.signIn(EMAIL, NEW_PASSWORD, { code: nextCode(server, secret) })).status).toBe(200);
});

test('a required second factor comes before any session, and cannot be removed', async () => {
  const { server, ana, browser, secret } = await withSecondFactor({ signIn: { secondFactor: 'required' } });
  await server.person({ email: 'ben@example.com', passwordHash });

  expect(outcomeOf(await browser.signIn('ben@example.com'))).toBe('authenticator_required');
  expect((await browser.me()).status).toBe(401);

  const authenticator = { secret, code: nextCode(server, secret) };
  expect(outcomeOf(await browser.signIn(EMAIL, PASSWORD, { authenticator: await newPhone(server) }))).toBe(
    'code_required',
  );
  const removal = { password: PASSWORD, code: authenticator.code };
  expect((await ana.send('DELETE', '/api/me/second-factor', removal)).status).toBe(409);
});

test('invitations and resets go by email, and a reset lifts the lock-out', async () => {
  const smtp = await startSmtp();
  const server = await startServer({ settings: { email: smtp.settings } });
  await server.person({ email: 'robot@example.com', isService: true, passwordHash });
  const browser = browserAt(server.url);
  const invite = (email: string) =>
    server.admin.post('/api/users', { email, level: 'user', role: 'support', team: 'operations' });

  expect((await invite(EMAIL)).body.link.email).toBe('sent');
  expect((await browser.redeem(linkIn(smtp.messages[0].text), { password: PASSWORD })).status).toBe(200);

  await Promise.all(Array.from({ length: 10 }, () => browser.signIn(EMAIL, 'not the password')));
  expect((await browser.signIn(EMAIL)).status).toBe(429);

  for (const email of ['nobody@example.com', 'robot@example.com', EMAIL])
    expect((await browser.send('POST', '/api/sign-in/reset', { email })).status).toBe(202);
  await expect.poll(() => smtp.messages.map(({ recipients }) => recipients)).toEqual([[EMAIL], [EMAIL]]);
  await browser.redeem(linkIn(smtp.messages[1].text), { password: NEW_PASSWORD });
  expect((await browser.signIn(EMAIL, NEW_PASSWORD)).status).toBe(200);

  await smtp.close();
  expect((await invite('ben@example.com')).body.link).toMatchObject({
    email: 'failed',
    url: expect.any(String),
  });
});

test('`user add` prints an invitation while no admin could make one, but none for a service user', async () => {
  const { dir } = createProject();
  const user = (...words: string[]) => countersign(['user', ...words, '--dir', dir]);
  const profile = ['--role', 'admin', '--team', 'operations'];

  expect(linkIn((await user('add', 'robot@example.com', '--service', ...profile)).stdout)).toBeUndefined();
  expect((await user('reset', 'robot@example.com')).stderr).toContain('A service user cannot sign in');

  const link = linkIn((await user('add', EMAIL, '--level', 'admin', ...profile)).stdout);
  const browser = browserAt((await spawnServer(dir)).url);
  expect((await browser.redeem(link, { password: PASSWORD })).body).toMatchObject({
    email: EMAIL,
    level: 'admin',
  });
});

test('the session that the last recovery code opened replaces the phone, once, and no other does', async () => {
  const { server, ana, browser, signIn, recoveryCodes } = await withSecondFactor();
  for (const code of recoveryCodes) expect(await signIn(code)).toBe(200);
  expect((await browser.me()).body).toMatchObject({ recoveryCodesLeft: 0, cameByRecoveryCode: true });
  const replace = async (by, password = PASSWORD) =>
    by.send('PUT', '/api/me/second-factor', { password, authenticator: await newPhone(server) });

  expect(outcomeOf(await replace(ana))).toBe('code_required');
  expect(outcomeOf(await replace(browser, 'not the password'))).toBe('forbidden');
  const { body } = await replace(browser);
  expect(outcomeOf(await replace(browser))).toBe('code_required');
  expect(await signIn(body.recoveryCodes[0])).toBe(200);
});

test('setting up twice gives the same recovery codes, at a sign-in too, for an hour', async () => {
  const server = await startServer({ settings: { signIn: { secondFactor: 'required' } } });
  await server.person({ email: EMAIL, passwordHash });
  const browser = browserAt(server.url);
  async function twice(send) {
    const [first, second] = await Promise.all([send(), send()]);
    expect(first.body.recoveryCodes).toHaveLength(10);
    expect(second.body.recoveryCodes).toEqual(first.body.recoveryCodes);

    return first.body.recoveryCodes;
  }

  const first = await newPhone(server);
  const [code] = await twice(() => browser.signIn(EMAIL, PASSWORD, { authenticator: first }));
  const replacement = { password: PASSWORD, code, authenticator: await newPhone(server) };
  const replace = () => browser.send('PUT', '/api/me/second-factor', replacement);
  const [used, ...unused] = await twice(replace);

  expect((await browserAt(server.url).signIn(EMAIL, PASSWORD, { code: used })).status).toBe(200);
  server.advanceClock(10 * 60_000);
  expect((await replace()).body.recoveryCodes).toEqual(unused);
  server.advanceClock(3_600_000);
  expect(outcomeOf(await replace())).toBe('wrong_code');
});

test("an admin clears a colleague's second factor and ends their sessions, but not their own", async () => {
  const { server, ana, browser, signIn, secret } = await withSecondFactor();
  const clear = ({ user }) => server.admin.send('DELETE', `/api/users/${user.id}/second-factor`);
  await signIn(nextCode(server, secret));

  expect((await clear(server.admin)).status).toBe(409);
  expect((await clear(ana)).body.hasSecondFactor).toBe(false);
  expect((await browser.me()).status).toBe(401);
  expect(await signIn()).toBe(200);
  expect((await server.activity()).map(({ label }) => label)).toContain(
    `cleared the second factor of user ${ana.user.id}`,
  );
});
