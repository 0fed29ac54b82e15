import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createMariadbDatabase, hasMariadb, queryMariadb } from '../support/mariadb.ts';
import { createPostgresDatabase, hasPostgres, queryPostgres } from '../support/postgres.ts';
import { lastEntry, pathOf, startServer } from '../support/server.ts';
import { flow, SHOP_SQL } from '../support/shop.ts';

const onServer = (available, createDatabase, query) => ({
  available,
  query,
  async create() {
    const url = await createDatabase();
    await query(url, SHOP_SQL.replace('code text', 'code varchar(10)').trim());

    return url;
  },
});

const COMPANIES = {
  sqlite: {
    available: true,
    create: () => undefined,
    query: (shop, text) => (text.startsWith('select') ? shop.prepare(text).all() : shop.exec(text)),
  },
  postgres: onServer(hasPostgres, createPostgresDatabase, queryPostgres),
  mysql: onServer(hasMariadb, createMariadbDatabase, queryMariadb),
};

const update = (set, on?) => ({ type: 'update-data', mode: 'auto', set, on });
const small = fc.integer({ min: 1, max: 3 });
const status = fc.constantFrom('paid', 'held');

/** Each block is a few steps. A condition may skip the block after it. */
const block = fc.oneof(
  small.map((amount) => () => [update({ total: `\${{ record.total + ${amount} }}` })]),
  status.map((value) => () => [update({ status: value })]),
  small.map((owner) => () => [update({ customer_id: owner })]),
  fc.constant((id) => [
    { type: 'load-related-record', relation: 'customer' },
    update({ visits: '${{ record.visits + 1 }}' }, id),
  ]),
  fc.tuple(status, small).map(([value, order]) => (id, other = `${id}x1`) => [
    { type: 'load-related-record', relation: 'customer' },
    {
      type: 'load-related-record',
      on: id,
      relation: 'orders',
      filter: {
        aggregator: 'And',
        conditions: [
          { field: 'status', operator: 'Equal', value },
          { field: 'id', operator: 'Equal', value: order },
        ],
      },
    },
    update({ total: '${{ record.total * 2 }}' }, other),
  ]),
  fc.integer({ min: 0, max: 40 }).map((limit) => (_id, _other, skipTo) => [
    {
      type: 'condition',
      options: [{ answer: 'Skip', when: `record.total > ${limit}`, next: skipTo }, { answer: 'Stay' }],
    },
  ]),
);

const workflow = fc.array(block, { minLength: 2, maxLength: 6 }).map((blocks) => {
  const idOf = (position) => (position < blocks.length ? `b${position}` : 'end');
  const steps = blocks.flatMap((build, position) =>
    build(idOf(position), undefined, idOf(position + 2)).map((step, part) => ({
      ...step,
      id: idOf(position) + (part ? `x${part}` : ''),
    })),
  );

  return flow(steps, { collection: 'orders' });
});

test.for(['sqlite', 'postgres', 'mysql'])(
  "on %s, a preview changes no row, and its path and changes are the real run's",
  async (dialect, { skip }) => {
    const { available, create, query } = COMPANIES[dialect];
    skip(!available, `${dialect} is not installed`);
    const url = await create();
    const samples = fc.sample(workflow, { seed: 6, numRuns: 40 });
    const server = await startServer({
      workflows: Object.fromEntries(samples.map((each, index) => [`w${index}`, each])),
      settings: url && { database: url },
    });
    const inCompany = (text) => query(url ?? server.shop, text);
    const rows = () =>
      Promise.all(['customers', 'orders'].map((table) => inCompany(`select * from ${table} order by id`)));

    for (const index of samples.keys()) {
      await inCompany("update orders set total = 10 * id, status = 'paid', customer_id = 1 + id % 2");
      const recordId = (index % 3) + 1;
      const before = await rows();
      const preview = (
        await server.admin.post(`/api/workflows/${await server.idOf(`w${index}`)}/preview`, { recordId })
      ).body;
      expect(await rows()).toEqual(before);

      const run = await server.run(`w${index}`, recordId);
      const written = (await server.activity(`runId=${run.id}`))
        .flatMap(({ changes = [] }) => changes)
        .reverse();

      expect(preview.steps.map(({ stepName }) => stepName)).toEqual(pathOf(run));
      expect(preview.changes.map(({ stepName: _, ...change }) => change)).toEqual(written);
      expect(preview.stopsAt?.error).toBe(lastEntry(run).context.error);
    }
    expect((await server.admin.get('/api/runs?limit=200')).body.items).toHaveLength(samples.length);
  },
);
