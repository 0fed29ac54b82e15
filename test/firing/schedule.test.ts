import { expect, test } from 'vitest';
import { nextDueTime } from '../../src/definition/cron.ts';
import { insertFirings } from '../../src/store/firings.ts';
import { countersign } from '../support/command.ts';
import { createProject } from '../support/server.ts';
import { startService } from '../support/service.ts';
import { ASK, flow } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';
import { HOUR, runAs, startFiring } from './firing.ts';

const HOURLY = { cron: '0 * * * *', segment: 'unverified', runAs };

onEachStore((start) => {
  test('a schedule starts a run for each record of its segment, as its service user', async () => {
    const { server, bot, runs, after, standing } = await startFiring({ schedule: HOURLY }, { start });
    expect(await after(HOUR / 2)).toEqual([]);
    expect(await after(HOUR / 2)).toEqual(['1', '2']);
    expect(await after(0)).toEqual(['1', '2']);

    expect((await runs())[0]).toMatchObject({
      triggerType: 'schedule',
      userId: bot.user.id,
      runState: 'finished',
    });
    expect(await standing('schedule')).toMatchObject({
      lastFiredAt: '2031-01-15T13:00:00.000Z',
      nextAt: '2031-01-15T14:00:00.000Z',
    });
    expect((await server.activity('channel=schedule')).at(-1)).toMatchObject({
      label: 'triggered the workflow "job" on its schedule',
      detail: 'Due at 2031-01-15T13:00:00.000Z.',
    });
  });

  test('downtime is caught up once, and the time that it was off not at all', async () => {
    const { server, after, set } = await startFiring({ schedule: HOURLY }, { start });
    await server.stop();
    server.advanceClock(50 * HOUR);
    await server.restart();
    expect(await after(0)).toEqual(['1', '2']);
    expect(await after(0)).toHaveLength(2);

    await set({ schedule: false });
    await after(5 * HOUR);
    expect((await set({ schedule: true })).body.triggers.schedule).toEqual(HOURLY);
    expect(await after(0)).toHaveLength(2);
    expect(await after(HOUR)).toHaveLength(4);
  });
});

test('an edit fires no due time again', async () => {
  const { after, set } = await startFiring({ schedule: HOURLY }, { at: '2031-01-15T12:59:00Z' });
  await after(60_000);
  await set({ schedule: { ...HOURLY, cron: '0 13,15 * * *' } });

  expect(await after(0)).toHaveLength(2);
  expect(await after(HOUR)).toHaveLength(2);
  expect(await after(HOUR)).toHaveLength(4);
});

test('oncePerRecord serves only records that have had no run from it', async () => {
  const { server, after } = await startFiring({ schedule: { ...HOURLY, oncePerRecord: true } });
  await after(HOUR);
  server.shop.exec("update customers set status = 'pending'");

  expect(await after(HOUR)).toEqual(['1', '2', '3']);
});

test('oncePerRecord holds when another replica has owed the record a run just as it was served', async () => {
  const { server, after } = await startFiring({ schedule: { ...HOURLY, oncePerRecord: true } });
  await after(HOUR);
  const key = { workflowId: await server.idOf('job'), type: 'schedule' };
  await server.core.store.transaction((transaction) => insertFirings(transaction, key, ['1'], 0));

  expect(await after(0)).toEqual(['1', '2']);
  expect(await server.inStore('select id from firings')).toEqual([]);
});

test.each([
  [{ schedule: '0 2 * * *' }, /"schedule" must be.*cron:/],
  [{ watch: 'unverified' }, /"watch" must be.*segment:/],
  [{ watch: { segment: 'unverified', every: 10, runAs } }, /"every" must be text. Write a number and a unit/],
  [{ watch: { segment: 'unverified' } }, /"runAs" is missing.*service user/],
  [{ schedule: { ...HOURLY, timeZone: 'Paris' } }, /Did you mean "Europe\/Paris"/],
])('check says how to mend the triggers %j', async (triggers, advice) => {
  const job = flow([ASK], { triggers: { fallbackInbox: 'reviews', ...triggers } });
  const { stdout } = await countersign(['check', '--dir', createProject({ workflows: { job } }).dir]);

  expect(stdout).toMatch(advice);
});

test('a workflow with no collection gets one run, which parks in the fallback inbox', async () => {
  const schedule = { cron: '0 * * * *', runAs };
  const { bot, runs, after } = await startFiring(
    { schedule },
    { steps: [ASK], workflow: { collection: undefined } },
  );
  await after(HOUR);

  expect(await after(HOUR)).toEqual(['', '']);
  expect((await runs())[0].inbox).toBe('reviews');
  expect((await bot.post('/api/runs/1/answer', { stepIndex: 0 })).status).toBe(403);
});

test('a segment larger than the limits is worked off in order, without what has left it meanwhile', async () => {
  const settings = { limits: { activeRunsPerUser: 2, triggersPerMinute: 3 } };
  const { server, runs, after, standing } = await startFiring(
    { schedule: HOURLY },
    { steps: [ASK], settings },
  );
  const answerAll = async () => {
    for (const run of await runs()) if (run.runState === 'started') await server.answer(run);
  };
  server.shop.exec(
    "insert into customers (id, name, status) values (9, 'a', 'pending'), (10, 'b', 'pending'), (11, 'c', 'pending')",
  );

  expect(await after(HOUR)).toEqual(['1', '2']);
  expect((await standing('schedule')).owedRuns).toBe(3);
  await answerAll();
  expect(await after(0)).toEqual(['1', '2', '9']);

  server.shop.exec("update customers set status = 'verified' where id = 10");
  await answerAll();
  expect(await after(61_000)).toEqual(['1', '2', '9', '11']);
});

test('a failing trigger says why, tells its inbox once, and loses nothing', async () => {
  const slack = await startService();
  const settings = { notify: { reviews: { url: slack.url } } };
  const { server, bot, after, standing } = await startFiring({ schedule: HOURLY }, { settings });
  const setDisabled = (disabled) => server.admin.patch(`/api/users/${bot.user.id}`, { disabled });

  await setDisabled(true);
  await after(HOUR);
  await after(11_000);
  expect(await standing('schedule')).toMatchObject({
    isFailing: true,
    lastError: expect.stringContaining('service user'),
  });
  await expect
    .poll(() => slack.requests, { timeout: 10_000 })
    .toMatchObject([{ body: { text: expect.stringContaining('its schedule is failing') } }]);

  await setDisabled(false);
  expect(await after(11_000)).toEqual(['1', '2']);
  expect((await standing('schedule')).isFailing).toBe(false);
});

test.each([
  [{ cron: '61 * * * *' }, /is no cron expression/],
  [{ cron: '0 0 30 2 *' }, /never due/],
  [{ cron: '*/59 * * * *' }, /does not fire every 59 minutes.*0,59/],
  [{ cron: '0 */5 * * *' }, /does not fire every 5 hours.*0,5,10,15,20/],
  [{ cron: '0 0 */2 * *' }, /does not fire every 2 days.*each month/],
  [{ cron: '0 12 * * ? *' }, /AWS and Quartz/],
  [{ timeZone: 'IST' }, /means different times.*Europe\/Dublin/],
  [{ timeZone: 'Etc/GMT+2' }, /means different times/],
  [{ timeZone: 'Europe/Pariss' }, /no time zone.*Europe\/Paris/],
  [{ segment: 'unverifed' }, /unverified/],
  [{ segment: undefined }, /which records/],
  [{ runAs: 'admin@example.com' }, /service user/],
])('the options %j are refused', async (change, reason) => {
  const { set } = await startFiring({});

  expect((await set({ schedule: { ...HOURLY, ...change } })).body.errors[0].detail).toMatch(reason);
});

test.each([
  ['30 2 * * *', '2026-03-28T12:00Z', ['03-29T01:00', '03-30T00:30']],
  ['30 2 * * *', '2026-10-24T12:00Z', ['10-25T00:30', '10-26T01:30']],
  ['30 2,14 * * *', '2026-10-24T22:00Z', ['10-25T00:30', '10-25T13:30']],
  ['0 * * * *', '2026-10-24T23:30Z', ['10-25T00:00', '10-25T01:00', '10-25T02:00']],
  ['0 * * * *', '2026-03-28T23:30Z', ['03-29T00:00', '03-29T01:00', '03-29T02:00']],
])('in Paris, "%s" after %s is due at %j UTC', (cron, from, expected) => {
  let time = Date.parse(from);
  const next = () => {
    time = nextDueTime({ cron, timeZone: 'Europe/Paris' }, time);

    return new Date(time).toISOString().slice(5, 16);
  };

  expect(expected.map(next)).toEqual(expected);
});

test('check says in words when a schedule fires, in the zone of the project', async () => {
  const schedule = { ...HOURLY, cron: '30 2 * * MON' };
  const { dir } = createProject({
    settings: { timeZone: 'Europe/Paris' },
    workflows: { job: flow([ASK], { triggers: { schedule, fallbackInbox: 'reviews' } }) },
  });

  expect((await countersign(['check', '--dir', dir])).stdout).toContain(
    'workflows/job.yaml starts: At 02:30, only on Monday (Europe/Paris).',
  );
});
