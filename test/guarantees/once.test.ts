import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CHARGE, startBilling } from '../steps/billing.ts';
import { httpClient } from '../support/clients.ts';
import { addUserTo, spawnServer } from '../support/command.ts';
import { gate } from '../support/loopback.ts';
import { createProject, lastEntry, startServer } from '../support/server.ts';
import { flow, SHOP_SETTINGS, VISIT } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';

const LOST = Object.assign(new Error('Connection terminated'), { code: 'ECONNRESET' });
const id = '00000000-0000-4000-8000-000000000001';

/** Has `interfere` stand in for each save of a run, from the one after the announcement on. */
function afterAnnouncement(server, interfere) {
  const { store } = server.core;
  const chain = store.chain;
  let isAnnounced = false;
  const spy = vi.spyOn(store, 'chain').mockImplementation((links) => {
    const wasAnnounced = isAnnounced;
    isAnnounced ||= links.some(({ parameters }) => parameters.includes('pending'));

    return wasAnnounced ? interfere(() => chain(links)) : chain(links);
  });
  onTestFinished(() => spy.mockRestore());
}

onEachStore((start) => {
  const withoutReceipts = {
    workflows: { twice: flow([VISIT, { ...VISIT, id: 'again' }]) },
    settings: { receipts: false },
  };

  async function expectBothWritesLogged(server) {
    expect((await server.run('twice', 1)).runState).toBe('finished');
    expect(server.customer(1).visits).toBe(2);
    expect(
      (await server.activity()).filter(({ action }) => action === 'update').map(({ status }) => status),
    ).toEqual(['completed', 'completed']);
  }

  test('a known outcome outlives a short outage of the store', async () => {
    const server = await start(withoutReceipts);
    let backAt: number | undefined;
    afterAnnouncement(server, (save) => {
      backAt ??= Date.now() + 300;

      return Date.now() < backAt ? Promise.reject(LOST) : save();
    });

    await expectBothWritesLogged(server);
  });

  test('a save whose answer is lost is not made twice, and its effect still follows', async () => {
    const server = await start(withoutReceipts);
    let saves = 0;
    afterAnnouncement(server, (save) => save().then((ids) => (++saves === 1 ? Promise.reject(LOST) : ids)));

    await expectBothWritesLogged(server);
  });

  /** The write is made and its outcome never saved. It is undone from outside, so that a second one would show. */
  async function crashAfterWrite({ receipts }) {
    const note = { ...VISIT, set: { note: 'visited' } };
    const server = await start({ workflows: { visit: flow([note]) }, settings: { receipts } });
    const written = gate();
    afterAnnouncement(server, async () => {
      written.open();
      // As if another runtime had the run, so that this one lets go of it with no outcome saved.
      await server.inStore('update runs set epoch = epoch + 1');
    });
    await server.admin.post(`/api/workflows/${await server.idOf('visit')}/runs`, { recordId: 1 });
    await written.opened;
    await server.stop();

    expect(server.customer(1).note).toBe('visited');
    server.shop.exec('update customers set note = null');

    return server;
  }

  test('after a crash, a write with a receipt is known to have happened', async () => {
    const server = await crashAfterWrite({ receipts: true });
    await server.restart();

    expect((await server.settled(1)).runState).toBe('finished');
    expect(server.customer(1).note).toBeNull();
  });

  test('an unknown write whose record has changed since is computed again at the second Retry', async () => {
    const server = await start({ workflows: { visit: flow([VISIT]) }, settings: { receipts: false } });
    const written = gate();
    afterAnnouncement(server, async () => {
      written.open();
      await server.inStore('update runs set epoch = epoch + 1');
    });
    await server.admin.post(`/api/workflows/${await server.idOf('visit')}/runs`, { recordId: 1 });
    await written.opened;
    await server.stop();
    server.shop.exec('update customers set visits = 40');
    await server.restart();
    const retry = async () => server.retry(await server.settled(1));

    const { context } = lastEntry(await retry());
    expect(context.awaitingInputReason).toBe('outcome-unknown');
    expect(server.customer(1).visits).toBe(40);

    expect((await retry()).runState).toBe('finished');
    expect(server.customer(1).visits).toBe(41);
    expect(context.error).toContain('perhaps through this very step');
  });

  test('switching receipts on after a crash does not repeat a write that had none', async () => {
    const server = await crashAfterWrite({ receipts: false });
    server.writeSettings({ receipts: true });
    await server.restart();

    expect(lastEntry(await server.settled(1)).context.awaitingInputReason).toBe('outcome-unknown');
    expect(server.customer(1).note).toBeNull();
  });
});

const HALF_DONE = {
  'actions.mjs': `export default [{
    name: 'refund', collection: 'customers',
    async run({ records: [{ id, visits }], data }) {
      await data.update('customers', id, { visits: visits + 1 });
      throw new Error('The bank hung up');
    },
  }];`,
};
const REFUND = { id: 'refund', type: 'trigger-action', mode: 'auto', action: 'refund' };

onEachStore((start) => {
  test('one approval covers one execution, and a half-done action is not called a failure', async () => {
    const support = {
      ...SHOP_SETTINGS.roles.support,
      actions: { '*': { can: ['trigger'], requireApproval: true } },
    };
    const server = await start({
      workflows: { refund: flow([REFUND]) },
      files: HALF_DONE,
      settings: { roles: { ...SHOP_SETTINGS.roles, support } },
    });
    const clerk = await server.person();
    const run = await server.answer(await server.run('refund', 1, { by: clerk }), { confirm: true });
    expect(lastEntry(run).context).toMatchObject({ awaitingInputReason: 'outcome-unknown' });
    expect(run.summary.message).toContain('updated visits of "customers" "1"');

    expect(lastEntry(await server.retry(run, clerk)).context.awaitingInputReason).toBe('needs-approval');
    expect(server.customer(1).visits).toBe(1);
  });

  test('a Retry from a page that is out of date is refused', async () => {
    const server = await start({ workflows: { refund: flow([REFUND]) }, files: HALF_DONE });
    const run = await server.run('refund', 1);
    const retry = (seen) => server.admin.post(`/api/runs/${run.id}/retry`, seen);

    expect((await retry({ stepIndex: 0, retries: 0 })).status).toBe(200);
    expect(lastEntry(await server.settled(run.id)).context.retries).toBe(1);

    for (const seen of [{ stepIndex: 0, retries: 0 }, { stepIndex: 7 }])
      expect((await retry(seen)).status).toBe(409);
    for (const vague of [{}, { stepIndex: 0 }, { retries: 1 }])
      expect((await retry(vague)).text).toContain('send stepIndex and retries');
    expect(server.customer(1).visits).toBe(2);
  });

  test('of two Retries from one page, one counts', async () => {
    const server = await start({ workflows: { refund: flow([REFUND]) }, files: HALF_DONE });
    const run = await server.run('refund', 1);
    const retry = () => server.admin.post(`/api/runs/${run.id}/retry`, { stepIndex: 0, retries: 0 });

    const answers = await Promise.all([retry(), retry()]);

    await server.settled(run.id);
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect(server.customer(1).visits).toBe(2);
  });
});

/** A server whose idempotent call never returns, and which is killed each time that it makes it. */
async function killedInEveryCall() {
  const { billing, settings } = await startBilling();
  billing.onCall = () => new Promise(() => {});
  const { dir } = createProject({
    workflows: { charge: flow([{ ...CHARGE, idempotent: true }], { id }) },
    settings,
  });
  const token = await (await addUserTo(dir, 'admin@example.com'))('api');
  let server = await spawnServer(dir);
  const admin = httpClient(() => server.url, token);
  await admin.post(`/api/workflows/${id}/runs`, { recordId: 1 });

  const called = (count) => expect.poll(() => billing.calls.length, { timeout: 20_000 }).toBe(count);
  async function restart() {
    await server.kill('SIGKILL');
    server = await spawnServer(dir);
  }

  return {
    billing,
    admin,
    called,
    restart,
    settled: async () => (await admin.get('/api/runs/1?waitSeconds=20')).body,
  };
}

test('an idempotent call that never ends is taken up three times, and then left to a person', async () => {
  const { billing, called, restart, settled } = await killedInEveryCall();

  for (const count of [1, 2, 3, 4]) await called(count).then(restart);

  expect(lastEntry(await settled()).context.awaitingInputReason).toBe('outcome-unknown');
  expect(billing.calls).toHaveLength(4);
});

test('an abort stops an idempotent call from being taken up again', async () => {
  const { billing, admin, called, restart, settled } = await killedInEveryCall();
  await called(1);

  admin.post('/api/runs/1/abort').catch(() => {});
  while (!(await admin.get('/api/runs/1')).body.summary.message.includes('will be aborted')) await sleep(20);
  await restart();

  expect((await settled()).runState).toBe('aborted');
  expect(billing.calls).toHaveLength(1);
});

test('a sign-in to a connector that fails is logged as failed, once', async () => {
  const { settings } = await startBilling({ oauth: true });
  const server = await startServer({ settings });
  const { authorizationUrl } = (await server.admin.post('/api/connectors/billing/sign-in')).body;
  const state = new URL(authorizationUrl).searchParams.get('state');

  const refused = await server.admin.post('/api/connectors/billing/code', { code: 'wrong', state });

  expect(refused.status).toBe(422);
  expect(
    (await server.activity()).filter(({ label }) => /sign.* in to the connector/.test(label)),
  ).toMatchObject([{ action: 'connect', status: 'failed' }]);
});
