import { expect, test } from 'vitest';
import { lastEntry, startServer } from '../support/server.ts';
import { flow, SHOP_SETTINGS, SHOP_SQL } from '../support/shop.ts';

const ORDERS = { id: 'orders', type: 'query', relation: 'orders' };
const giving = (output) => ({ id: 'end', type: 'end', output });
const MANY_ORDERS = `${SHOP_SQL}
  with recursive n(i) as (select 1 union all select i + 1 from n where i < 1001)
  insert into orders (customer_id, total, status) select 3, 0.10, 'paid' from n;`;

test('a query lists, sorts and filters, and its decimals stay exact', async () => {
  const steps = [
    { ...ORDERS, sort: { field: 'total', ascending: false } },
    {
      id: 'same',
      type: 'query',
      collection: 'customers',
      filter: { field: 'country', operator: 'Equal', value: '${{ record.country }}' },
    },
    giving({
      ids: '${{ steps.orders.records.map(order, order.id) }}',
      sum: '${{ steps.orders.records[1].total + 0.1 }}',
      same: '${{ steps.same.records }}',
    }),
  ];
  const server = await startServer({ workflows: { list: flow(steps) } });
  const { output } = (await server.run('list', 1)).summary;

  expect(output).toMatchObject({ ids: [2, 1], sum: 20.1, same: [{ name: 'Ana Sample' }] });
  expect(JSON.stringify(output)).not.toContain('hash');
});

test('of nothing, the count and a sum are 0 and the other figures null', async () => {
  const aggregate = { sum: { sum: 'total' }, most: { max: 'total' }, mean: { avg: 'total' } };
  const server = await startServer({
    workflows: { figures: flow([{ ...ORDERS, aggregate }, giving('${{ steps.orders }}')]) },
  });

  expect((await server.run('figures', 3)).summary.output).toEqual({
    count: 0,
    sum: 0,
    most: null,
    mean: null,
  });
  expect((await server.run('figures', 1)).summary.output).toEqual({
    count: 2,
    sum: 1520,
    most: 1500,
    mean: 760,
  });
});

test('past 1,000 records a query fails, unless it has a limit or figures', async () => {
  const counting = (rest) => flow([{ ...ORDERS, ...rest }, giving('${{ steps.orders.count }}')]);
  const server = await startServer({
    sql: MANY_ORDERS,
    workflows: {
      all: counting({}),
      some: counting({ limit: 5 }),
      summed: counting({ aggregate: { sum: { sum: 'total' } } }),
    },
  });

  expect(lastEntry(await server.run('all', 3)).context.error).toMatch(/More than 1,000 records.*"limit"/);
  expect((await server.run('some', 3)).summary.output).toBe(5);
  expect((await server.run('summed', 3)).summary.output).toBe(1001);
});

test("a query runs under the role's scope, and its figures are shown only to who can read their rows", async () => {
  const all = { id: 'all', type: 'query', collection: 'customers', aggregate: { sum: { sum: 'balance' } } };
  const server = await startServer({ workflows: { sum: flow([all, giving('${{ steps.all.sum }}')]) } });
  const french = await server.person({ role: 'local', tags: { country: 'FR' } });
  const own = await server.run('sum', 2, { by: french });
  const others = await server.run('sum', 3);

  expect((await french.get(`/api/runs/${own.id}`)).body.summary.output).toBe(1005);
  expect(others.summary.output).toBe(1104.5);
  expect((await french.get(`/api/runs/${others.id}/detail`)).text).not.toContain('1104.5');
});

test('a field that is hidden later is gone from the rows and figures that were stored before', async () => {
  const steps = [ORDERS, { ...ORDERS, id: 'sums', aggregate: { sum: { sum: 'total' } } }];
  const server = await startServer({ workflows: { list: flow(steps) } });
  const { id } = await server.run('list', 1);
  const detail = async () => (await server.admin.get(`/api/runs/${id}/detail`)).body.steps;
  expect((await detail())[1].result.sum).toBe('1520.00');

  server.writeWorkflow('list', flow([ORDERS]));
  server.writeSettings({
    collections: { ...SHOP_SETTINGS.collections, orders: { hiddenFields: ['total'] } },
  });
  await server.restart();

  const [rows, sums] = await detail();
  expect(rows.result.records[1]).toEqual({ id: 2, customer_id: 1, status: 'paid' });
  expect(sums.result).toEqual({ count: 2 });
});

test('distinct values are counted alike by a step, the tool and the route', async () => {
  const aggregate = { buyers: { countDistinct: 'customer_id' }, states: { countDistinct: 'status' } };
  const step = { id: 'orders', type: 'query', collection: 'orders', aggregate };
  const server = await startServer({
    workflows: { figures: flow([step, giving('${{ [steps.orders.buyers, steps.orders.states + 0] }}')]) },
  });
  const counts = server.shop
    .prepare('select count(distinct customer_id), count(distinct status) from orders')
    .raw()
    .get();
  const measures = ['customer_id', 'status'].map((field) => ({ operation: 'countDistinct', field }));
  const asked = { collectionName: 'orders', measures };
  const { client } = await server.admin.assistant();

  expect(JSON.stringify((await server.run('figures', '1')).summary.output)).toContain(JSON.stringify(counts));
  expect((await server.admin.post('/api/data/aggregate', asked)).body.rows[0].values).toEqual(counts);
  expect(
    (await client.callTool({ name: 'aggregate', arguments: asked })).structuredContent.rows[0].values,
  ).toEqual(counts);
});
