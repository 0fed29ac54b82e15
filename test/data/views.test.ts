import { expect, test } from 'vitest';
import { countersign } from '../support/command.ts';
import { createProject, startServer } from '../support/server.ts';
import { createDatabase, EVERYTHING, edit, idsOf, onEachEngine, open } from './databases.ts';

const SALES = `
  create table stores (id integer primary key, name varchar(9));
  create table sales (store_id integer, line integer, amount integer, foreign key (store_id) references stores (id));
  insert into stores values (1, 'North'), (2, 'South');
  insert into sales values (1, 1, 10), (1, 2, 20), (2, 1, 5);
  create view sales_by_store as
    select name as store, count(*) as sold, sum(amount) as total from sales join stores on id = store_id group by name;`;

const KEYS = { sales_by_store: ['store'], sales: ['store_id', 'line'] };

onEachEngine((engine) => {
  const start = async (keys) => open(await createDatabase(engine, SALES), { keys });

  test('a view and a table with no key are read, filtered and grouped, and never written', async () => {
    const records = (await start(KEYS)).as(EVERYTHING);
    const filters = { field: 'total', operator: 'GreaterThan', value: 9 } as const;
    const sums = (collection: string, by: string, field: string) =>
      records.groups(collection, {
        groupBy: [{ field: by }],
        measures: [{ operation: 'sum', field }],
        timeZone: 'UTC',
        limit: 9,
      });
    const expected = [
      { group: ['North'], values: [2] },
      { group: ['South'], values: [1] },
    ];

    expect(idsOf(await records.list('sales_by_store', { filters }))).toEqual(['North']);
    expect((await records.transaction((inside) => inside.get('sales_by_store', 'South')))?.values.sold).toBe(
      1,
    );
    expect(idsOf(await records.listRelated('stores', '1', 'sales', {}))).toEqual(['1|1', '1|2']);
    expect(await sums('sales_by_store', 'store', 'sold')).toEqual(expected);
    expect((await sums('sales', 'store:name', 'amount')).map(({ values }) => values)).toEqual([[30], [5]]);
    expect(records.describe('sales').fields.map(({ isReadOnly }) => isReadOnly)).toEqual([true, true, true]);

    await expect(edit(records).update('sales', '1|1', { amount: 0 })).rejects.toThrow('is read-only');
    await expect(edit(records).create('sales', { store_id: 2, line: 2 })).rejects.toThrow('is read-only');
    await expect(edit(records).delete('sales_by_store', ['North'])).rejects.toThrow('it is a view');
  });

  test('a key that does not fit is refused with its cause', async () => {
    const database = await start({ sales: ['store_id'], sales_by_store: ['shop'] });

    expect(database.catalog().leftOut).toEqual([
      { name: 'sales_by_store', reason: expect.stringContaining('"shop", which is none of its columns') },
    ]);
    await expect(database.as(EVERYTHING).get('sales', '1')).rejects.toThrow('Several rows');
  });
});

test("a view is offered by the settings, with its hidden fields, to a workflow's query", async () => {
  const filters = { field: 'total', operator: 'GreaterThan', value: 9 };
  const server = await startServer({
    sql: SALES,
    settings: {
      roles: { admin: { collections: { '*': { can: ['read'] } } } },
      collections: { sales_by_store: { key: ['store'], hiddenFields: ['sold'] } },
    },
    workflows: {
      best: {
        collection: 'stores',
        steps: [
          { id: 'find', type: 'query', title: 'Find', collection: 'sales_by_store', filter: filters },
          { id: 'done', type: 'end', title: 'Done', output: { found: '${{ steps.find.count }}' } },
        ],
      },
    },
  });

  expect((await server.run('best', '1')).summary.output).toEqual({ found: 1 });
  expect(
    (await server.admin.post('/api/data/list', { collectionName: 'sales_by_store', filters })).body.records,
  ).toEqual([{ store: 'North', total: 30 }]);
});

test('init and check say how to offer a view', async () => {
  const roles = { admin: { collections: { '*': { can: ['read'] } } } };
  const { dir, writeSettings } = createProject({ sql: SALES, settings: { roles, collections: {} } });
  const check = () => countersign(['check', '--dir', dir]);
  const advice = 'collections: { "sales": { key: [COLUMN] } }';

  expect(
    (await countersign(['init', '--database', `sqlite:${dir}/shop.db`, '--dir', `${dir}/new`])).stdout,
  ).toContain(advice);
  expect(await check()).toMatchObject({ code: 0, stdout: expect.stringContaining(advice) });

  writeSettings({ collections: { sales: { hiddenFields: ['amount'] } } });
  expect(await check()).toMatchObject({ code: 1, stdout: expect.stringContaining('add "key"') });

  writeSettings({
    collections: { sales: { key: KEYS.sales }, sales_by_store: { key: KEYS.sales_by_store } },
  });
  expect(await check()).toMatchObject({ code: 0, stdout: expect.not.stringContaining('Without a key') });
});
