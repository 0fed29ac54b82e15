import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { sendNotices } from '../../src/notices/send.ts';
import { fireDeadlines } from '../../src/runs/deadlines.ts';
import { applyRetention } from '../../src/runtime/chores/retention.ts';
import { listenOnLoopback } from '../support/loopback.ts';
import { pathOf, startServer } from '../support/server.ts';
import { ASK, flow, VISIT } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';

const DAY = 86_400_000;
const PATIENT = { timeout: 10_000 };

onEachStore((start) => {
  test('a deadline that passes while the server is down fires once, and approves nothing', async () => {
    const steps = [
      { ...VISIT, mode: 'confirm', due: '2d', onOverdue: 'late' },
      { id: 'end', type: 'end' },
      { id: 'late', type: 'end' },
    ];
    const server = await start({ workflows: { slow: flow(steps) } });
    const { id } = await server.run('slow', 1);

    server.advanceClock(DAY);
    await fireDeadlines(server.core);
    expect((await server.settled(id)).runState).toBe('started');

    await server.stop();
    server.advanceClock(DAY + 1);
    await server.restart();
    await Promise.all([fireDeadlines(server.core), fireDeadlines(server.core)]);

    expect(pathOf(await server.settled(id))).toEqual(['visit', 'late']);
    expect((await server.activity()).filter(({ action }) => action === 'stepOverdue')).toHaveLength(1);
    expect(server.customer(1).visits).toBe(0);
  });

  test('retention removes the step results of ended runs, and of no others', async () => {
    const read = { id: 'read', type: 'get-data' };
    const server = await start({
      workflows: { done: flow([read]), open: flow([read, ASK]) },
      settings: { retention: { stepResultDays: 30 } },
    });
    const [done, open] = [await server.run('done', 1), await server.run('open', 1)];

    server.advanceClock(31 * DAY);
    const recent = await server.run('done', 2);
    await applyRetention(server.core);

    expect(
      (await server.inStore('select run_id from run_data order by run_id')).map(({ runId }) => runId),
    ).toEqual([open.id, recent.id]);
    expect((await server.admin.get(`/api/runs/${done.id}/detail`)).body).toMatchObject({
      runState: 'finished',
      steps: { length: 2 },
    });
  });
});

test('an inbox is notified with a link that decides nothing and no record values, until it gets through', async () => {
  const received = [];
  const slack = await listenOnLoopback(async (request, response) => {
    received.push((await json(request)).text);
    response.writeHead(received.length === 1 ? 500 : 200).end();
  });
  const step = { ...ASK, title: '<!channel> check ${{ record.name }}', due: '1d' };
  const server = await startServer({
    workflows: { ask: flow([step]) },
    settings: { notify: { reviews: { url: `${slack.url}/hook-secret` } } },
  });
  await (await server.admin.assistant()).call('triggerWorkflow', {
    workflowId: await server.idOf('ask'),
    recordId: 1,
    waitSeconds: 20,
  });

  await sendNotices(server.core);
  await expect.poll(() => server.logs, PATIENT).toContainEqual(expect.objectContaining({ willRetry: true }));
  server.advanceClock(DAY + 1);
  await fireDeadlines(server.core);
  await sendNotices(server.core);
  await expect.poll(() => server.inStore('select id from outbox'), PATIENT).toEqual([]);

  const told = received.flatMap((text) => text.match(/^ask: .*/gm));
  expect(told.toSorted()).toEqual([expect.stringContaining('is overdue'), received[0], received[0]]);
  expect(received.join()).not.toMatch(/Ana|<!channel>/);
  expect(JSON.stringify(server.logs)).not.toContain('hook-secret');

  const before = await server.settled(1);
  for (const method of ['GET', 'HEAD']) await server.admin.send(method, received[0].match(/http\S+/)[0]);
  expect(await server.settled(1)).toEqual(before);
  expect(before.summary.status).toBe('waiting');
});
