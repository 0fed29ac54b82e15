import { expect, test } from 'vitest';
import { lastEntry, pathOf, startServer } from '../support/server.ts';
import { startService } from '../support/service.ts';
import { flow } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';

const CALL = {
  id: 'call',
  type: 'http',
  connector: 'crm',
  method: 'POST',
  mode: 'auto',
  path: '/accounts/${{ record.name }}',
};
const RETRY = { retry: { times: 2, after: '1m' }, onError: 'by-hand' };
const DONE = { id: 'done', type: 'end', output: '${{ steps.call }}' };
const BY_HAND = { id: 'by-hand', type: 'guideline', prompt: '${{ steps.call.error }}' };
const MINUTE = 60_000;

async function calling(step, reply?, start = startServer) {
  const service = await startService(reply);
  const connectors = {
    crm: { type: 'http', url: `${service.url}/v1`, headers: { authorization: 'Bearer sample' } },
  };
  const steps = [{ ...CALL, ...step }, DONE, ...(step.onError ? [BY_HAND] : [])];
  const server = await start({ settings: { connectors }, workflows: { call: flow(steps) } });

  return { service, server, requests: service.requests };
}

test('a call sends what was confirmed, with its values escaped, and keeps the answer', async () => {
  const step = {
    mode: undefined,
    query: { tag: ['a&b', 'c'], none: null },
    body: { balance: '${{ record.balance }}' },
  };
  const { server, requests } = await calling(step, () => ({ status: 201, body: { ref: 7 } }));
  server.shop.exec("update customers set name = '../é?x=1#y' where id = 1");
  const run = await server.run('call', 1);
  expect(requests).toEqual([]);

  expect((await server.answer(run, { confirm: true })).summary.output).toEqual({
    status: 201,
    headers: expect.objectContaining({ 'content-type': 'application/json' }),
    body: { ref: 7 },
  });
  expect(requests).toMatchObject([
    {
      path: '/v1/accounts/..%2F%C3%A9%3Fx%3D1%23y?tag=a%26b&tag=c',
      headers: { authorization: 'Bearer sample', 'idempotency-key': expect.any(String) },
      body: { balance: 99.5 },
    },
  ]);
  expect((await server.activity()).find(({ action }) => action === 'callService').status).toBe('completed');
});

test.each(['..', '.', ''])('the value "%s" cannot move a call to another address', async (name) => {
  const { server, requests } = await calling({});
  server.shop.prepare('update customers set name = ?').run(name);

  expect(lastEntry(await server.run('call', 1)).context.error).toMatch(/another address/);
  expect(requests).toEqual([]);
});

test("a redirect is followed only within the connector's URL", async () => {
  const elsewhere = await startService();
  const locations = { Ana: '/v1/moved', Ben: '/v1-admin', Cle: `${elsewhere.url}/v1/moved` };
  const { server, requests } = await calling({}, ({ path }) => {
    const location = locations[path.slice('/v1/accounts/'.length).slice(0, 3)];

    return location ? { status: 307, headers: { location } } : {};
  });

  expect((await server.run('call', 1)).runState).toBe('finished');
  for (const id of [2, 3])
    expect(lastEntry(await server.run('call', id)).context.error).toMatch(/outside its URL/);
  expect(requests).toHaveLength(4);
  expect(elsewhere.requests).toEqual([]);
});

onEachStore((start) => {
  test('a retry doubles its pause, honours Retry-After, and repeats the same key', async () => {
    const replies = [{ status: 429, headers: { 'retry-after': '600' } }, { status: 503 }, {}];
    const { server, requests } = await calling(RETRY, (_, index) => replies[index], start);
    const run = await server.run('call', 1);
    expect(run.summary).toMatchObject({ status: 'waiting', waitingFor: 'retry' });

    const sentAfter = async (minutes) => (await server.after(minutes * MINUTE, run)) && requests.length;
    expect([await sentAfter(9), await sentAfter(1), await sentAfter(1), await sentAfter(1)]).toEqual([
      1, 2, 2, 3,
    ]);
    expect((await server.settled(run.id)).summary.output).toMatchObject({ status: 200, error: null });
    expect(new Set(requests.map(({ headers }) => headers['idempotency-key'])).size).toBe(1);
  });
});

test('after the last failure, onError leads on with the error', async () => {
  const { server, service } = await calling(RETRY);
  service.close();
  const run = await server.run('call', 1);
  await server.after(MINUTE, run);

  expect((await server.after(2 * MINUTE, run)).summary.question.prompt).toBe(
    'The connector "crm" could not be reached.',
  );
});

test('a `require` that is false is not tried again', async () => {
  const { server } = await calling({ ...RETRY, require: 'record.balance == 0' });

  expect(pathOf(await server.run('call', 1))).toEqual(['call', 'by-hand']);
});

test.each([400, 422])('a call that is not idempotent is not repeated after a %i', async (status) => {
  const { server } = await calling(RETRY, () => ({ status }));

  expect(pathOf(await server.run('call', 1))).toEqual(['call', 'by-hand']);
});

test('a lost answer is an unknown outcome: it is not repeated, and never takes onError', async () => {
  const { server, requests } = await calling(RETRY, () => 'hang-up');

  expect(lastEntry(await server.run('call', 1))).toMatchObject({
    stepName: 'call',
    context: { awaitingInputReason: 'outcome-unknown' },
  });
  expect(requests).toHaveLength(1);
});

test('an idempotent call is repeated after a lost answer, and stays unknown if no later one succeeds', async () => {
  const { server, requests } = await calling(
    { ...RETRY, idempotent: true, body: '${{ record.balance }}' },
    (_, index) => (index === 0 ? 'hang-up' : { status: 503 }),
  );
  const run = await server.run('call', 1);
  await server.after(MINUTE, run);

  expect(lastEntry(await server.after(2 * MINUTE, run))).toMatchObject({
    stepName: 'call',
    context: { awaitingInputReason: 'outcome-unknown' },
  });
  expect(requests.map(({ body }) => body)).toEqual([99.5, 99.5, 99.5]);
});

test('an answer past 256 KiB is refused', async () => {
  const { server } = await calling({ method: 'GET', mode: undefined }, () => ({
    body: 'x'.repeat(256 * 1024),
  }));

  expect(lastEntry(await server.run('call', 1)).context.error).toMatch(/more than 256 KiB/);
});
