import { describe, expect, test } from 'vitest';
import { createClient } from '../../src/doors/client/index.ts';
import * as installation from '../../src/operations/declared/installation.ts';
import * as signIn from '../../src/operations/declared/sign-in.ts';
import * as tokens from '../../src/operations/declared/tokens.ts';
import * as users from '../../src/operations/declared/users.ts';
import { startServer } from '../support/server.ts';

const ANA = { email: 'Ana@Example.com', level: 'user', role: 'support', team: 'operations' } as const;

async function start(options = {}) {
  const server = await startServer(options);
  const as = ({ token }) => createClient({ url: server.url, token });

  return { server, as, admin: as(server.admin) };
}

const refusedAs = (code: string) => expect.objectContaining({ code });

describe('users', () => {
  test('are invited, edited, disabled and enabled, and each change is logged', async () => {
    const { server, admin } = await start();
    const { user, link } = await admin.inviteUser(ANA);
    expect(user).toMatchObject({ email: 'ana@example.com', hasPassword: false, disabled: false });
    expect(link.url).toMatch(new RegExp(`^${server.url}/link#[\\w-]{43}$`));

    await admin.editUser({ id: user.id, level: 'manager', tags: { country: 'FR' } });
    expect(await admin.editUser({ id: user.id, disabled: true })).toMatchObject({
      level: 'manager',
      disabled: true,
    });
    await expect(admin.createPasswordLink({ id: user.id })).rejects.toEqual(refusedAs('conflict'));
    await admin.editUser({ id: user.id, disabled: false });

    const secret = link.url.split('#')[1];
    await expect(createClient({ url: server.url }).readLink({ secret })).rejects.toEqual(
      refusedAs('not_found'),
    );

    const log = (await server.activity('channel=api&type=write')).filter(
      ({ status }) => status === 'completed',
    );
    expect(log.map(({ action }) => action)).toEqual([
      'enableUser',
      'disableUser',
      'editUser',
      'createLink',
      'addUser',
    ]);
    expect(log[2].changes).toMatchObject([{ before: { level: 'user' }, after: { level: 'manager' } }]);
    expect(JSON.stringify([log, await server.inStore('select * from links')])).not.toContain(secret);
  });

  test('with a taken address, no address or an unknown role are refused', async () => {
    const { admin } = await start();

    await expect(admin.inviteUser({ ...ANA, email: 'ADMIN@example.com' })).rejects.toEqual(
      refusedAs('conflict'),
    );
    await expect(admin.inviteUser({ ...ANA, email: 'ana' })).rejects.toEqual(refusedAs('invalid_input'));
    await expect(admin.editUser({ id: 1, role: 'owner' })).rejects.toEqual(refusedAs('invalid_input'));
    expect((await admin.listUsers()).items).toMatchObject([{ role: 'admin' }]);
  });

  test('always include an admin', async () => {
    const { server, as, admin } = await start();
    const other = as(await server.person({ level: 'admin' }));

    await expect(admin.editUser({ id: 1, level: 'user' })).rejects.toEqual(refusedAs('conflict'));
    await expect(admin.editUser({ id: 1, disabled: true })).rejects.toEqual(refusedAs('conflict'));
    await Promise.allSettled([
      admin.editUser({ id: 2, disabled: true }),
      other.editUser({ id: 1, disabled: true }),
    ]);

    expect(await server.inStore('select id from users where disabled_at is null')).toHaveLength(1);
  });

  test('see their own teammates, and a supervisor sees everybody', async () => {
    const { server, as, admin } = await start();
    const { items } = await as(await server.person({ team: 'finance' })).listTeammates();

    expect(items).toEqual([
      {
        id: 2,
        email: 'user2@example.com',
        team: 'finance',
        teams: ['finance'],
        inboxes: ['payments'],
        disabled: false,
      },
    ]);
    expect((await admin.listTeammates()).items).toHaveLength(2);
  });
});

describe('tokens', () => {
  test('show their secret once, and stop working when revoked', async () => {
    const { server, as } = await start();
    const ana = as(await server.person());
    const { token, secret } = await ana.createToken({ kind: 'api', name: 'Reports' });

    expect((await as({ token: secret }).getMe()).id).toBe(2);
    expect(JSON.stringify(await ana.listTokens())).not.toContain(secret);

    await ana.revokeToken({ id: token.id });
    await expect(as({ token: secret }).getMe()).rejects.toEqual(refusedAs('unauthenticated'));
  });

  test("of other people are an admin's business alone", async () => {
    const { server, as, admin } = await start();
    const ana = as(await server.person({ level: 'developer' }));

    await expect(ana.listTokens({ userId: 1 })).rejects.toEqual(refusedAs('forbidden'));
    await expect(ana.createToken({ userId: 1, kind: 'api' })).rejects.toEqual(refusedAs('forbidden'));
    await expect(ana.revokeToken({ id: server.admin.tokenId })).rejects.toEqual(refusedAs('not_found'));

    const { token } = await admin.createToken({ userId: 2, kind: 'webhook' });
    await admin.revokeToken({ id: token.id });
    expect((await ana.listTokens()).items[0]).toMatchObject({
      kind: 'webhook',
      revokedAt: expect.any(String),
    });
  });

  test('cannot create one with more scopes than their own', async () => {
    const { server, as } = await start();
    const reader = as(await server.admin.withToken('api', { scopes: ['mcp:read'] }));

    await expect(reader.createToken({ kind: 'api', scopes: ['mcp:write'] })).rejects.toEqual(
      refusedAs('insufficient_scope'),
    );
    expect((await reader.createToken({ kind: 'api' })).token.scopes).toEqual(['mcp:read']);
  });
});

test('runtimes, roles and what a trigger needs can be read', async () => {
  const { server, admin } = await start({ runtime: false });
  expect(await admin.getTriggerPrerequisites()).toEqual({
    inboxes: ['reviews', 'payments'],
    hasRuntime: false,
  });

  await server.restart({ runtime: true });
  expect((await admin.listRuntimes()).items).toMatchObject([{ health: 'alive' }]);
  expect((await admin.getTriggerPrerequisites()).hasRuntime).toBe(true);

  const { roles } = await admin.getRolesAndTeams();
  expect(roles.find(({ name }) => name === 'local').collections).toMatchObject([
    { name: 'customers', scope: { field: 'country' } },
  ]);
});

test("no account operation takes an assistant's or a webhook's token, or a level that is too low", async () => {
  const { server } = await start();
  const machines = await Promise.all(['assistant', 'webhook'].map((kind) => server.admin.withToken(kind)));
  const plainUser = await server.person();
  const bodies = {
    signIn: { email: 'admin@example.com', password: 'a sample password' },
    readLink: { secret: 'sample' },
    redeemLink: { secret: 'sample' },
    finishSingleSignOn: { query: '' },
    requestPasswordReset: { email: 'admin@example.com' },
  };
  const { getSignInMethods: _public, ...accountOperations } = signIn;

  for (const { name, method, path, access } of Object.values({
    ...accountOperations,
    ...users,
    ...tokens,
    ...installation,
  })) {
    const callers = access === 'anyone' || access === 'person' ? machines : [...machines, plainUser];

    for (const caller of callers) {
      const { status } = await caller.send(method, path.replace(':id', '1'), bodies[name]);
      expect([name, status]).toEqual([name, 403]);
    }
  }
});
