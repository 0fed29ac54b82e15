import Sqlite from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { copyChinook, hasChinook } from '../support/chinook.ts';
import { queryMariadb } from '../support/mariadb.ts';
import { queryPostgres } from '../support/postgres.ts';
import { applyUpdate, EVERYTHING, edit, idsOf, onEachEngine, open } from './databases.ts';

function select(url: string, text: string) {
  if (url.startsWith('sqlite:')) return new Sqlite(url.slice('sqlite:'.length)).prepare(text).all();

  return (url.startsWith('postgres') ? queryPostgres : queryMariadb)(url, text);
}

describe.skipIf(!hasChinook)('Chinook, read from ../shared/data where it is present', () => {
  onEachEngine((engine) => {
    const name = (pascalCase: string): string =>
      engine === 'postgres' ? pascalCase.replace(/(?<=[a-z])[A-Z]/g, '_$&').toLowerCase() : pascalCase;

    test('revenue by month, by country and by a related field equals hand-written SQL', async () => {
      const url = await copyChinook(engine);
      const records = (await open(url)).as(EVERYTHING);
      const month = {
        sqlite: "strftime('%Y-%m-01', InvoiceDate)",
        postgres: "to_char(InvoiceDate, 'YYYY-MM-01')",
        mysql: "date_format(InvoiceDate, '%Y-%m-01')",
      }[engine];

      for (const [key, expression, count] of [
        [{ field: 'InvoiceDate', period: 'month' }, month, 60],
        [{ field: 'BillingCountry' }, 'BillingCountry', 24],
        [{ field: 'Customer:SupportRep:LastName' }, 'e.LastName', 3],
      ]) {
        const byHand = await select(
          url,
          `select ${expression} as label, sum(Total) as revenue from Invoice join Customer c using (CustomerId)
           join Employee e on e.EmployeeId = c.SupportRepId group by 1`.replace(/\b[A-Z][a-z]\w*/g, name),
        );
        const groups = await records.groups(name('Invoice'), {
          groupBy: [{ ...key, field: name(key.field) }],
          measures: [{ operation: 'sum', field: name('Total') }],
          timeZone: 'UTC',
          limit: 100,
        });

        expect(groups).toHaveLength(count);
        expect(Object.fromEntries(groups.map(({ group, values }) => [group[0], values[0]]))).toEqual(
          Object.fromEntries(byHand.map(({ label, revenue }) => [label, Number(revenue).toFixed(2)])),
        );
      }
    });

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
