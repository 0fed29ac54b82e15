import { readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { execute, selectFrom } from '../data/databases.ts';
import { httpClient } from '../support/clients.ts';
import { addUserTo, countersign, spawnServer } from '../support/command.ts';
import { hasMariadb } from '../support/mariadb.ts';
import { hasPostgres } from '../support/postgres.ts';
import { createProject, lastEntry, startServer } from '../support/server.ts';
import { createTwoDatabases, throughSwitch } from '../support/two-databases.ts';

const [{ collections }, CREDIT] = [
  ...readFileSync('docs/databases.md', 'utf8').matchAll(/```yaml\n(.*?)```/gs),
].map(([, text]) => parse(text));
const [LOAD, WRITE] = CREDIT.steps;
const AUTO = { ...WRITE, mode: 'auto' };
const RAISE = {
  id: 'raise',
  type: 'change',
  mode: 'auto',
  writes: [{ update: 'customers', id: '${{ record.id }}', increment: { level: 1 } }],
};
const onCustomers = (...steps) => ({
  collection: 'customers',
  steps: [...steps, { id: 'done', type: 'end' }],
});
const ASK = {
  id: 'ask',
  type: 'condition',
  mode: 'manual',
  prompt: 'Level ${{ record.level }}?',
  options: [
    { answer: 'Yes', next: 'credit' },
    { answer: 'No', next: 'done' },
  ],
};
const workflows = {
  Twice: onCustomers(LOAD, ASK, AUTO, { ...AUTO, id: 'again' }),
  Credit: CREDIT,
  Raise: onCustomers(RAISE),
  Both: onCustomers(LOAD, AUTO, RAISE),
};

const can = ['read', 'update', 'update-in-workflow', 'propose'];
const roles = {
  admin: { collections: { '*': { can } } },
  support: {
    collections: {
      '*': { can },
      'billing.invoices': { can, scope: { field: 'region', operator: 'Equal', value: 'EU' } },
    },
  },
};
const rules = {
  cap: { on: { update: 'billing.invoices' }, when: 'after.credit > 50', refuse: 'Too much credit.' },
};
const settingsOf = (database, billing) => ({ database, databases: { billing }, collections, roles, rules });

describe.skipIf(!hasPostgres || !hasMariadb)('PostgreSQL beside MariaDB', () => {
  async function start() {
    const two = await createTwoDatabases('postgres', 'mysql');
    const ways = { shop: await throughSwitch(two.shop), billing: await throughSwitch(two.billing) };
    const server = await startServer({ workflows, settings: settingsOf(ways.shop.url, ways.billing.url) });
    const level = async () =>
      (await selectFrom(two.shop, 'select level from customers where id = 1'))[0].level;

    return { ...two, ways, server, level };
  }

  test('an answer binds what it drew on in both, and roles, masks and rules hold in the second', async () => {
    const { server, shop, billing, credit } = await start();
    const support = await server.person();
    const asked = await server.run('Credit', '1', { by: support });

    await execute(shop, 'update customers set level = 3');
    const again = await server.answer(asked, { confirm: true }, support);
    expect([lastEntry(again).context.awaitingInputReason, await credit()]).toEqual(['values-changed', 0]);

    const done = await server.answer(again, { confirm: true }, support);
    expect([done.runState, await credit()]).toEqual(['finished', 3]);
    expect(JSON.stringify(done)).toContain('••••3000');
    expect(JSON.stringify(done)).not.toContain('FR76');
    expect(lastEntry(await server.run('Credit', '2', { by: support })).context.error).toContain(
      'leads to no record',
    );

    await execute(billing, 'update invoices set credit = 49');
    expect(lastEntry(await server.run('Both', '1')).context.error).toBe('Too much credit.');
  });

  test("a change in one database during the write to the other is seen before the run's next effect", async () => {
    const { server, ways, shop, credit } = await start();
    const asked = await server.run('Twice', '1');
    ways.billing.onUpdate = () => execute(shop, 'update customers set level = 3');

    const again = await server.answer(asked, { answer: 'Yes' });

    expect([lastEntry(again).context.awaitingInputReason, await credit()]).toEqual(['values-changed', 1]);
  });

  test('the editor offers and tries the second', async () => {
    const { server } = await start();
    const { collections } = (await server.admin.get('/api/editor/context')).body;
    const tried = await server.admin.post('/api/editor/preview', { definition: CREDIT, recordId: '1' });

    expect(collections.find(({ name }) => name === 'billing.invoices').database).toBe('billing');
    expect(tried.body.stopsAt.proposed).toMatchObject({
      collection: 'billing.invoices',
      after: { credit: 1 },
    });
  });

  test('a preview spans both, a proposal keeps to one, and an undo takes one at a time', async () => {
    const { server, credit, level } = await start();
    const { admin } = server;
    const preview = await admin.post(`/api/workflows/${await server.idOf('Both')}/preview`, {
      recordId: '1',
    });
    const writes = [
      { update: 'customers', id: '1', set: { level: 9 } },
      { update: 'billing.invoices', id: '10', set: { credit: 9 } },
    ];

    expect(preview.body.changes.map(({ collection }) => collection)).toEqual([
      'billing.invoices',
      'customers',
    ]);
    expect((await admin.post('/api/approvals', { writes, reason: 'Sample' })).text).toContain(
      'different databases',
    );
    expect([await credit(), await level()]).toEqual([0, 1]);

    const { id: runId } = await server.run('Both', '1');
    async function undo() {
      const { body } = await admin.post('/api/undo', { runId, reason: 'Sample' });
      await admin.post(`/api/approvals/${body.approvalRequestId}/decision`, { decision: 'approve' });

      return [body.notUndone.length, await credit(), await level()];
    }

    expect(await undo()).toEqual([1, 1, 1]);
    expect(await undo()).toEqual([0, 0, 1]);
  });

  test('one that is down, also at the start, holds up no work on the other', async () => {
    const { server, ways, credit, level } = await start();
    const support = await server.person();
    const asked = await server.run('Credit', '1', { by: support });
    const list = async (collectionName) => (await support.post('/api/data/list', { collectionName })).status;

    async function expectShopAlone() {
      expect((await server.run('Raise', '2', { by: support })).runState).toBe('finished');
      expect([await list('customers'), await list('billing.invoices')]).toEqual([200, 503]);
      for (const path of ['/api/runs', '/api/tasks', '/api/inbox', '/api/activity', '/api/approvals'])
        expect([path, (await support.get(path)).status]).toEqual([path, 200]);
    }

    ways.billing.set('closed');
    await expectShopAlone();
    await server.restart();
    await expectShopAlone();
    expect(
      (await support.post(`/api/workflows/${await server.idOf('Credit')}/runs`, { recordId: '1' })).status,
    ).toBe(503);

    ways.billing.set('up');
    await expect.poll(() => list('billing.invoices')).toBe(200);
    expect([
      (await server.answer(asked, { confirm: true }, support)).runState,
      await credit(),
      await level(),
    ]).toEqual(['finished', 1, 1]);

    ways.shop.set('silent');
    await server.restart();
    const update = { collectionName: 'billing.invoices', recordId: '10', attributes: { credit: 7 } };
    expect([(await support.post('/api/data/update', update)).status, await list('customers')]).toEqual([
      200, 503,
    ]);
    ways.shop.set('closed');
  });

  test.each(['before', 'after'])(
    'a kill %s the commit in the second leaves the row changed once, though it is down at the restart',
    async (moment) => {
      const { shop, billing, credit } = await createTwoDatabases('postgres', 'mysql');
      const way = await throughSwitch(billing);
      const { dir } = createProject({
        workflows: { Credit: onCustomers(LOAD, AUTO) },
        settings: settingsOf(shop, way.url),
      });
      const token = await (await addUserTo(dir, 'admin@example.com'))('api');
      let server = await spawnServer(dir);
      onTestFinished(() => server.kill('SIGKILL'));
      const api = httpClient(() => server.url, token);
      const [{ id }] = (await api.get('/api/workflows')).body.items;

      way.onCommit = (when) => when === moment && server.kill('SIGKILL').then(() => way.set('up'));
      await api.post(`/api/workflows/${id}/runs`, { recordId: '1' }).catch(() => {});
      await server.ended;
      way.onCommit = undefined;
      expect(await credit()).toBe(moment === 'after' ? 1 : 0);

      way.set('closed');
      server = await spawnServer(dir);
      way.set('up');
      expect((await api.get('/api/runs/1?waitSeconds=25')).body.runState).toBe('finished');
      expect(await credit()).toBe(1);
    },
  );

  test('`check` refuses what would span both, and `test` runs on both', async () => {
    const { shop, billing, credit } = await createTwoDatabases('postgres', 'mysql');
    const sample = {
      name: 'Both are written',
      workflow: 'Both',
      record: '1',
      as: { role: 'admin', team: 'operations' },
      given: { 'billing.invoices': { 10: { credit: 4 } } },
      expect: { records: { 'billing.invoices': { 10: { credit: 5 } }, customers: { 1: { level: 2 } } } },
    };
    const project = createProject({
      workflows,
      settings: settingsOf(shop, billing),
      files: { 'tests/both.yaml': [sample] },
    });

    expect(await countersign(['test', '--dir', project.dir])).toMatchObject({ code: 0 });
    expect(await credit()).toBe(0);

    const filter = { field: 'invoices:region', operator: 'Equal', value: 'EU' };
    const find = { id: 'find', type: 'query', collection: 'customers', filter };
    project.writeWorkflow(
      'Wrong',
      onCustomers(LOAD, find, { ...WRITE, writes: [...WRITE.writes, ...RAISE.writes] }),
    );
    const { stdout } = await countersign(['check', '--dir', project.dir]);

    expect(stdout).toContain('"billing.invoices" and "customers" are in different databases');
    expect(stdout).toContain('leads to another database');
  });
});
