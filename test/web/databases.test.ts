import { pino } from 'pino';
import { describe, expect, onTestFinished, test } from 'vitest';
import { serve } from '../../src/serve.ts';
import { createDatabase, selectFrom } from '../data/databases.ts';
import { hasChromium, press, see, useChromium } from '../support/browser.ts';
import { hasMariadb } from '../support/mariadb.ts';
import { createPostgresDatabase, hasPostgres } from '../support/postgres.ts';
import { startServer } from '../support/server.ts';
import { ASK, flow } from '../support/shop.ts';
import { card, createDraft, field, openTab, publish } from './editor-page.ts';

const CUSTOMERS = `create table customers (
    id integer primary key, name varchar(40) not null, country varchar(2),
    status enum('pending', 'held') not null, balance decimal(12, 2)
  );
  insert into customers values (1, 'Ana Sample', 'PT', 'pending', 99.50), (2, 'Zoë Sample', 'FR', 'pending', 5);`;

describe.skipIf(!hasChromium || !hasPostgres)('the web app on a PostgreSQL store', () => {
  const { pageOf } = useChromium();

  test.skipIf(!hasMariadb)(
    'a draft is published, run on MySQL data, confirmed and found in the log',
    async () => {
      const database = await createDatabase('mysql', CUSTOMERS);
      const server = await startServer({
        settings: { database, store: await createPostgresDatabase(), collections: {} },
      });
      const draft = await createDraft(server, [
        {
          id: 'hold',
          type: 'update-data',
          title: 'Hold',
          require: 'record.status == "Pending"',
          set: { status: 'held' },
        },
      ]);
      const page = await pageOf(server, server.admin, draft.address);

      await card(page, 'Hold').click();
      await see(page, 'is never "Pending". Did you mean "pending"?');
      await field(page, 'Expression').fill('record.status == "pending"');
      await press(page, 'Add a value');
      const added = page.getByRole('group', { name: 'Value 2' });
      await field(added, 'Field').selectOption('balance');
      await field(added, 'Value').fill('1,198.95');
      await publish(page, 1);
      await openTab(page, 'Versions');
      await see(page, 'In use');

      await page.goto(`${server.url}/records/customers`);
      await page
        .getByRole('link', { name: /Zoë Sample|^2$/ })
        .first()
        .click();
      await see(page, '5.00');
      const run = await server.run('Check', 2);
      await page.goto(`${server.url}/inbox?run=${run.id}`);
      await see(page.getByRole('table', { name: 'Before and after' }), '1198.95');
      await press(page, 'Confirm');
      await see(page, 'The run finished');
      expect(await selectFrom(database, 'select status, balance from customers where id = 2')).toEqual([
        { status: 'held', balance: '1198.95' },
      ]);

      for (const [path, text] of [
        ['/runs', 'Finished'],
        [`/runs/${run.id}`, 'Hold'],
        ['/activity', 'saved a draft of the workflow "Check"'],
        ['/workflows', 'Check'],
        ['/admin/runtimes', 'Last seen'],
      ]) {
        await page.goto(server.url + path);
        await see(page, text);
      }

      await page.goto(`${server.url}/activity?type=write&collectionName=customers&recordId=2`);
      await page.getByText('Before and after').first().click();
      await see(page, '1198.95');
    },
  );

  test('a page on one replica follows what is done on another', async () => {
    const server = await startServer({
      workflows: { ask: flow([ASK]) },
      settings: { store: await createPostgresDatabase() },
    });
    const replica = await serve({
      dir: server.dir,
      port: 0,
      host: '127.0.0.1',
      runtime: false,
      env: {},
      log: pino({ level: 'silent' }),
    });
    onTestFinished(replica.stop);
    const page = await pageOf(
      { core: replica.core, url: `http://localhost:${replica.port}` },
      server.admin,
      '/inbox',
    );
    await see(page, 'Nothing is waiting');

    const run = await server.run('ask', 1);
    await see(page, 'Have a look');
    await server.answer(run);
    await see(page, 'Nothing is waiting');
  });
});
