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
const NEW_ORDER = "insert into orders values (999, 25, 'open', 0)";

const tableOf = (count) => `
  create table orders (id integer primary key, total integer, status varchar(20), done integer);
  insert into orders values ${Array.from({ length: count }, (_, at) => `(${at + 1}, 10, 'open', 0)`)};`;

const eachOpen = (set) => ({
  all: {
    triggers: ALL_TRIGGERS,
    steps: [
      { id: 'open', ...OPEN },
      {
        id: 'each',
        type: 'for-each',
        in: 'open',
        workflow: 'one',
        mode: 'confirm',
        prompt: 'Do ${{ steps.open.records.map(each, string(each.total)).join(", ") }}?',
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

const SUMMED = {
  all: {
    triggers: ALL_TRIGGERS,
    steps: [
      { id: 'open', ...OPEN, aggregate: { owed: { sum: 'total' } } },
      { ...zero(1), mode: 'confirm', prompt: 'Write off ${{ steps.open.owed }}?' },
      ...[2, 3, 4].map(zero),
      END,
    ],
  },
};

onEachEngine((engine) => {
  /** Another program commits `meanwhile` during the second write, just after that has compared its basis. */
  async function confirm(workflows, count, meanwhile?) {
    const database = await createDatabase(engine, tableOf(count));
    const { lookAgain } = today;
    const transactions = new Set();
    const looks = vi.spyOn(today, 'lookAgain').mockImplementation(async (view, readings, records, lists) => {
      const found = await lookAgain(view, readings, records, lists);
      const isFirstInside = records?.committed() && !transactions.has(view.entry.stepIndex);
      if (isFirstInside && transactions.add(view.entry.stepIndex).size === 2 && meanwhile)
        await execute(database, meanwhile);

      return found;
    });
    onTestFinished(() => looks.mockRestore());

    const server = await startServer({ workflows, settings: { database, collections: {} } });
    const run = await server.answer(await server.run('all'), { confirm: true });
    const done = await selectFrom(database, 'select id from orders where done = 1');

    return [lastEntry(run).context.awaitingInputReason ?? run.runState, done.length];
  }

  const cases = [
    ['a short list that the writes leave alone', eachOpen({ done: 1 }), 4],
    ['a short list that they shorten', eachOpen({ done: 1, status: 'closed' }), 4],
    ['a long list that they leave alone', eachOpen({ done: 1 }), 120],
    ['a long list that they shorten', eachOpen({ done: 1, status: 'closed' }), 30],
    ['a sum that they lower', SUMMED, 4],
  ];

  // SQLite lets nobody else commit during a write.
  test.skipIf(engine === 'sqlite').each(cases)(
    'a row that joins %s, during one of them, is not taken for its doing',
    async (_, workflows, count) => {
      expect(await confirm(workflows, count, NEW_ORDER)).toEqual(['values-changed', 2]);
    },
  );

  test.each(cases)('%s asks nobody again', async (_, workflows, count) => {
    expect(await confirm(workflows, count)).toEqual(['finished', count]);
  });
});
