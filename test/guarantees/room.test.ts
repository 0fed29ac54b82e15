import { expect, test } from 'vitest';
import { createDatabase, onEachEngine } from '../data/databases.ts';
import { startServer } from '../support/server.ts';
import { flow, SHOP_SETTINGS } from '../support/shop.ts';

const TAKEN = { id: 'taken', type: 'query', collection: 'seats', aggregate: { sum: { sum: 'size' } } };
const BOOK = { id: 'book', type: 'change', writes: [{ create: 'seats', set: { size: 1 } }] };

onEachEngine((engine) => {
  test.each([
    ['require', { require: 'steps.taken.sum < 1' }],
    ['prompt', { prompt: '${{ steps.taken.sum }} taken' }],
  ])('of runs that share no record, only one uses the room that its %s found', async (_, guard) => {
    const database = await createDatabase(engine, 'create table seats (id $serial, size integer)');
    const workflows = { book: flow([TAKEN, { ...BOOK, ...guard }], { collection: undefined }) };
    const server = await startServer({
      settings: { database, collections: {}, roles: { admin: SHOP_SETTINGS.roles.admin } },
      workflows,
    });
    const runs = await Promise.all(Array.from({ length: 16 }, () => server.run('book', undefined)));

    const answered = await Promise.all(runs.map((run) => server.answer(run, { confirm: true })));
    expect(answered.filter(({ runState }) => runState === 'finished')).toHaveLength(1);
  });
});
