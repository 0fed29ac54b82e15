import { expect, test } from 'vitest';
import { lastEntry, pathOf, startServer } from '../support/server.ts';
import { ASK, flow, VISIT } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';

const DAY = 86_400_000;
const VERDICT = { id: 'verdict', type: 'wait', event: 'kyc', key: '${{ record.id }}' };
const GIVING = { id: 'end', type: 'end', output: '${{ steps.verdict.data }}' };
const send = (by, key, data, headers?) => by.post('/api/webhooks/event/kyc', { key, data }, headers);

onEachStore((start) => {
  test('a pause is in no inbox, outlives a restart, and ends once', async () => {
    const server = await start({
      workflows: { later: flow([{ id: 'pause', type: 'wait', for: '14d' }, VISIT]) },
    });
    const run = await server.run('later', 1);

    expect(run).toMatchObject({ runState: 'started', summary: { status: 'waiting', waitingFor: 'time' } });
    expect(run.summary.question).toBeUndefined();
    expect((await server.admin.get('/api/inboxes')).body.items.map(({ count }) => count)).toEqual([0, 0]);
    expect((await server.after(13 * DAY, run)).runState).toBe('started');

    await server.restart();
    await Promise.all([server.after(DAY, run), server.after(0, run)]);
    expect((await server.settled(run.id)).runState).toBe('finished');
    expect(server.customer(1).visits).toBe(1);
  });

  test('an event reaches the run that waits for its name and key', async () => {
    const server = await start({ workflows: { kyc: flow([VERDICT, GIVING]) } });
    const hook = await server.admin.withToken('webhook');
    await send(hook, 1, 'from before the run');
    server.advanceClock(5);
    const [first, second] = [await server.run('kyc', 1), await server.run('kyc', 2)];
    expect((await server.after(0, first)).summary).toMatchObject({ status: 'waiting', waitingFor: 'event' });

    expect((await send(hook, '1', { ok: true })).status).toBe(202);
    expect((await server.settled(first.id)).summary.output).toEqual({ ok: true });
    expect((await server.after(0, second)).summary.waitingFor).toBe('event');
    expect(await server.inStore('select run_id from waits where wake_at is not null')).toEqual([]);
  });

  test('an early event is kept, and a repeated one counts once', async () => {
    const steps = [ASK, VERDICT, { ...VERDICT, id: 'second' }, GIVING];
    const server = await start({ workflows: { kyc: flow(steps) } });
    const run = await server.run('kyc', 1);
    const key = { 'idempotency-key': 'delivery-1' };

    await Promise.all([send(server.admin, 1, 'early', key), send(server.admin, 1, 'early', key)]);
    expect((await send(server.admin, 1, 'other', key)).status).toBe(409);
    await server.restart();

    expect(lastEntry(await server.answer(run)).stepName).toBe('second');
    await send(server.admin, 1, 'late');
    expect((await server.settled(run.id)).summary.output).toBe('early');
  });

  test('no event is lost when it races with the start of its wait', async () => {
    const workflow = flow([{ ...VERDICT, key: '${{ inputs.key }}' }, GIVING], {
      collection: undefined,
      inputs: { key: {} },
    });
    const server = await start({ workflows: { kyc: workflow } });
    const path = `/api/workflows/${await server.idOf('kyc')}/runs`;

    await Promise.all(
      Array.from({ length: 40 }, async (_, key) => {
        await server.admin.post(path, { inputs: { key: String(key) } });
        await send(server.admin, key, key);
      }),
    );

    await expect
      .poll(() => server.inStore('select id from runs where ended_at is null'), { timeout: 20_000 })
      .toEqual([]);
  });
});

test("another team's event does not count", async () => {
  const server = await startServer({
    workflows: { kyc: flow([VERDICT, GIVING], { teams: ['operations'] }) },
  });
  const run = await server.run('kyc', 1);
  await send(await server.person({ team: 'finance' }), 1, 'forged');

  expect((await server.after(0, run)).summary.waitingFor).toBe('event');
});

test('an overdue wait leads to its chase, and the event still counts afterwards', async () => {
  const steps = [
    { ...VERDICT, due: '3d', onOverdue: 'visit' },
    GIVING,
    { ...VISIT, next: 'verdict' },
    { id: 'never', type: 'end' },
  ];
  const server = await startServer({ workflows: { kyc: { ...flow(steps), steps: steps.slice(0, -1) } } });
  const run = await server.run('kyc', 1);

  expect(pathOf(await server.after(3 * DAY, run))).toEqual(['verdict', 'visit', 'verdict']);
  await send(server.admin, 1, 'at last');
  expect((await server.settled(run.id)).summary.output).toBe('at last');
});

test('`until` takes a date, goes on at once if it is past, and fails on anything else', async () => {
  const server = await startServer({
    workflows: { later: flow([{ id: 'pause', type: 'wait', until: '${{ record.note }}' }]) },
  });
  server.shop.exec(
    "update customers set note = case id when 1 then '2999-01-01' when 2 then '2001-01-01' end",
  );

  expect((await server.run('later', 1)).summary.message).toContain('until 2999-01-01T00:00:00.000Z');
  expect((await server.run('later', 2)).runState).toBe('finished');
  expect(lastEntry(await server.run('later', 3)).context.error).toMatch(/no date/);
});

test('an event that is too large is refused', async () => {
  const server = await startServer();

  expect((await send(server.admin, 1, 'x'.repeat(256 * 1024))).status).toBe(413);
  expect(await server.inStore('select id from events')).toEqual([]);
});
