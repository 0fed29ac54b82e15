import { expect, test } from 'vitest';
import { setUserDisabled } from '../../src/access/accounts.ts';
import { COMMAND_LINE } from '../../src/audit/log.ts';
import { DAY_MS } from '../../src/vocabulary.ts';
import { consent, cookieJar, oauthClient } from '../oauth/flow.ts';
import { httpClient } from '../support/clients.ts';
import { GROUPS, signInAs, startWithProvider } from '../support/identity-provider.ts';
import { gate } from '../support/loopback.ts';
import { cheapHash } from '../support/passwords.ts';
import { hasPostgres } from '../support/postgres.ts';
import { createPostgresStore } from '../support/template-stores.ts';
import { PASSWORD } from '../support/visitor.ts';

const ANA = { email: 'ana@example.com', email_verified: true, groups: ['it'] };
const RECHECK_MS = 10 * 60_000;

/** Ana, an admin, with an open tab, a token and a connected assistant. */
async function withAna(options = {}) {
  const provider = await startWithProvider(options);
  const { server, accounts } = provider;
  accounts.ana = ANA;
  const { browser, body: ana } = await signInAs(server, 'ana');
  const script = httpClient(
    () => server.url,
    (await browser.send('POST', '/api/tokens', { kind: 'api' })).body.secret,
  );

  const client = oauthClient(server.url);
  await client.register();
  const [, session] = /countersign_session=([^;]+)/.exec(browser.cookie());
  const { body: tokens } = await client.redeem(
    (await consent(cookieJar(session), client.authorizationUrl())).returned,
  );

  const statusOf = async (response) => (await response).status;

  return {
    ...provider,
    ana,
    browser,
    script,
    statuses: () =>
      Promise.all([statusOf(browser.me()), statusOf(script.get('/api/me')), client.statusWith(tokens)]),
    reasons: async () =>
      (await server.admin.get('/api/users')).body.items.find(({ id }) => id === ana.id).disabledBecause,
    setDisabled: (disabled: boolean) => server.admin.patch(`/api/users/${ana.id}`, { disabled }),
  };
}

test.for(['SQLite', 'PostgreSQL'])(
  'on %s, within `recheck` a lower group holds, and a deleted person loses tab, token and assistant',
  async (kind, { skip }) => {
    skip(kind === 'PostgreSQL' && !hasPostgres);
    const settings = kind === 'PostgreSQL' ? { store: await createPostgresStore() } : {};
    const { server, accounts, intercept, script, statuses, reasons } = await withAna({ settings });
    let refreshes = 0;
    intercept(({ url }) => {
      if (url === '/token') refreshes += 1;
    });

    accounts.ana = { ...ANA, groups: ['support'] };
    expect([(await script.get('/api/users')).status, refreshes]).toEqual([200, 0]);
    server.advanceClock(RECHECK_MS);
    const calls = await Promise.all(Array.from({ length: 5 }, () => script.get('/api/users')));
    expect([calls.map(({ status }) => status), refreshes]).toEqual([Array(5).fill(403), 1]);

    // The provider takes each refresh token once.
    server.advanceClock(RECHECK_MS);
    expect([await statuses(), refreshes]).toEqual([[200, 200, 200], 2]);

    delete accounts.ana;
    server.advanceClock(RECHECK_MS);
    expect(await statuses()).toEqual([401, 401, 401]);
    expect(await reasons()).toEqual(['disowned']);

    accounts.ana = ANA;
    await signInAs(server, 'ana');
    expect(await statuses()).toEqual([401, 200, 200]);
  },
);

test('without a refresh token, the provider is asked with the access token while that lasts', async () => {
  const { server, accounts, statuses } = await withAna({ refreshes: false, oidc: { recheck: '1m' } });
  expect(server.logs.some(({ msg }) => msg.includes('gave no refresh token'))).toBe(true);

  delete accounts.ana;
  server.advanceClock(60_000);
  expect(await statuses()).toEqual([401, 401, 401]);
});

const answering = (status: number, error: string) => (_request, response) =>
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify({ error }));

test.for([
  ['is down', ({ stopProvider }) => stopProvider()],
  ['fails', ({ intercept }) => intercept(answering(503, 'temporarily_unavailable'))],
  ["refuses Countersign's secret", ({ intercept }) => intercept(answering(401, 'invalid_client'))],
  ['stops sending groups', ({ accounts }) => Object.assign(accounts, { ana: { ...ANA, groups: undefined } })],
])('a provider that %s locks nobody out, and tokens pause after seven days', async ([, breakIt]) => {
  const ana = await withAna();
  const { server, script, statuses, reasons } = ana;
  breakIt(ana);

  server.advanceClock(RECHECK_MS);
  expect(await statuses()).toEqual([200, 200, 200]);
  server.advanceClock(7 * DAY_MS - 2 * RECHECK_MS);
  expect((await script.get('/api/me')).body).toMatchObject(GROUPS.it);

  server.advanceClock(RECHECK_MS);
  expect((await script.get('/api/me')).text).toContain('This token is paused');
  expect(await reasons()).toEqual([]);
});

test('an assistant pauses where the provider cannot be asked, until its person signs in', async () => {
  const { server, browser } = await withAna({ refreshes: false });
  const { secret } = (await browser.send('POST', '/api/tokens', { kind: 'assistant' })).body;
  const call = () =>
    httpClient(() => server.url, secret).post(
      '/mcp',
      { jsonrpc: '2.0', id: 1, method: 'ping' },
      { accept: 'application/json, text/event-stream' },
    );

  server.advanceClock(7 * DAY_MS);
  expect((await call()).status).toBe(401);
  await signInAs(server, 'ana');
  expect((await call()).status).toBe(200);
});

test('a provider that hangs holds nobody up for long, and its late answer counts', async () => {
  const { server, accounts, intercept, statuses, reasons } = await withAna();
  const { open, opened } = gate();
  intercept(() => opened);
  delete accounts.ana;

  server.advanceClock(RECHECK_MS);
  expect(await statuses()).toEqual([200, 200, 200]);
  open();
  await expect.poll(reasons).toEqual(['disowned']);
});

test('Enable does not revive the tokens of somebody who is in no group', async () => {
  const { server, accounts, ana, script, statuses, reasons, setDisabled } = await withAna();
  accounts.ana = { ...ANA, groups: ['sales'] };
  server.advanceClock(RECHECK_MS);
  expect(await statuses()).toEqual([401, 401, 401]);
  expect((await setDisabled(false)).text).toContain('is in no mapped group');

  expect((await setDisabled(true)).body.disabledBecause).toEqual(['admin', 'no-group']);
  expect((await setDisabled(false)).body).toMatchObject({ disabled: true, disabledBecause: ['no-group'] });
  expect((await script.get('/api/me')).status).toBe(401);

  await setUserDisabled(server.core, COMMAND_LINE, ana, false);
  expect([await reasons(), await statuses()]).toEqual([[], [401, 401, 401]]);
});

test.for([
  ['no claim', {}, 'sent no \\"groups\\" claim'],
  ["Entra's pointer", { _claim_names: { groups: 'src1' } }, 'you are in too many'],
])('%s in place of groups disables nobody, and the cause is named', async ([, claims, cause]) => {
  const { server, accounts, alter, statuses } = await withAna();
  accounts.ana = { ...ANA, groups: undefined };
  alter({ claims });

  expect((await signInAs(server, 'ana')).text).toContain(cause);
  expect(JSON.stringify(server.logs)).toContain(cause);
  expect(JSON.stringify(await server.activity())).toContain(cause);
  expect(await statuses()).toEqual([200, 200, 200]);
});

test.for([
  [
    "Google Workspace's domain",
    { groupsClaim: 'hd', groups: { 'example.com': GROUPS.it } },
    { hd: 'example.com' },
  ],
  [
    'a claim with dots in its name',
    { groupsClaim: 'https://example.com/teams' },
    { 'https://example.com/teams': ['it'] },
  ],
  ['a nested claim that needs a scope', { groupsClaim: 'realm_access.roles', scopes: ['roles'] }, {}],
])('%s stands for groups', async ([, oidc, claims]) => {
  const { server, accounts, alter } = await startWithProvider({ oidc });
  accounts.ana = { ...ANA, groups: undefined, realm_access: { roles: ['it'] } };
  alter({ claims });

  expect((await signInAs(server, 'ana')).body).toMatchObject(GROUPS.it);
});

test.for([
  ['userinfo verifies the address', ANA, {}, 200],
  ['Entra sends xms_edov', {}, { xms_edov: true }, 200],
  ['Entra sends it false', {}, { xms_edov: false }, 403],
  ['userinfo verifies another address', { ...ANA, email: 'other@example.com' }, {}, 403],
])('a user with a password moves over, or not, where %s', async ([, account, claims, status]) => {
  const { server, accounts, alter } = await startWithProvider();
  await server.person({ email: ANA.email, passwordHash: cheapHash(PASSWORD) });
  accounts.ana = account;
  alter({ claims: { email: ANA.email, groups: ['it'], ...claims } });

  expect((await signInAs(server, 'ana')).status).toBe(status);
});

test('Basic credentials suit a provider that decodes them and one that does not', async () => {
  const plain = { clientId: 'counter-sign.example_1', clientSecret: 'a~sample/secret.==' };
  const { server, accounts, intercept } = await startWithProvider({ oidc: plain });
  let sent;
  intercept(({ url, headers }) => {
    if (url === '/token') sent = atob(headers.authorization.slice('Basic '.length));
  });
  accounts.ana = ANA;
  expect([(await signInAs(server, 'ana')).status, sent]).toEqual([
    200,
    `${plain.clientId}:${plain.clientSecret}`,
  ]);

  const other = await startWithProvider({
    oidc: { clientId: 'urn:countersign', clientSecret: '100%+sample' },
  });
  other.accounts.ana = ANA;
  expect((await signInAs(other.server, 'ana')).status).toBe(200);
});
