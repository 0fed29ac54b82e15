import { beforeAll, expect, test, vi } from 'vitest';
import type { Hooks, Records } from '../../src/data/records.ts';
import type { Values } from '../../src/definition/value.ts';
import { applyUpdate, EVERYTHING, edit, type GuardedUpdate, idsOf, onEachEngine, open } from './databases.ts';
import { openShop } from './shop.ts';

onEachEngine((engine) => {
  let url: string;
  let records: Records;

  beforeAll(async () => {
    const shop = await openShop(engine);
    url = shop.url;
    records = shop.database.as(EVERYTHING);
  });

  async function newOrder(): Promise<(total: number, more?: Partial<GuardedUpdate>) => GuardedUpdate> {
    const { id } = await edit(records).create('orders', { total: 1 });

    return (total, more) => ({
      collection: 'orders',
      id,
      values: { total },
      expected: { total: '1.00' },
      ...more,
    });
  }

  const totalOf = async ({ id }: GuardedUpdate): Promise<unknown> =>
    (await records.get('orders', id))?.values.total;

  test('create, update and delete report before and after values, without hidden fields', async () => {
    const audit = vi.fn(async () => undefined);
    const { id, values } = await edit(records, audit).create('customers', { name: "D'Arcy" });
    const updated = await edit(records, audit).update('customers', `0${id}`, { country: 'IE' });

    expect(updated).toEqual({ id, values: { ...values, country: 'IE' } });
    expect(await edit(records, audit).delete('customers', [id, id, 'none'])).toBe(1);
    expect(audit.mock.calls.flat(2)).toEqual([
      { collection: 'customers', after: { name: "D'Arcy" } },
      { collection: 'customers', recordId: id, before: { country: null }, after: { country: 'IE' } },
      {
        collection: 'customers',
        recordId: id,
        before: { id: Number(id), name: "D'Arcy", email: null, country: 'IE', referrer_id: null },
      },
    ]);
  });

  test('nothing is written when the announcement throws', async () => {
    const refuse: Hooks['announce'] = () => Promise.reject(new Error('the log is full'));

    await expect(edit(records, refuse).create('tags', {})).rejects.toThrow('the log is full');
    await expect(edit(records, refuse).update('tags', '2', { label: 'x' })).rejects.toThrow(
      'the log is full',
    );
    await expect(edit(records, refuse).delete('tags', ['2'])).rejects.toThrow('the log is full');
    expect((await records.list('tags', {})).records.map(({ values }) => values.label)).toEqual([
      'vip',
      'new',
    ]);
  });

  test.each<[string, Values, string]>([
    [
      'customers',
      { name: 'x', email: 'ana@example.com' },
      'Another record of "customers" already has this value for "email".',
    ],
    [
      'customers',
      { id: 1, name: 'x', email: 'new@example.com' },
      'Another record of "customers" already has this value for "id".',
    ],
    ['customers', { email: 'x' }, 'A value is required for "name".'],
    [
      'orders',
      { customer_id: 1, payer_id: 99 },
      'The value for "payer_id" refers to a record that does not exist.',
    ],
    ['orders', { note: 'x', total: -1 }, 'The database does not allow this value for "total".'],
  ])('a violation in %s names its field (%#)', async (collection, values, message) => {
    await expect(edit(records).create(collection, values)).rejects.toMatchObject({
      code: 'constraint_violation',
      message,
    });
  });

  test('a record that others refer to is not deleted', async () => {
    await expect(edit(records).delete('customers', ['1'])).rejects.toThrow('other records refer to them');
  });

  test('prepareUpdate gives values as they would be stored', () => {
    expect(
      records.prepareUpdate('orders', {
        ...records.rounded('orders', { total: 1.005 }),
        payer_id: '2',
        note: 7,
      }),
    ).toEqual({
      total: '1.01',
      payer_id: 2,
      note: '7',
    });
    expect(() => records.prepareUpdate('orders', { id: 9 })).toThrow('cannot be changed');
    expect(() => records.prepareUpdate('orders', { total: 123_456_789 })).toThrow('at most 8 digits');
    expect(() => records.prepareUpdate('orders', { payer_id: 1.5 })).toThrow('a whole number');
    expect(() => records.prepareUpdate('orders', {})).toThrow('at least one field');
  });

  test.each([
    ['customers', '3', 'tags', '2'],
    ['customers', '3', 'orders_by_payer_id', '4'],
    ['orders', '4', 'payer', '2'],
  ])('links and unlinks %s %s through %s', async (collection, id, relation, target) => {
    const related = async (): Promise<string[]> =>
      idsOf(await records.listRelated(collection, id, relation, {}));

    await edit(records).associate(collection, id, relation, target);
    await edit(records).associate(collection, id, relation, target);
    expect(await related()).toEqual([target]);

    expect(await edit(records).dissociate(collection, id, relation, ['1'])).toBe(0);
    expect(await edit(records).dissociate(collection, id, relation, [target, '1'])).toBe(1);
    expect(await related()).toEqual([]);
  });

  test('a changed value refuses the write and leaves no receipt', async () => {
    const update = await newOrder();

    expect(await applyUpdate(records, update(2, { receipt: 'a', expected: { total: '9.00' } }))).toBe(
      'changed',
    );
    expect(await totalOf(update(2))).toBe('1.00');
    expect(await applyUpdate(records, update(1, { receipt: 'a' }))).toBe('written');
  });

  test('a write with a receipt expects the exact value, and of simultaneous ones one wins', async () => {
    const update = await newOrder();
    const write = (total, expected) =>
      applyUpdate(records, update(total, { receipt: `exact-${total}`, expected }));

    expect(await write(2, { total: null })).toBe('changed');
    const outcomes = await Promise.all([3, 4, 5].map((total) => write(total, { total: '1.00' })));

    expect(outcomes.toSorted()).toEqual(['changed', 'changed', 'written']);
    expect(await totalOf(update(0))).toBe(`${outcomes.indexOf('written') + 3}.00`);
    await expect(write(-1, {})).rejects.toMatchObject({ code: 'constraint_violation' });
  });

  test('one receipt is one write, across two servers', async () => {
    const update = await newOrder();
    const replica = (await open(url, { receipts: true })).as(EVERYTHING);
    const outcomes = await Promise.all(
      [2, 3, 4, 2, 3, 4].map((total, index) =>
        applyUpdate(index % 2 ? records : replica, update(total, { receipt: 'b', expected: {} })).catch(
          (error) => error.code,
        ),
      ),
    );

    expect(outcomes.toSorted()).toEqual(['already-written', ...Array(4).fill('conflict'), 'written']);
    expect(await totalOf(update(0))).toBe(`${(outcomes.indexOf('written') % 3) + 2}.00`);
  });

  test('a write that has happened is reported so after the permission is gone', async () => {
    const update = (await newOrder())(2, { receipt: 'c' });
    const nobody = (await open(url, { receipts: true })).as({ ...EVERYTHING, can: () => false });

    await expect(applyUpdate(nobody, update)).rejects.toMatchObject({ code: 'forbidden' });
    expect(await applyUpdate(records, update)).toBe('written');
    expect(await applyUpdate(nobody, update)).toBe('already-written');
  });

  test('of simultaneous writes that expect one value, one wins, and a failing one harms no other', async () => {
    const [update, other] = [await newOrder(), await newOrder()];
    const outcomes = await Promise.all(
      [other(-1), update(2), update(3), update(4)].map((each) =>
        applyUpdate(records, each).catch((error) => error.code),
      ),
    );

    expect(outcomes.toSorted()).toEqual(['changed', 'changed', 'constraint_violation', 'written']);
    expect(await totalOf(update(0))).toBe(`${outcomes.indexOf('written') + 1}.00`);
  });
});
