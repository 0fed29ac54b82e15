import { expect, test } from 'vitest';
import { applyRetention } from '../../src/runtime/chores/retention.ts';
import { migrate } from '../../src/store/migrate.ts';
import { ASK, flow, VISIT } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';

const HOUR = 3_600_000;
const workflows = {
  review: flow([VISIT, { ...ASK, due: '5h' }]),
  outer: flow([{ id: 'inner', type: 'sub-workflow', workflow: 'review' }]),
  visit: flow([VISIT]),
};

const report = async (person, query = {}) =>
  (await person.get(`/api/reports/workflows?${new URLSearchParams(query)}`)).body.items;

/** Five reviews: approved after 1 and 2 hours, declined when overdue after 6, aborted, and still waiting. */
async function withHistory(start, settings = {}) {
  const server = await start({ workflows, settings });
  for (const [recordId, hours, confirm] of [
    [1, 1, true],
    [2, 2, true],
    [2, 6, false],
  ]) {
    const run = await server.run('review', recordId);
    await server.answer(await server.after(hours * HOUR, run), { confirm });
  }
  await server.admin.post(`/api/runs/${(await server.run('review', 3)).id}/abort`, {});
  await server.after(48 * HOUR, await server.run('review', 1));
  await server.answer(await server.run('outer', 3), { confirm: true });
  await server.run('visit', 3);

  return server;
}

const aboutHours = (hours) => expect.closeTo(hours * 3600, -1);

onEachStore((start) => {
  test('a report counts runs, questions and waits, of what the caller may see', async () => {
    const server = await withHistory(start);
    const workflowId = await server.idOf('review');
    const [review, ...others] = await report(server.admin);

    expect(review).toMatchObject({ workflowId, started: 5, finished: 2, aborted: 2, active: 1 });
    expect(review.steps).toEqual([
      {
        stepId: 'ask',
        title: 'Have a look',
        asked: 5,
        approved: 2,
        declined: 1,
        waiting: 1,
        overdue: 2,
        waitSeconds: { p50: aboutHours(2), p90: aboutHours(6) },
      },
    ]);
    expect(
      Object.fromEntries(others.map(({ name, steps }) => [name, steps.map(({ stepId }) => stepId)])),
    ).toEqual({
      outer: ['inner'],
      visit: [],
    });

    const lastDay = new Date(server.core.now() - HOUR).toISOString();
    expect(await report(server.admin, { from: lastDay })).toEqual(others);
    expect(await report(server.admin, { to: lastDay })).toEqual([review]);
    expect(await report(await server.person(), { workflowId })).toEqual([review]);
    expect(await report(await server.person({ team: 'finance' }))).toEqual([]);
    expect(await report(await server.person({ role: 'local', tags: { country: 'PT' } }))).toMatchObject([
      {
        started: 2,
        finished: 1,
        active: 1,
        steps: [{ asked: 2, declined: 0, waitSeconds: { p90: aboutHours(1) } }],
      },
    ]);
  });

  test('a store from before reports gets its history, and retention takes it away with the runs', async () => {
    const server = await withHistory(start, { retention: { runDays: 30 } });
    const [
      {
        steps: [before],
      },
    ] = await report(server.admin);
    for (const statement of [
      'drop table askings',
      'drop index runs_by_start',
      "delete from migrations where name like '%askings'",
      "delete from conversions where name like '%askings'",
    ])
      await server.inStore(statement);
    await migrate(server.core.store);

    const [review, ...others] = await report(server.admin);
    expect(review.steps).toEqual([{ ...before, waitSeconds: { p50: aboutHours(2), p90: aboutHours(6) } }]);
    expect(others.flatMap(({ steps }) => steps)).toMatchObject([{ stepId: 'inner', approved: 1 }]);

    await server.answer(await server.settled(5), { confirm: false });
    expect((await report(server.admin))[0].steps).toMatchObject([{ asked: 5, declined: 2, waiting: 0 }]);

    server.advanceClock(31 * 24 * HOUR);
    await applyRetention(server.core);
    expect([await report(server.admin), await server.inStore('select * from askings')]).toEqual([[], []]);
  });
});
