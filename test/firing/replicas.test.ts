import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { countersign, spawnWithShortLease } from '../support/command.ts';
import { createPostgresDatabase, hasPostgres, queryPostgres } from '../support/postgres.ts';
import { createProject } from '../support/server.ts';
import { ALL_TRIGGERS, flow, SHOP_SETTINGS } from '../support/shop.ts';
import { runAs } from './firing.ts';

const RECORDS = 1000;
/** Which replica is killed, and how long after a tenth of the records has entered the segment. */
const KILLS = [
  [2, 130],
  [0, 910],
  [0, 420],
  [1, 60],
  [2, 770],
  [1, 1240],
  [0, 300],
  [2, 1050],
  [1, 560],
  [0, 20],
];

async function selectOnly(database: string): Promise<string> {
  const url = new URL(database);
  const name = `reader_${url.pathname.slice(1)}`;
  await queryPostgres(
    database,
    `create table customers (id integer primary key, status text);
     insert into customers select n, 'new' from generate_series(1, ${RECORDS}) n;
     create role ${name} login password 'sample'; grant select on customers to ${name}`,
  );

  return Object.assign(url, { username: name, password: 'sample' }).href;
}

test.skipIf(!hasPostgres)(
  'while three replicas are killed, each due time fires once and each record that enters gets one run',
  async () => {
    const [database, store] = await Promise.all([createPostgresDatabase(), createPostgresDatabase()]);
    const { segments } = SHOP_SETTINGS.collections.customers;
    const { dir } = createProject({
      settings: {
        database: await selectOnly(database),
        store,
        receipts: false,
        collections: { customers: { segments } },
        roles: { reader: SHOP_SETTINGS.roles.reader },
      },
      workflows: {
        tick: flow([{ id: 'end', type: 'end' }], {
          collection: undefined,
          triggers: { ...ALL_TRIGGERS, schedule: { cron: '* * * * * *', runAs } },
        }),
        entered: flow([{ id: 'read', type: 'get-data' }], {
          triggers: { ...ALL_TRIGGERS, watch: { segment: 'unverified', every: '1s', runAs } },
        }),
      },
    });
    await countersign([
      'user',
      'add',
      runAs,
      '--service',
      '--role',
      'reader',
      '--team',
      'operations',
      '--dir',
      dir,
    ]);
    const inStore = (text) => queryPostgres(store, text);
    const replicas = [
      await spawnWithShortLease(dir),
      await spawnWithShortLease(dir),
      await spawnWithShortLease(dir),
    ];

    for (const [round, [victim, delay]] of KILLS.entries()) {
      await queryPostgres(
        database,
        `update customers set status = 'pending' where id % ${KILLS.length} = ${round}`,
      );
      await sleep(delay);
      await replicas[victim].kill('SIGKILL');
      replicas[victim] = await spawnWithShortLease(dir);
    }

    const watched = () =>
      inStore(`select count(*)::int as runs, count(distinct record_id)::int as records, count(ended_at)::int as ended
        from countersign.runs where trigger_type = 'watch'`);
    await expect
      .poll(watched, { timeout: 90_000, interval: 500 })
      .toEqual([{ runs: RECORDS, records: RECORDS, ended: RECORDS }]);

    const entries = await inStore(
      "select detail from countersign.activity where channel = 'schedule' and action = 'triggerWorkflow'",
    );
    const seconds = entries.map(({ detail }) => Date.parse(detail.slice('Due at '.length, -1)) / 1000).sort();
    expect(seconds.length).toBeGreaterThan(KILLS.length);
    expect(seconds).toEqual(seconds.map((_, index) => seconds[0] + index));
  },
  240_000,
);
