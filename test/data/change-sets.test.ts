import { beforeEach, expect, test } from 'vitest';
import type { Write, Written } from '../../src/data/change-set.ts';
import type { CompanyDatabase, Records } from '../../src/data/records.ts';
import { hasPostgres } from '../support/postgres.ts';
import { createDatabase, EVERYTHING, edit, execute, idsOf, onEachEngine, open } from './databases.ts';
import { FRENCH_AGENT, openShop } from './shop.ts';

const add = (id: string, total: number | string): Write => ({
  kind: 'update',
  collection: 'orders',
  id,
  values: {},
  increments: { total },
});

const ONBOARD: Write[] = [
  { kind: 'create', collection: 'customers', values: { name: 'Dan' }, as: 'dan' },
  {
    kind: 'update',
    collection: 'orders',
    id: '01',
    values: {},
    links: {
      payer_id: [{ created: 'dan', field: 'id' }],
      note: ['for ', { created: 'dan', field: 'name' }],
    },
  },
  add('1', 0.1),
  add('1', '0.2'),
  { kind: 'delete', collection: 'orders', id: '4' },
];

onEachEngine((engine) => {
  let url: string;
  let database: CompanyDatabase;
  let records: Records;
  const totalOf = async (id: string, reader = records) => (await reader.get('orders', id))?.values.total;

  beforeEach(async () => {
    ({ url, database } = await openShop(engine));
    records = database.as(EVERYTHING);

    return () => database.close().then(() => Object.assign(database, { close: async () => undefined }));
  });

  test('what is foreseen is written, once, and a replay knows the new keys', async () => {
    const { writes, changes } = await records.foresee(ONBOARD);
    const before = { payer_id: 1, note: 'first', total: '10.00' };
    const deleted = {
      collection: 'orders',
      recordId: '4',
      before: (await records.get('orders', '4'))?.values,
    };

    expect(changes).toEqual([
      { collection: 'customers', after: { name: 'Dan' } },
      {
        collection: 'orders',
        recordId: '1',
        before,
        after: { payer_id: "(the new dan's id)", note: "for (the new dan's name)", total: '10.30' },
      },
      deleted,
    ]);
    expect(writes.map((write) => 'expected' in write && write.expected)).toEqual([
      false,
      { payer_id: 1, note: 'first' },
      {},
      {},
      deleted.before,
    ]);

    const first = (await records.apply({ writes, receipt: 'r' })) as Written;
    expect(first.changes).toEqual([
      { collection: 'customers', recordId: '4', after: (await records.get('customers', '4'))?.values },
      {
        collection: 'orders',
        recordId: '1',
        before,
        after: { payer_id: 4, note: 'for Dan', total: '10.30' },
      },
      deleted,
    ]);
    expect(await records.apply({ writes, receipt: 'r' })).toEqual({
      kind: 'written',
      isReplay: true,
      created: first.created,
      changes: first.changes.map(({ collection, recordId }) => ({ collection, recordId })),
    });
    expect(await totalOf('1')).toBe('10.30');
  });

  test('one stale, missing, refused or out-of-scope row leaves all the others unwritten', async () => {
    const after = (write: Write, writer = records) => writer.apply({ writes: [add('1', 1), write] });
    const move = { kind: 'update', collection: 'orders', id: '2', values: { customer_id: 2 } } as const;

    expect(await after({ ...move, expected: { note: 'other' } })).toEqual({ kind: 'stale' });
    await expect(after(add('99', 1))).rejects.toThrow('no record "99"');
    await expect(after(add('2', -21))).rejects.toThrow(
      /Write 2 of 2, to the record "2" of "orders".*"total"/,
    );
    await expect(after(add('3', 1), database.as(FRENCH_AGENT))).rejects.toThrow('no record "3"');
    await expect(after(move, database.as(FRENCH_AGENT))).rejects.toThrow('record "2" outside your role');
    await expect(records.apply({ writes: Array(10_001).fill(add('1', 1)) })).rejects.toThrow(
      'at most 10,000',
    );
    expect(await totalOf('1')).toBe('10.00');
  });

  test('increments and locked reads lose nothing, in whichever order they take their rows', async () => {
    await execute(url, 'update orders set total = null where id = 2');
    const readAndWrite = (index: number) =>
      records.transaction(async (inside) => {
        const filters = { field: 'id', operator: 'Equal', value: 3 } as const;
        const total =
          index % 2
            ? await totalOf('3', inside)
            : (await inside.list('orders', { filters })).records[0]?.values.total;
        await edit(inside).update('orders', '3', { total: Number(total) + 1 });
      });

    await Promise.all(
      Array.from({ length: 20 }, (_, index) => {
        const [one, other] = index % 2 ? ['1', '2'] : ['2', '1'];
        const before = async (inside: Records) => void (await inside.get('orders', one));

        return [
          records.apply({ writes: [add(one, 0.1), add(other, 0.1)] }, index < 4 ? { before } : {}),
          readAndWrite(index),
        ];
      }).flat(),
    );

    expect([await totalOf('1'), await totalOf('2'), await totalOf('3')]).toEqual(['12.00', '2.00', '50.00']);
  });

  test("a hook sees the transaction's rows, and what it throws undoes the set and its receipt", async () => {
    const veto = new Error('no');
    const seen: unknown[] = [];
    const look = async (inside: Records) => void seen.push(await totalOf('1', inside));
    const set = { writes: [add('1', 5)], receipt: 'h' };

    await expect(
      records.apply(set, { before: look, after: (inside) => look(inside).then(() => Promise.reject(veto)) }),
    ).rejects.toBe(veto);
    expect(seen).toEqual(['10.00', '15.00']);
    expect(await records.apply(set)).toMatchObject({
      isReplay: false,
      changes: [{ after: { total: '15.00' } }],
    });
  });

  test.skipIf(engine === 'sqlite')("a hook's lists see what was committed after its first read", async () => {
    const counts: unknown[] = [];
    const count = (inside: Records) =>
      inside.aggregate({ collection: 'tags' }, { measures: [{ operation: 'count' }] });

    await records.apply(
      { writes: [add('1', 1)] },
      {
        async before(inside) {
          counts.push(await count(inside));
          await execute(url, "insert into tags (label) values ('late')");
          counts.push(await count(inside));
        },
      },
    );

    expect(counts).toEqual([[2], [3]]);
  });

  test('a rehearsal sees its writes, outlives a refusal, and leaves nothing', async () => {
    let leaked = records;
    const seen = await records.rehearse(async (inside) => {
      leaked = inside;
      await inside.apply({ writes: ONBOARD });
      await expect(inside.apply({ writes: [add('2', 1), add('1', -99)] })).rejects.toThrow('"total"');

      return [await totalOf('1', inside), await totalOf('2', inside), idsOf(await inside.list('orders', {}))];
    });

    expect(seen).toEqual(['10.30', '20.00', ['1', '2', '3']]);
    expect(await totalOf('1')).toBe('10.00');
    await expect(leaked.apply({ writes: [add('1', 1)] })).rejects.toThrow('has ended');
  });

  test('get reads the fields asked for, and aggregates are exact and scoped', async () => {
    await execute(
      url,
      'update orders set total = 0.1 where id = 1; update orders set total = 0.2 where id = 2',
    );
    const measures = (['count', 'sum', 'avg', 'min', 'max'] as const).map((operation) => ({
      operation,
      field: 'total',
    }));
    const ordersOf = (id: string) => ({ collection: 'customers', id, relation: 'orders_by_customer_id' });
    const agent = database.as(FRENCH_AGENT);
    const filters = { field: 'total', operator: 'GreaterThan', value: 99 } as const;

    expect(await records.get('orders', '1', { fields: ['note'] })).toEqual({
      id: '1',
      values: { id: 1, note: 'first' },
    });
    expect(await agent.aggregate(ordersOf('1'), { measures })).toEqual([2, '0.30', '0.15', '0.10', '0.20']);
    expect(
      await agent.aggregate({ collection: 'orders' }, { measures: [{ operation: 'sum', field: 'id' }] }),
    ).toEqual([7]);
    expect(await agent.aggregate(ordersOf('1'), { measures, filters })).toEqual([0, 0, null, null, null]);
    await expect(agent.aggregate(ordersOf('2'), { measures })).rejects.toMatchObject({ code: 'not_found' });
    await expect(
      agent.aggregate(
        { collection: 'customers' },
        { measures: [{ operation: 'max', field: 'password_hash' }] },
      ),
    ).rejects.toThrow('has no field');
  });

  test('a thousand rows are created, replayed and updated', async () => {
    const creations = Array.from(
      { length: 1000 },
      (): Write => ({ kind: 'create', collection: 'orders', values: {} }),
    );
    const idsIn = (applied: unknown) => (applied as Written).changes.map(({ recordId }) => String(recordId));
    const ids = idsIn(await records.apply({ writes: creations, receipt: 'many' }));

    expect(idsIn(await records.apply({ writes: creations, receipt: 'many' }))).toEqual(ids);
    await records.apply({ writes: ids.map((id) => add(id, '0.01')) });
    expect(
      await records.aggregate({ collection: 'orders' }, { measures: [{ operation: 'sum', field: 'total' }] }),
    ).toEqual(['110.00']);
  });
});

test.skipIf(!hasPostgres)(
  'on PostgreSQL, a rehearsal meets deferred constraints, and leaves them deferred',
  async () => {
    const script =
      'create table t (id integer primary key, other_id integer references t deferrable initially deferred)';
    const records = (await open(await createDatabase('postgres', script))).as(EVERYTHING);
    const create = (id: number, other_id: number): Write => ({
      kind: 'create',
      collection: 't',
      values: { id, other_id },
    });

    await records.rehearse(async (inside) => {
      await inside.apply({ writes: [create(1, 2), create(2, 1)] });
      await expect(inside.apply({ writes: [create(3, 1), create(4, 9)] })).rejects.toThrow(
        /Write 2 of 2.*"other_id"/,
      );
      await inside.apply({ writes: [create(5, 6), create(6, 5)] });
    });
  },
);
