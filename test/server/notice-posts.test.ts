import { expect, test } from 'vitest';
import { TIMING } from '../../src/timing.ts';
import { startServer } from '../support/server.ts';
import { startService } from '../support/service.ts';
import { flow } from '../support/shop.ts';
import { ASKING, named, sendDue, WAITING } from './notices.ts';

test('an address gets one post a second, whichever entries name it, and none until its Retry-After', async () => {
  const times = [];
  const chat = await startService((_, number) => {
    times.push(server.core.now());

    return number === 0 ? { status: 429, headers: { 'retry-after': '120' } } : {};
  });
  const notify = {
    reviews: { url: chat.url },
    'team:operations': { url: chat.url },
    payments: { url: chat.url },
  };
  const up = flow([{ id: 'up', type: 'escalation', inbox: 'payments' }]);
  const server = await startServer({
    workflows: { ...ASKING, up },
    settings: { notify },
    timing: { ...TIMING, gatherMs: 0 },
  });
  for (const [name, id] of [
    ['ask', 1],
    ['ask', 2],
    ['up', 1],
  ])
    await server.run(name, id);

  await sendDue(server);
  server.advanceClock(100_000);
  await sendDue(server);
  expect(times).toHaveLength(1);

  server.advanceClock(20_000);
  await sendDue(server);
  await server.run('ask', 3);
  await sendDue(server);
  expect(chat.requests.map(({ body }) => body.text.match(/(?<=run )\d/g).join())).toEqual([
    '1',
    '1,2,3',
    '4',
  ]);
  expect(chat.requests[0].body).toEqual({ text: `${WAITING} ${server.url}/runs/1`, unfurl_links: false });
  expect(times[2] - times[1]).toBeGreaterThanOrEqual(1000);
});

test("a decision is posted to the requester's team, and not to the inbox that made it", async () => {
  const [team, inbox] = [await startService(), await startService()];
  const server = await startServer({
    workflows: { up: flow([{ id: 'up', type: 'escalation', title: 'Up', inbox: 'payments' }]) },
    settings: { notify: { 'team:operations': { url: team.url }, payments: { url: inbox.url } } },
  });
  await server.answer(await server.run('up', 1), {}, await named(server, 'payer', { team: 'finance' }));
  await sendDue(server);

  expect([team, inbox].map(({ requests }) => requests.map(({ body }) => body.text))).toEqual([
    [`up: run 1 was answered at "Up". ${server.url}/runs/1`],
    [`up: run 1 is waiting at "Up". ${server.url}/runs/1`],
  ]);
});
