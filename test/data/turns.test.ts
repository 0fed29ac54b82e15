import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { Write } from '../../src/data/change-set.ts';
import { DatabaseFailure } from '../../src/db/driver.ts';
import { Turns } from '../../src/db/turns.ts';
import { gate } from '../support/loopback.ts';
import { EVERYTHING, onEachEngine, open } from './databases.ts';
import { openShop } from './shop.ts';

const QUERY_SECONDS = 2;
const NEW_TAG: Write = { kind: 'create', collection: 'tags', values: { label: 'sample' } };
const addOne = (id: string): Write => ({
  kind: 'update',
  collection: 'orders',
  id,
  values: {},
  increments: { total: 1 },
});

onEachEngine((engine) => {
  test('sets that rest on one query see each other, however long their line is', async () => {
    const records = (await openShop(engine, { querySeconds: QUERY_SECONDS })).database.as(EVERYTHING);
    const counts = [];

    async function before(inside) {
      counts.push(
        ...(await inside.aggregate({ collection: 'tags' }, { measures: [{ operation: 'count' }] })),
      );
      await sleep(QUERY_SECONDS * 100);
    }

    await Promise.all(
      Array.from({ length: 15 }, () => records.apply({ writes: [NEW_TAG], queries: ['tags'] }, { before })),
    );

    expect(counts).toEqual(Array.from({ length: 15 }, (_, index) => 2 + index));
  });

  test.skipIf(engine === 'sqlite')(
    'a line that stands before a lock gives up together, and writes nothing',
    async () => {
      const { url, database } = await openShop(engine, { querySeconds: QUERY_SECONDS });
      const records = database.as(EVERYTHING);
      const [locked, released] = [gate(), gate()];
      const holding = (await open(url)).as(EVERYTHING).transaction(async (inside) => {
        await inside.get('orders', '1');
        locked.open();
        await released.opened;
      });
      await locked.opened;

      const tried = new Set();
      const ahead = records.apply({ writes: [addOne('2')], queries: ['orders'] }, { async before() {} });
      const outcomes = await Promise.allSettled(
        Array.from({ length: 60 }, (_, index) =>
          records.apply(
            { writes: [addOne('1')], queries: ['orders'] },
            { before: async () => void tried.add(index) },
          ),
        ),
      );
      released.open();
      await holding;

      expect(new Set(outcomes.map(({ reason }) => reason?.code))).toEqual(new Set(['timeout']));
      expect(await ahead).toMatchObject({ kind: 'written' });
      expect(tried.size).toBeLessThan(60);
      expect(await records.apply({ writes: [addOne('1')], queries: ['orders'] })).toMatchObject({
        changes: [{ before: { total: '10.00' }, after: { total: '11.00' } }],
      });
    },
  );
});

test('of a wait in line, only the time of those who got through is excused', async () => {
  const clock = vi.spyOn(performance, 'now').mockReturnValue(0);
  onTestFinished(() => clock.mockRestore());
  const turns = new Turns();
  const excused = [];

  const lasting = (ms: number, failure?: Error) =>
    turns.take(['orders'], async (movingMs) => {
      excused.push(movingMs);
      clock.mockReturnValue(performance.now() + ms);
      if (failure) throw failure;
    });

  await Promise.allSettled([
    lasting(10),
    lasting(500, new DatabaseFailure('unreachable')),
    lasting(20, new Error('Refused')),
    lasting(100, new DatabaseFailure('locked')),
    lasting(0),
  ]);

  expect(excused).toEqual([0, 10, 10, 30, 30]);
});
