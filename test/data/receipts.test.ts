import pg from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { Write } from '../../src/data/change-set.ts';
import { hasPostgres } from '../support/postgres.ts';
import { createDatabase, EVERYTHING, execute, onEachEngine, open } from './databases.ts';
import { openShop } from './shop.ts';

onEachEngine((engine) => {
  test('a receipts table without a digest is honoured, and still tells other writes apart', async () => {
    const old = await createDatabase(
      engine,
      `create table orders (id $serial, total decimal(10,2)); insert into orders (total) values (1);
       create table countersign_receipts (id varchar(255) primary key); insert into countersign_receipts values ('old')`,
    );
    const unaltered = (await open(old)).as(EVERYTHING);
    const set = (receipt: string, total: number, writer = unaltered) =>
      writer.apply({
        receipt,
        writes: [{ kind: 'update', collection: 'orders', id: '1', values: { total } }],
      });

    expect(await set('old', 2)).toMatchObject({ isReplay: true });
    expect(await set('new', 3)).toMatchObject({ isReplay: false });

    for (const writer of [unaltered, (await open(old, { receipts: true })).as(EVERYTHING)]) {
      expect(await set('new', 3, writer)).toMatchObject({ isReplay: true });
      await expect(set('new', 4, writer)).rejects.toMatchObject({ code: 'conflict' });
    }
  });

  test('a receipt that an earlier release left is known by its digest', async () => {
    const { url, database } = await openShop(engine);
    const records = database.as(EVERYTHING);
    const values = JSON.parse('{"note":"é","10":1,"9":[{"b":null,"a":{"expected":1}}],"__proto__":2}');
    const writes: Write[] = [
      {
        kind: 'update',
        collection: 'orders',
        id: '1',
        values,
        links: {},
        increments: { total: 1 },
        expected: { note: 'x' },
      },
      { kind: 'create', collection: 'customers', values: { name: 'Dan' }, as: undefined },
    ];
    await execute(url, "insert into countersign_receipts (id, digest) values ('r1', '309d07c257a3')");

    expect(await records.apply({ receipt: 'r1', writes })).toMatchObject({ isReplay: true });
    await expect(records.apply({ receipt: 'r1', writes: writes.toReversed() })).rejects.toMatchObject({
      code: 'conflict',
    });
  });
});

test.skipIf(!hasPostgres)('on PostgreSQL, a guarded update with a receipt is one statement', async () => {
  const records = (await openShop('postgres')).database.as(EVERYTHING);
  const query = vi.spyOn(pg.Client.prototype, 'query');
  onTestFinished(() => query.mockRestore());
  const update = (receipt: string, total: string) =>
    records.apply({
      receipt,
      writes: [{ kind: 'update', collection: 'orders', id: '1', values: { total: 11 }, expected: { total } }],
    });

  expect(await update('changes', '10.00')).toMatchObject({
    changes: [{ recordId: '1', before: { total: '10.00' }, after: { total: '11.00' } }],
  });
  expect(await update('changes nothing', '11.00')).toMatchObject({ kind: 'written', isReplay: false });
  expect(query).toHaveBeenCalledTimes(2);
});
