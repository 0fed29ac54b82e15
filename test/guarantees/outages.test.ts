import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { retryDuringOutage } from '../../src/effects/outages.ts';
import { BasisChanged } from '../../src/effects/outcome.ts';
import { getData } from '../../src/runtime/steps/get-data.ts';
import { queryPostgres } from '../support/postgres.ts';
import { lastEntry, startServer } from '../support/server.ts';
import { flow, VISIT } from '../support/shop.ts';
import { breakLog, onEachStore } from '../support/stores.ts';
import { on, startWithActions } from '../tools/company.ts';

const PAY = { id: 'pay', type: 'trigger-action', mode: 'auto', action: 'pay' };

/** Closes every connection to a PostgreSQL store, and refuses new ones. Returns the function that mends it. */
async function cutOff(server) {
  const url = new URL(server.core.settings.store);
  const name = url.pathname.slice(1);
  const send = (statement: string) => queryPostgres(new URL('postgres', url).href, statement);

  await send(`alter database ${name} allow_connections false`);
  await send(`select pg_terminate_backend(pid) from pg_stat_activity where datname = '${name}'`);

  return () => send(`alter database ${name} allow_connections true`);
}

/** The store goes down just as the action `pay` has done its work, and is back 300 ms later. */
function declareOutage(start, breakStore) {
  async function startPaying() {
    const payments = [];
    async function run() {
      const mend = await breakStore(server);
      payments.push(sleep(300).then(mend));
    }
    const server = await startWithActions(
      [{ name: 'pay', collection: 'customers', run }],
      { workflows: { last: flow([PAY]), first: flow([PAY, VISIT]) } },
      start,
    );
    const logged = async () =>
      (await server.activity('type=write'))
        .filter(({ action }) => action === 'executeAction')
        .map(({ status }) => status);

    async function expectOnePaymentLogged() {
      await expect.poll(() => payments.length, { timeout: 20_000 }).toBe(1);
      await Promise.all(payments);
      await expect.poll(logged, { timeout: 20_000 }).toEqual(['completed']);
      expect(payments).toHaveLength(1);
    }

    return { server, expectOnePaymentLogged };
  }

  test.each(['last', 'first'])("the outcome of a run's %s effect stays known", async (name) => {
    const { server, expectOnePaymentLogged } = await startPaying();

    const { body } = await server.admin.post(`/api/workflows/${await server.idOf(name)}/runs`, {
      recordId: 1,
    });

    await expectOnePaymentLogged();
    expect((await server.settled(body.runId)).runState).toBe('finished');
  });

  test('the outcome of a direct call stays known', async () => {
    const { server, expectOnePaymentLogged } = await startPaying();

    expect((await server.admin.post('/api/actions/execute', on('pay'))).status).toBe(200);

    await expectOnePaymentLogged();
  });
}

onEachStore((start, dialect) => {
  describe('while the store turns writes down for 300 ms', () =>
    declareOutage(start, (server) => breakLog(server, 'rejects')));

  if (dialect === 'postgres')
    describe('while the store is out of reach for 300 ms', () => declareOutage(start, cutOff));
});

describe('a TypeError in our own code is no outage', () => {
  function mistakeIn(owner, method: string) {
    const spy = vi.spyOn(owner, method).mockRejectedValue(new TypeError('x is undefined'));
    onTestFinished(() => spy.mockRestore());

    return spy;
  }

  test('in a step, which fails at the first try', async () => {
    const server = await startServer({ workflows: { read: flow([{ id: 'read', type: 'get-data' }]) } });
    const decide = mistakeIn(getData, 'decide');

    expect(lastEntry(await server.run('read', 1)).context.error).toBe(
      'Countersign could not complete the request.',
    );
    expect(decide).toHaveBeenCalledTimes(1);
  });

  test('in a save, which is logged and not sent again', async () => {
    const server = await startServer({ workflows: { visit: flow([VISIT]) } });
    const { chain } = server.core.store;
    let isFirst = true;
    const spy = vi.spyOn(server.core.store, 'chain').mockImplementation((links) => {
      if (!isFirst || !links.some(({ parameters }) => parameters.includes('pending'))) return chain(links);
      isFirst = false;

      return Promise.reject(new TypeError('x is undefined'));
    });
    onTestFinished(() => spy.mockRestore());

    expect((await server.run('visit', 2)).runState).toBe('finished');
    expect(server.logs).toContainEqual(
      expect.objectContaining({ level: 50, err: expect.objectContaining({ type: 'TypeError' }) }),
    );
  });

  test('in a call, which is answered 500', async () => {
    const server = await startServer();
    mistakeIn(server.core.plans, 'of');

    const { body } = await server.admin.get(`/api/editor/workflows/${crypto.randomUUID()}/version?version=1`);

    expect(body.errors).toMatchObject([{ status: 500, code: 'internal' }]);
  });
});

test('a changed basis is no outage, and is not compared again', async () => {
  const check = vi.fn().mockRejectedValue(new BasisChanged());

  await expect(retryDuringOutage(check)).rejects.toBeInstanceOf(BasisChanged);
  expect(check).toHaveBeenCalledOnce();
});
