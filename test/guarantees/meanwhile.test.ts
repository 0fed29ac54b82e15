import { expect, onTestFinished, test, vi } from 'vitest';
import * as today from '../../src/runtime/basis/today.ts';
import { createDatabase, execute, onEachEngine, selectFrom } from '../data/databases.ts';
import { lastEntry, startServer } from '../support/server.ts';
import { ALL_TRIGGERS } from '../support/shop.ts';

const END = { id: 'end', type: 'end' };
const OPEN = {
  type: 'query',
  collection: 'orders',
  filter: { field: 'status', operator: 'Equal', value: 'open' },
};
const NEW_ORDER = "insert into orders (id, total, status, done) values (999, 25, 'open', 0)";

const tableOf = (count, column = 'note text') => `
  create table customers (id integer primary key, tier varchar(9));
  insert into customers values (1, 'gold'), (2, 'plain');
  create table orders (id integer primary key, total integer, status varchar(20), done integer, customer_id integer,
    ${column}, foreign key (customer_id) references customers (id));
  insert into orders (id, total, status, done, customer_id)
    values ${Array.from({ length: count }, (_, at) => `(${at + 1}, 10, 'open', 0, 1)`)};`;

const eachOpen = (set, filter = OPEN.filter, shown = 'orders') => ({
  all: {
    triggers: ALL_TRIGGERS,
    steps: [
      { id: 'open', ...OPEN, filter },
      { id: 'shown', ...OPEN, filter, collection: shown },
      {
        id: 'each',
        type: 'for-each',
        in: 'open',
        workflow: 'one',
        mode: 'confirm',
        prompt: 'Do ${{ steps.shown.records.map(each, string(each.total)).join(", ") }}?',
      },
      END,
    ],
  },
  one: { collection: 'orders', steps: [{ id: 'do', type: 'update-data', mode: 'auto', set }, END] },
});

const zero = (id) => ({
  id: `zero${id}`,
  type: 'change',
  mode: 'auto',
  writes: [{ update: 'orders', id: String(id), set: { total: 0, done: 1 } }],
});

const summed = (second = zero(2), collection = 'orders') => ({
  all: {
    collection: 'customers',
    triggers: ALL_TRIGGERS,
    steps: [
      { id: 'open', ...OPEN, collection, aggregate: { owed: { sum: 'total' } } },
      { ...zero(1), mode: 'confirm', prompt: 'Write off ${{ steps.open.owed }}?' },
      second,
      zero(3),
      zero(4),
      END,
    ],
  },
});

const BY_ACTION = { id: 'act', type: 'trigger-action', mode: 'auto', action: 'zero' };
const ACTIONS = `export default [{ name: 'zero', collection: 'customers', run: ({ data }) => data.transaction(async (data) => {
  await data.update('orders', 2, { total: 5 });
  await data.update('orders', 2, { total: 0, done: 1 });
}) }];`;

onEachEngine((engine) => {
  /** Another program commits `meanwhile` during the second effect, just after that has read its basis. */
  async function confirm(workflows, schema, { meanwhile, collections = {} } = {}) {
    const database = await createDatabase(engine, schema);
    const { lookAgain } = today;
    const effects = new Set();
    const looks = vi.spyOn(today, 'lookAgain').mockImplementation(async (view, readings, records, lists) => {
      const found = await lookAgain(view, readings, records, lists);
      const isFirstInside = records?.committed() && !effects.has(view.entry.stepIndex);
      if (isFirstInside && effects.add(view.entry.stepIndex).size === 2 && meanwhile)
        await execute(database, meanwhile);

      return found;
    });
    onTestFinished(() => looks.mockRestore());

    const files = { 'actions.mjs': ACTIONS };
    const server = await startServer({ workflows, files, settings: { database, collections } });
    const run = await server.answer(await server.run('all', workflows.all.collection && 1), {
      confirm: true,
    });
    const done = await selectFrom(database, 'select id from orders where done = 1');

    return [lastEntry(run).context.awaitingInputReason ?? run.runState, done.length];
  }

  const cases = [
    ['a short list that the writes leave alone', eachOpen({ done: 1 }), 4],
    ['a short list that they shorten', eachOpen({ done: 1, status: 'closed' }), 4],
    ['a long list that they leave alone', eachOpen({ done: 1 }), 120],
    ['a long list that they shorten', eachOpen({ done: 1, status: 'closed' }), 30],
    ['a sum that they lower', summed(), 4],
    ["a sum that an action's transaction lowers", summed(BY_ACTION), 4],
  ];

  // SQLite lets nobody else commit during a write.
  test.skipIf(engine === 'sqlite').each(cases)(
    'a row that joins %s, during one of them, is not taken for its doing',
    async (_, workflows, count) => {
      expect(await confirm(workflows, tableOf(count), { meanwhile: NEW_ORDER })).toEqual([
        'values-changed',
        2,
      ]);
    },
  );

  test.each([
    ...cases,
    [
      'a list that they shorten through a relation',
      eachOpen({ done: 1, customer_id: 2 }, { field: 'customer:tier', operator: 'Equal', value: 'gold' }),
      30,
    ],
  ])('%s asks nobody again', async (_, workflows, count) => {
    expect(await confirm(workflows, tableOf(count))).toEqual(['finished', count]);
  });

  const collections = { copies: { key: ['id'] } };

  test('nor do the rows of a view that they change', async () => {
    const workflows = eachOpen({ done: 1, total: 0 }, OPEN.filter, 'copies');
    const schema = `${tableOf(30)} create view copies as select id, total, status from orders;`;

    expect(await confirm(workflows, schema, { collections })).toEqual(['finished', 30]);
  });

  test.runIf(engine === 'mysql')('nor does a list that goes by the time of the last update', async () => {
    const workflows = eachOpen(
      { done: 1 },
      { field: 'touched', operator: 'LessThan', value: '2021-01-01T00:00:00Z' },
    );
    const schema = tableOf(30, "touched datetime default '2020-01-01 00:00:00' on update current_timestamp");

    expect(await confirm(workflows, schema)).toEqual(['finished', 30]);
  });

  test.runIf(engine === 'postgres')('nor does a sum of a table that their trigger locks', async () => {
    const schema = `${tableOf(4)} create materialized view copies as select id, total, status from orders;
      create function refresh() returns trigger language plpgsql as 'begin refresh materialized view copies; return null; end';
      create trigger refresh after update on orders execute function refresh();`;

    expect(await confirm(summed(zero(2), 'copies'), schema, { collections })).toEqual(['finished', 4]);
  });
});
