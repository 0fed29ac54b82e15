import { describe, expect, test } from 'vitest';
import { copyChinook, hasChinook } from '../support/chinook.ts';
import { applyUpdate, EVERYTHING, edit, idsOf, onEachEngine, open } from './databases.ts';

describe.skipIf(!hasChinook)('Chinook, read from ../shared/data where it is present', () => {
  onEachEngine((engine) => {
    const name = (pascalCase: string): string =>
      engine === 'postgres' ? pascalCase.replace(/(?<=[a-z])[A-Z]/g, '_$&').toLowerCase() : pascalCase;

    test('finds a customer, follows relations and writes, with the same answers', async () => {
      const records = (await open(await copyChinook(engine), { receipts: true })).as(EVERYTHING);

      expect(records.collections()).toHaveLength(11);
      expect(idsOf(await records.list(name('Customer'), { search: 'LUÍS gonçalves' }))).toEqual(['1']);

      const invoices = await records.listRelated(name('Customer'), '1', name('Invoice'), {
        filters: { field: name('Total'), operator: 'GreaterThan', value: 5 },
        sort: { field: name('Total'), ascending: false },
        fields: [name('Total'), name('InvoiceDate'), name('Customer@@@City')],
        enableCount: true,
      });
      expect(invoices.totalCount).toBe(3);
      expect(invoices.records[0]).toEqual({
        id: '327',
        values: {
          [name('Total')]: '13.86',
          [name('InvoiceDate')]: '2024-12-07T00:00:00',
          [name('Customer')]: { [name('City')]: 'São José dos Campos' },
        },
      });
      expect(idsOf(await records.listRelated(name('Invoice'), '327', name('Customer'), {}))).toEqual(['1']);

      const total = name('Total');
      const update = { collection: name('Invoice'), id: '327', values: { [total]: 1 }, receipt: 'once' };
      expect(await applyUpdate(records, { ...update, expected: { [total]: '13.86' } })).toBe('written');
      expect((await records.get(name('Invoice'), '327'))?.values[total]).toBe('1.00');

      const { id } = await edit(records).create(name('Playlist'), { [name('Name')]: 'Sample' });
      await edit(records).associate(name('Playlist'), id, name('Track'), '7');
      expect(idsOf(await records.listRelated(name('Playlist'), id, name('Track'), {}))).toEqual(['7']);
      expect(await edit(records).dissociate(name('Playlist'), id, name('Track'), ['7', '8'])).toBe(1);
      expect(await edit(records).delete(name('Playlist'), [id, '9999'])).toBe(1);
    });
  });
});
