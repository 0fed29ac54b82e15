import { expect, test } from 'vitest';
import { standingOf } from '../../src/access/groups.ts';
import { passOnTasks } from '../../src/runs/assignment.ts';
import { listNamesInUse, renameEverywhere } from '../../src/store/names.ts';
import { countersign } from '../support/command.ts';
import { createProject, startServer } from '../support/server.ts';
import { ASK, flow } from '../support/shop.ts';
import { startSmtp } from '../support/smtp.ts';
import { onEachStore } from '../support/stores.ts';

const HOUR = 3_600_000;
const WAIT = { id: 'wait', type: 'wait', event: 'paid', key: '${{ record.id }}' };
const PAY = { id: 'pay', type: 'update-data', set: { note: 'paid' }, approval: { inbox: 'payments' } };
const workflows = { ask: flow([ASK]), pay: flow([PAY]), books: flow([ASK, WAIT], { teams: ['finance'] }) };

onEachStore((start) => {
  test('somebody in two teams has the workflows, inboxes, events and notices of both', async () => {
    const smtp = await startSmtp();
    const server = await start({
      workflows,
      settings: { email: smtp.settings, notify: { payments: { email: true } } },
    });
    const both = await server.person();
    const edit = (change) => server.admin.patch(`/api/users/${both.user.id}`, change);
    await expect(server.run('books', 1, { by: both })).rejects.toThrow('refused');

    expect((await edit({ teams: ['operations', 'finance'] })).body).toMatchObject({
      team: 'operations',
      teams: ['operations', 'finance'],
    });
    expect((await both.get('/api/inboxes')).body.items.map(({ name }) => name)).toEqual([
      'reviews',
      'payments',
      'team:operations',
      'team:finance',
    ]);

    const books = await server.run('books', 1, { by: both });
    expect(books.renderingId).toBe('finance');
    await server.answer(books, { confirm: true }, both);
    await both.post('/api/webhooks/event/paid', { key: '1' });
    await expect.poll(async () => (await server.settled(books.id)).runState).toBe('finished');

    const pay = await server.run('pay', 2);
    await expect.poll(() => smtp.messages[0]?.recipients, { timeout: 10_000 }).toEqual([both.user.email]);
    expect((await server.answer(pay, { confirm: true }, both)).runState).toBe('finished');

    for (const change of [
      { teams: [] },
      { teams: ['operations', 'none'] },
      { team: 'finance', teams: ['operations'] },
    ])
      expect((await edit(change)).status).toBe(400);
    expect((await edit({ level: 'user' })).body.teams).toHaveLength(2);
    expect(await listNamesInUse(server.core.store)).toContainEqual(
      expect.objectContaining({ name: 'finance', holder: 'user', count: 1 }),
    );

    await server.core.store.transaction((each) => renameEverywhere(each, 'team', 'finance', 'books'));
    expect((await both.get('/api/me')).body.teams).toEqual(['operations', 'books']);
    expect((await edit({ team: 'finance' })).body.teams).toEqual(['finance']);
  });

  test('being away passes assigned tasks on until it ends, and grants nothing', async () => {
    const server = await start({ workflows });
    const away = await server.person();
    const delegate = await server.person({ role: 'local', tags: { country: 'FR' } });
    const assign = (run) => server.admin.post(`/api/runs/${run.id}/assign`, { userId: away.user.id });
    const assigneeOf = async (run) => (await server.admin.get(`/api/runs/${run.id}/detail`)).body.assignee.id;
    const [portuguese, french, later] = [
      await server.run('ask', 1),
      await server.run('ask', 2),
      await server.run('ask', 3),
    ];
    await Promise.all([portuguese, french].map(assign));
    const until = new Date(Date.now() + HOUR).toISOString();
    const put = (input, by = away) => by.send('PUT', '/api/me/away', input);

    for (const input of [
      { until },
      { until, delegateId: away.user.id },
      { until: '2001-01-01', delegateId: 1 },
    ])
      expect((await put(input)).status).toBe(400);
    expect((await put({ until, delegateId: delegate.user.id })).body).toEqual({
      until,
      delegateId: delegate.user.id,
      passed: 1,
      kept: 1,
    });
    await assign(later);
    expect(await Promise.all([portuguese, french, later].map(assigneeOf))).toEqual(
      [away, delegate, delegate].map(({ user }) => user.id),
    );
    expect((await delegate.get(`/api/runs/${portuguese.id}`)).status).toBe(404);

    expect((await put({ until, delegateId: away.user.id }, delegate)).body).toMatchObject({
      passed: 0,
      kept: 2,
    });
    await put({ until, delegateId: server.admin.user.id }, delegate);
    await passOnTasks(server.core);
    expect(await assigneeOf(portuguese)).toBe(server.admin.user.id);

    server.advanceClock(2 * HOUR);
    await assign(later);
    expect(await assigneeOf(later)).toBe(away.user.id);
    expect((await away.get('/api/me/away')).body).toEqual({ until: null, delegateId: null });
  });
});

test('groups give the level and role of the first, and the teams of all', async () => {
  const { core } = await startServer();
  const groups = {
    it: { level: 'admin', role: 'admin', team: 'operations' },
    desk: { level: 'user', role: 'support', team: 'operations' },
    books: { level: 'user', role: 'reader', team: 'finance' },
  };

  expect(
    await standingOf({ signIn: { oidc: { groups } } }, core.store, undefined, ['books', 'desk', 'it']),
  ).toEqual({
    ...groups.it,
    otherTeams: ['finance'],
  });
});

test('user add takes --team several times', async () => {
  const { dir } = createProject();
  await countersign([
    ...'user add two@example.com --level user --role support --team finance --team operations'.split(' '),
    '--dir',
    dir,
  ]);

  expect(JSON.parse((await countersign(['user', 'list', '--json', '--dir', dir])).stdout)).toMatchObject([
    { team: 'finance', teams: ['finance', 'operations'] },
  ]);
});
