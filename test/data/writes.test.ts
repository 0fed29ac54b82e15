import { beforeAll, expect, test, vi } from 'vitest';
import type { BeforeWrite, GuardedUpdate, Records } from '../../src/data/records.ts';
import type { Values } from '../../src/definition/value.ts';
import { EVERYTHING, idsOf, onEachEngine, open, unaudited } from './databases.ts';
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
    const { id } = await records.create('orders', { total: 1 }, unaudited);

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
    const audit = vi.fn<BeforeWrite>(unaudited);
    const { id, values } = await records.create('customers', { name: "D'Arcy" }, audit);
    const updated = await records.update('customers', `0${id}`, { country: 'IE' }, audit);

    expect(updated).toEqual({ id, values: { ...values, country: 'IE' } });
    expect(await records.delete('customers', [id, id, 'none'], audit)).toBe(1);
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

  test('nothing is written when beforeWrite throws', async () => {
    const refuse: BeforeWrite = () => Promise.reject(new Error('the log is full'));

    await expect(records.create('tags', {}, refuse)).rejects.toThrow('could not complete');
    await expect(records.update('tags', '2', { label: 'x' }, refuse)).rejects.toThrow('could not complete');
    await expect(records.delete('tags', ['2'], refuse)).rejects.toThrow('could not complete');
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
    await expect(records.create(collection, values, unaudited)).rejects.toMatchObject({
      code: 'constraint_violation',
      message,
    });
  });

  test('a record that others refer to is not deleted', async () => {
    await expect(records.delete('customers', ['1'], unaudited)).rejects.toThrow(
      'other records refer to them',
    );
  });

  test('prepareUpdate gives values as they would be stored', () => {
    expect(records.prepareUpdate('orders', { total: 1.005, payer_id: '2', note: 7 })).toEqual({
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

    await records.associate(collection, id, relation, target, unaudited);
    await records.associate(collection, id, relation, target, unaudited);
    expect(await related()).toEqual([target]);

    expect(await records.dissociate(collection, id, relation, ['1'], unaudited)).toBe(0);
    expect(await records.dissociate(collection, id, relation, [target, '1'], unaudited)).toBe(1);
    expect(await related()).toEqual([]);
  });

  test('a changed value refuses the write and leaves no receipt', async () => {
    const update = await newOrder();

    expect(await records.updateIfUnchanged(update(2, { receipt: 'a', expected: { total: '9.00' } }))).toBe(
      'changed',
    );
    expect(await totalOf(update(2))).toBe('1.00');
    expect(await records.updateIfUnchanged(update(1, { receipt: 'a' }))).toBe('written');
  });

  test('a write with a receipt expects the exact value, and of simultaneous ones one wins', async () => {
    const update = await newOrder();
    const write = (total, expected) =>
      records.updateIfUnchanged(update(total, { receipt: `exact-${total}`, expected }));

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
      [2, 3, 4, 5, 6, 7].map((total) =>
        (total % 2 ? records : replica).updateIfUnchanged(update(total, { receipt: 'b', expected: {} })),
      ),
    );

    expect(outcomes.toSorted()).toEqual([...Array(5).fill('already-written'), 'written']);
    expect(await totalOf(update(0))).toBe(`${outcomes.indexOf('written') + 2}.00`);
  });

  test('a write that has happened is reported so after the permission is gone', async () => {
    const update = (await newOrder())(2, { receipt: 'c' });
    const nobody = (await open(url, { receipts: true })).as({ ...EVERYTHING, can: () => false });

    await expect(nobody.updateIfUnchanged(update)).rejects.toMatchObject({ code: 'forbidden' });
    expect(await records.updateIfUnchanged(update)).toBe('written');
    expect(await nobody.updateIfUnchanged(update)).toBe('already-written');
  });

  test('of simultaneous writes that expect one value, one wins, and a failing one harms no other', async () => {
    const [update, other] = [await newOrder(), await newOrder()];
    const outcomes = await Promise.all(
      [other(-1), update(2), update(3), update(4)].map((each) =>
        records.updateIfUnchanged(each).catch((error) => error.code),
      ),
    );

    expect(outcomes.toSorted()).toEqual(['changed', 'changed', 'constraint_violation', 'written']);
    expect(await totalOf(update(0))).toBe(`${outcomes.indexOf('written') + 1}.00`);
  });
});
