import pg from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createPostgresDatabase, hasPostgres, queryPostgres } from '../support/postgres.ts';
import { ASK, SHOP_SETTINGS } from '../support/shop.ts';
import { onEachStore } from '../support/stores.ts';
import { HOUR, runAs, startFiring } from './firing.ts';

const WATCH = { segment: 'unverified', every: '1h', runAs };
const setStatus = ({ shop }, id, status) =>
  shop.prepare('update customers set status = ? where id = ?').run(status, id);

onEachStore((start) => {
  test('a watch leaves alone what was in the segment, and starts a run each time a record enters', async () => {
    const { server, runs, after } = await startFiring({ watch: WATCH }, { start });
    setStatus(server, 3, 'pending');
    expect(await after(HOUR)).toEqual(['3']);
    expect(await after(HOUR)).toEqual(['3']);

    setStatus(server, 1, 'verified');
    await after(HOUR);
    setStatus(server, 1, 'pending');
    expect(await after(HOUR)).toEqual(['3', '1']);
    expect((await runs())[0].triggerType).toBe('watch');
  });

  test('it resumes where it was, after downtime and after being switched off', async () => {
    const { server, after, set } = await startFiring({ watch: WATCH }, { start });
    await server.stop();
    setStatus(server, 3, 'pending');
    await server.restart();
    expect(await after(HOUR)).toEqual(['3']);

    await set({ watch: false });
    server.shop.exec("insert into customers (id, name, status) values (4, 'Dan Sample', 'pending')");
    expect(await after(HOUR)).toEqual(['3']);
    await set({ watch: true });
    expect(await after(0)).toEqual(['3', '4']);
  });
});

test('with `existing`, it starts on those too', async () => {
  const { after } = await startFiring({ watch: { ...WATCH, existing: true } });

  expect(await after(0)).toEqual(['1', '2']);
});

test('a record that enters again during its run gets the next run once that has ended', async () => {
  const { server, runs, after } = await startFiring({ watch: WATCH }, { steps: [ASK] });
  for (const status of ['pending', 'verified', 'pending']) {
    setStatus(server, 3, status);
    await after(HOUR);
  }
  expect(await runs()).toHaveLength(1);

  await server.answer((await runs())[0]);
  expect(await after(3000)).toEqual(['3', '3']);
});

test('a database that cannot be read is an error, and not an empty segment', async () => {
  const { server, after, standing } = await startFiring({ watch: WATCH });
  server.shop.exec('alter table customers rename to away');
  await after(HOUR);
  expect((await standing('watch')).isFailing).toBe(true);

  server.shop.exec('alter table away rename to customers');
  await server.core.database.refresh();
  setStatus(server, 3, 'pending');
  expect(await after(HOUR)).toEqual(['3']);
});

test.skipIf(!hasPostgres)('idle over a million rows, it costs one indexed query per interval', async () => {
  const database = await createPostgresDatabase();
  await queryPostgres(
    database,
    `create table customers as select n as id, case when n % 100000 = 0 then 'pending' else 'done' end as status
       from generate_series(1, 1000000) n;
     alter table customers add primary key (id); create index on customers (status); analyze`,
  );
  const { segments } = SHOP_SETTINGS.collections.customers;
  const settings = { database, collections: { customers: { segments } } };
  const { after } = await startFiring({ watch: WATCH }, { steps: [ASK], settings });
  const query = vi.spyOn(pg.Client.prototype, 'query');
  onTestFinished(() => query.mockRestore());

  for (let half = 0; half < 6; half++) await after(HOUR / 2);
  const sent = query.mock.calls
    .flatMap(([batch]) => batch.statements ?? [])
    .filter(({ text }) => text.includes('"customers"'));
  expect(sent).toHaveLength(3);

  const client = new pg.Client(database);
  await client.connect();
  const { rows } = await client.query(`explain ${sent[0].text}`, sent[0].values).finally(() => client.end());
  expect(JSON.stringify(rows)).toContain('customers_status_idx');
});
