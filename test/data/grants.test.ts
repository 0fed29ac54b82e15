import { beforeAll, expect, test } from 'vitest';
import type { CompanyDatabase, ListQuery, Records } from '../../src/data/records.ts';
import type { Filter } from '../../src/definition/filter.ts';
import { applyUpdate, EVERYTHING, edit, idsOf, onEachEngine } from './databases.ts';
import { FRENCH_AGENT, openShop } from './shop.ts';

onEachEngine((engine) => {
  let database: CompanyDatabase;
  let agent: Records;

  beforeAll(async () => {
    ({ database } = await openShop(engine));
    agent = database.as(FRENCH_AGENT);
  });

  test.each<[string, ListQuery, string[]]>([
    ['customers', {}, ['1', '3']],
    ['orders', {}, ['1', '2', '4']],
    ['customers', { search: 'secret' }, []],
    ['orders', { search: 'bob', shouldSearchInRelation: true }, []],
    ['orders', { search: 'silva gift', shouldSearchInRelation: true }, ['2']],
    ['customers', { search: 'passport', shouldSearchInRelation: true }, []],
    ['orders', { filters: { field: 'payer:name', operator: 'StartsWith', value: 'Bob' } }, []],
    ['orders', { filters: { field: 'payer:name', operator: 'Missing' } }, ['2', '4']],
    ['orders', { filters: { field: 'payer:country', operator: 'NotEqual', value: 'US' } }, ['1', '2', '4']],
    ['customers', { filters: { field: 'orders_by_payer_id:total', operator: 'Equal', value: 30 } }, []],
    ['tags', { filters: { field: 'customers:country', operator: 'Equal', value: 'US' } }, []],
    ['tags', { filters: { field: 'customers:country', operator: 'Equal', value: 'FR' } }, ['1']],
    [
      'orders',
      { sort: { field: 'payer:name', ascending: false }, fields: ['payer@@@name'] },
      ['4', '2', '1'],
    ],
    ['customers', { fields: ['name', 'referrer@@@email'] }, ['1', '3']],
    ['customers', { within: { field: 'passports:code', operator: 'Present' } }, ['1']],
  ])('a scoped list of %s shows and counts only what is in scope (%#)', async (collection, query, ids) => {
    const page = await agent.list(collection, { ...query, enableCount: true });

    expect(idsOf(page)).toEqual(ids);
    expect(page.totalCount).toBe(ids.length);
    expect(JSON.stringify(page)).not.toContain('secret');
  });

  test('scopes hold for reads by key and through relations', async () => {
    expect(await agent.get('customers', '2')).toBeUndefined();
    expect(
      await agent.get('customers', '1', { within: { field: 'email', operator: 'Missing' } }),
    ).toBeUndefined();
    expect(await agent.readable('orders', ['01', '3', '4', '99', 'x'])).toEqual(new Set(['01', '4']));
    expect(await agent.readable('passports', ['1'])).toEqual(new Set());
    expect(idsOf(await agent.listRelated('orders', '2', 'payer', {}))).toEqual([]);
    expect(idsOf(await agent.listRelated('tags', '1', 'customers', {}))).toEqual(['1']);
    expect(idsOf(await agent.listRelated('customers', '1', 'orders_by_payer_id', {}))).toEqual(['1']);
  });

  test.each<[string, () => Promise<unknown>]>([
    ['forbidden', () => agent.get('passports', '1')],
    ['not_found', () => agent.list('clients', {})],
    ['not_found', () => agent.listRelated('customers', '2', 'tags', {})],
    ['invalid_input', () => agent.listRelated('customers', '1', 'nothing', {})],
    ['invalid_input', () => agent.list('customers', { fields: ['nothing'] })],
    ['not_found', () => edit(agent).update('customers', '2', { name: 'x' })],
    ['not_found', () => edit(agent).associate('tags', '2', 'customers', '2')],
    ['forbidden', () => edit(agent).update('customers', '1', { country: 'US' })],
    ['forbidden', () => edit(agent).update('orders', '1', { customer_id: 2 })],
    ['forbidden', () => edit(agent).create('customers', { name: 'Dan', country: 'US' })],
    ['forbidden', () => edit(agent).dissociate('customers', '1', 'orders_by_customer_id', ['1'])],
    [
      'forbidden',
      () =>
        applyUpdate(agent, {
          collection: 'customers',
          id: '1',
          values: { country: 'US' },
          expected: {},
        }),
    ],
    [
      'not_found',
      () =>
        applyUpdate(agent, {
          collection: 'customers',
          id: '2',
          values: { country: 'FR' },
          expected: {},
        }),
    ],
  ])('a refusal (%s, %#) changes nothing and names nothing that the user may not see', async (code, call) => {
    const everything = (): Promise<unknown> =>
      Promise.all(
        ['customers', 'orders', 'customer_tags'].map((name) => database.as(EVERYTHING).list(name, {})),
      );
    const before = await everything();

    await expect(call()).rejects.toMatchObject({
      code,
      message: expect.not.stringMatching(/secret|password|are: .*passports/),
    });
    expect(await everything()).toEqual(before);
  });

  test('records out of scope are neither deleted nor unlinked', async () => {
    expect(await edit(agent).delete('orders', ['3'])).toBe(0);
    expect(await edit(agent).dissociate('tags', '1', 'customers', ['2'])).toBe(0);
  });

  test('a hidden field does not exist, even for a role that may do everything', async () => {
    const admin = database.as(EVERYTHING);
    const calls = [
      admin.list('customers', { filters: { field: 'password_hash', operator: 'Present' } }),
      admin.list('orders', { sort: { field: 'customer:password_hash', ascending: true } }),
      admin.list('orders', { fields: ['customer@@@password_hash'] }),
      edit(admin).update('customers', '1', { password_hash: 'x' }),
    ];

    await Promise.all(calls.map((call) => expect(call).rejects.toThrow('has no field "password_hash"')));
    expect(idsOf(await admin.list('customers', { search: 'secret-1' }))).toEqual([]);
    expect(JSON.stringify([admin.collections(), await admin.get('customers', '1')])).not.toContain(
      'password',
    );
  });

  test('collections and relations that may not be read are not described', () => {
    expect(JSON.stringify(agent.collections())).not.toContain('passports');
    expect(() => agent.describe('passports')).toThrow('may not read');
  });

  test('a scope fails closed', async () => {
    const scoped = (scope: Filter): Records => database.as({ can: () => true, scope: () => scope });

    expect(
      idsOf(await scoped({ field: 'email', operator: 'Equal', value: null }).list('customers', {})),
    ).toEqual([]);
    expect(
      idsOf(
        await scoped({ field: 'email', operator: 'In', value: [null, 'ana@example.com'] }).list(
          'customers',
          {},
        ),
      ),
    ).toEqual(['1']);
    expect(
      idsOf(await scoped({ field: 'email', operator: 'NotIn', value: [null] }).list('customers', {})),
    ).toEqual([]);
    await expect(scoped({ field: 'gone', operator: 'Present' }).get('customers', '1')).rejects.toMatchObject({
      code: 'forbidden',
    });
  });

  test('a role that may write but not read gets back only what it wrote', async () => {
    const writer = database.as({ ...EVERYTHING, can: (_collection, permission) => permission === 'update' });

    expect(await edit(writer).update('orders', '1', { note: 'first' })).toEqual({
      id: '1',
      values: { note: 'first' },
    });
  });
});
