import { expect, test } from 'vitest';
import { httpClient } from '../support/clients.ts';
import { GROUPS, signInAs, startWithProvider } from '../support/identity-provider.ts';
import { cheapHash } from '../support/passwords.ts';
import { hasPostgres } from '../support/postgres.ts';
import { startServer } from '../support/server.ts';
import { createPostgresStore } from '../support/template-stores.ts';

const EMAIL = 'ana@example.com';
const CORE = 'urn:ietf:params:scim:schemas:core:2.0';
const ENTERPRISE = 'urn:ietf:params:scim:schemas:extension:enterprise:2.0:User';
const ANA = {
  schemas: [`${CORE}:User`],
  userName: EMAIL,
  active: true,
  emails: [{ primary: true, type: 'work', value: EMAIL }],
};

async function withScim(options = {}) {
  const provider = await startWithProvider(options);
  const { server } = provider;
  const robot = await server.person({ email: 'scim@example.com', level: 'admin', isService: true });
  const http = await robot.withToken('scim');
  const send = (method: string, path: string, body?: unknown) =>
    http.send(method, `/scim/v2${path}`, body, { 'content-type': 'application/scim+json; charset=utf-8' });

  return {
    ...provider,
    robot,
    http,
    send,
    create: async (path: string, body: object) => `${path}/${(await send('POST', path, body)).body.id}`,
    patch: (path: string, ...Operations) =>
      send('PATCH', path, { schemas: ['urn:ietf:params:scim:api:messages:2.0:PatchOp'], Operations }),
    find: async (path: string, filter: string, rest = '') =>
      (await send('GET', `${path}?filter=${encodeURIComponent(filter)}${rest}`)).body,
    user: async (email = EMAIL) =>
      (await server.admin.get('/api/users')).body.items.find((each) => each.email === email),
  };
}

const idOf = (path: string) => path.split('/')[2];

test.for(['SQLite', 'PostgreSQL'])(
  'on %s, Okta creates, regroups and deactivates a user',
  async (kind, { skip }) => {
    skip(kind === 'PostgreSQL' && !hasPostgres);
    const settings = kind === 'PostgreSQL' ? { store: await createPostgresStore() } : {};
    const { server, accounts, send, create, patch, find, user } = await withScim({ settings });
    expect(await find('/Users', `userName eq "${EMAIL}"`, '&startIndex=1&count=100')).toMatchObject({
      totalResults: 0,
      Resources: [],
    });

    const sent = { ...ANA, externalId: 'ana', locale: 'en-US', groups: [], password: 'a placeholder' };
    const created = await send('POST', '/Users', sent);
    const { id } = created.body;
    expect([created.status, created.headers.get('content-type')]).toEqual([
      201,
      expect.stringContaining('application/scim+json'),
    ]);
    expect(
      JSON.stringify([created.body, await server.inStore('select * from directory_users')]),
    ).not.toContain('placeholder');
    expect((await send('POST', '/Users', sent)).body).toMatchObject({
      status: '409',
      scimType: 'uniqueness',
    });
    expect((await find('/Users', 'userName eq "ANA@example.com"')).Resources).toMatchObject([
      { id, locale: 'en-US' },
    ]);

    const it = await create('/Groups', { displayName: 'it', members: [] });
    const support = await create('/Groups', { displayName: 'support', members: null });
    await patch(it, { op: 'add', path: 'members', value: [{ value: id, display: EMAIL }] });
    expect(await user()).toMatchObject({ ...GROUPS.it, disabled: false, usesSingleSignOn: true });
    expect((await server.admin.post(`/api/users/${(await user()).id}/password-link`, {})).status).toBe(409);

    // Known by externalId, with no verified address. The claim's groups go stale below, and SCIM's count.
    accounts.ana = { email: EMAIL, groups: ['it'] };
    const { browser } = await signInAs(server, 'ana');
    const script = httpClient(
      () => server.url,
      (await browser.send('POST', '/api/tokens', { kind: 'api' })).body.secret,
    );

    await send('PUT', support, { displayName: 'support', members: [{ value: id }] });
    await patch(
      it,
      { op: 'replace', value: { id: idOf(it), displayName: 'it' } },
      { op: 'remove', path: `members[value eq "${id}"]` },
    );
    server.advanceClock(3_600_000);
    expect((await script.get('/api/me')).body).toMatchObject(GROUPS.support);

    expect((await patch(`/Users/${id}`, { op: 'replace', value: { active: false } })).body.active).toBe(
      false,
    );
    expect([(await browser.me()).status, (await script.get('/api/me')).status]).toEqual([401, 401]);
    expect((await signInAs(server, 'ana')).text).toContain('Your account is disabled');
    expect((await user()).disabledBecause).toEqual(['deactivated']);

    await send('PUT', `/Users/${id}`, created.body);
    expect((await script.get('/api/me')).status).toBe(200);
    await patch(support, { op: 'replace', path: 'members', value: [] });
    expect((await user()).disabledBecause).toEqual(['no-group']);
  },
);

test('Entra creates, changes, regroups, deactivates and deletes a user', async () => {
  const objectId = '8aa1a0c0-0000-4000-8000-000000000001';
  const { send, create, patch, find, user } = await withScim({
    oidc: { groups: { [objectId]: GROUPS.it, support: GROUPS.support } },
  });
  const ana = await create('/Users', {
    ...ANA,
    userName: 'Ana_1',
    meta: { resourceType: 'User' },
    name: { givenName: 'Ana' },
    roles: [],
  });
  const it = await create('/Groups', { displayName: 'IT staff', externalId: objectId });
  const support = await create('/Groups', { displayName: 'support' });
  const members = { path: 'members', value: [{ $ref: null, value: idOf(ana) }] };

  for (const group of [it, it, support])
    expect((await patch(group, { op: 'Add', ...members })).status).toBe(204);
  expect(await user()).toMatchObject(GROUPS.it);
  const [found] = (
    await find('/Groups', `id eq "${idOf(it)}" and members eq "${idOf(ana)}"`, '&excludedAttributes=members')
  ).Resources;
  expect([found.displayName, found.members]).toEqual(['IT staff', undefined]);

  const email = 'renamed@example.com';
  const { body } = await patch(
    ana,
    { op: 'Replace', path: 'emails[type eq "work"].value', value: email },
    { op: 'Replace', path: 'name.familyName', value: 'Silva' },
    { op: 'Add', path: 'phoneNumbers[type eq "mobile"].value', value: '555' },
    { op: 'Add', path: `${ENTERPRISE}:department`, value: 'IT' },
  );
  expect(body).toMatchObject({
    userName: 'Ana_1',
    name: { givenName: 'Ana', familyName: 'Silva' },
    phoneNumbers: [{ type: 'mobile', value: '555' }],
    [ENTERPRISE]: { department: 'IT' },
  });
  expect((await find('/Users', `emails[type eq "work"].value eq "${email}"`)).totalResults).toBe(1);
  expect((await find('/Users', `emails[type eq "home"].value eq "${email}"`)).totalResults).toBe(0);

  await patch(it, { op: 'Remove', ...members });
  expect(await user(email)).toMatchObject(GROUPS.support);
  for (const [value, disabled] of [
    ['False', true],
    ['True', false],
    [false, true],
    [true, false],
  ]) {
    await patch(ana, { op: 'Replace', path: 'active', value });
    expect((await user(email)).disabled).toBe(disabled);
  }

  await patch(support, { op: 'Replace', path: 'displayName', value: 'sales' });
  expect((await user(email)).disabledBecause).toEqual(['no-group']);
  await patch(it, { op: 'Add', ...members });
  expect([
    (await user(email)).disabled,
    (await send('DELETE', it)).status,
    (await user(email)).disabled,
  ]).toEqual([false, 204, true]);
  expect([(await send('DELETE', ana)).status, (await send('GET', ana)).status]).toEqual([204, 404]);
  expect((await user(email)).disabledBecause).toEqual(['deactivated']);
});

test("an existing user is taken on as they are, and no group undoes an admin's no", async () => {
  const { server, create, patch, user } = await withScim();
  const { user: ana } = await server.person({
    email: EMAIL,
    level: 'manager',
    passwordHash: cheapHash('a sample password'),
  });
  const members = [{ value: idOf(await create('/Users', ANA)) }];
  await create('/Groups', { displayName: 'sales', members });
  // Their reset links go on going to the address that they had.
  await patch(`/Users/${members[0].value}`, {
    op: 'replace',
    path: 'emails',
    value: [{ value: 'other@example.com' }],
  });
  expect(await user()).toMatchObject({ id: ana.id, level: 'manager', disabled: false });

  await server.admin.patch(`/api/users/${ana.id}`, { disabled: true });
  await create('/Groups', { displayName: 'support', members });
  expect(await user()).toMatchObject({ ...GROUPS.support, disabledBecause: ['admin'] });
});

test('where SCIM sends no groups the claims decide, and somebody deactivated cannot sign in for the first time', async () => {
  const { server, accounts, create, patch } = await withScim();
  const ana = await create('/Users', { ...ANA, active: false });
  accounts.ana = { email: EMAIL, email_verified: true, groups: ['support'] };
  expect((await signInAs(server, 'ana')).status).toBe(403);

  await patch(ana, { op: 'replace', value: { active: true } });
  const { browser, body } = await signInAs(server, 'ana');
  expect(body).toMatchObject(GROUPS.support);
  await patch(ana, { op: 'replace', value: { active: false } });
  expect((await browser.me()).status).toBe(401);
});

test('lists come in pages, and what cannot be honoured is refused and changes nothing', async () => {
  const { send, create, patch, find } = await withScim();
  const ana = await create('/Users', ANA);
  await create('/Users', { userName: 'ben@example.com' });
  expect((await send('GET', '/Users?startIndex=2&count=1&attributes=userName')).body).toMatchObject({
    totalResults: 2,
    startIndex: 2,
    Resources: [{ userName: 'ben@example.com' }],
  });
  expect((await send('GET', '/ServiceProviderConfig')).body.patch).toEqual({ supported: true });

  for (const filter of [
    'userName co "a"',
    'userName eq "a" or userName eq "b"',
    'userName',
    'userName eq "\\u0000"',
    '',
  ])
    expect((await find('/Users', filter)).scimType, filter).toBe('invalidFilter');
  for (const { status } of [
    await send('GET', '/Users?sortBy=userName'),
    await send('POST', '/Users', '{'),
    await send('POST', '/Users', { userName: 'no address' }),
    await send('POST', '/Groups', {
      displayName: 'it',
      members: [{ value: idOf(ana) }, { value: 'nobody' }],
    }),
    await patch(ana, { op: 'replace', path: 'active', value: 'perhaps' }),
    await patch(ana, { op: 'replace', path: 'active', value: false }, { op: 'remove' }),
    await patch(ana, { op: 'add', path: '__proto__.active', value: false }),
  ])
    expect(status).toBe(400);
  expect((await send('POST', '/Users', { userName: 'scim@example.com' })).status).toBe(409);
  expect((await send('POST', '/Bulk', {})).body.status).toBe('404');
  expect([(await send('GET', ana)).body.active, (await send('GET', '/Groups')).body.totalResults]).toEqual([
    true,
    0,
  ]);
});

test("only an admin's SCIM token works there, and it works nowhere else", async () => {
  const { server, robot, http, send } = await withScim();
  const user = await server.person();

  expect((await server.anonymous.get('/scim/v2/Users')).status).toBe(401);
  expect((await server.admin.get('/scim/v2/Users')).status).toBe(403);
  for (const path of ['/api/me', '/api/users', '/api/runs']) expect((await http.get(path)).status).toBe(403);
  expect((await user.post('/api/tokens', { kind: 'scim' })).status).toBe(403);
  expect((await (await startServer()).admin.post('/api/tokens', { kind: 'scim' })).text).toContain(
    'signIn.oidc',
  );

  await server.admin.patch(`/api/users/${robot.user.id}`, { level: 'user' });
  expect((await send('GET', '/Users')).status).toBe(403);
});
