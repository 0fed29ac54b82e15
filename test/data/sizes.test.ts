import { expect, test } from 'vitest';
import { inReadableBatches } from '../../src/data/batches.ts';
import type { Write, Written } from '../../src/data/change-set.ts';
import { createDatabase, EVERYTHING, edit, onEachEngine, open } from './databases.ts';

const MIB = 1024 * 1024;
const TOO_LARGE = { code: 'too_large' };

function numbers(count: number): string {
  const digits = `(${[0, 1, 2, 3, 4, 5, 6, 7, 8, 9].map((digit) => `select ${digit} as d`).join(' union all ')})`;

  return `(select * from (select 1 + a.d + 10 * b.d + 100 * c.d + 1000 * e.d as n
    from ${digits} a, ${digits} b, ${digits} c, ${digits} e) all_numbers where n <= ${count}) numbers`;
}

const PARENTS = 'create table folders (id integer primary key); insert into folders values (1)';
const IN_FOLDER = 'folder_id integer, foreign key (folder_id) references folders (id) on delete cascade';

onEachEngine((engine) => {
  test('large values are refused before they are read, and an update does not read them', async () => {
    const text = engine === 'sqlite' ? `hex(zeroblob(${MIB / 2}))` : `repeat('0', ${MIB})`;
    const url = await createDatabase(
      engine,
      `${PARENTS}; create table files (id integer primary key, state integer, body ${engine === 'mysql' ? 'longtext' : 'text'}, ${IN_FOLDER});
       insert into files select n, 0, ${text}, 1 from ${numbers(66)}`,
    );
    const writer = (await open(url)).writingAs(EVERYTHING);
    const ids = Array.from({ length: 66 }, (_, index) => String(index + 1));
    const pagination = { size: 100, number: 1 };

    await expect(writer.list('files', { pagination })).rejects.toMatchObject(TOO_LARGE);
    await expect(writer.list('files', { pagination, fields: ['body'] })).rejects.toMatchObject(TOO_LARGE);
    await expect(writer.getMany('files', ids)).rejects.toMatchObject(TOO_LARGE);
    await expect(edit(writer).delete('files', ids)).rejects.toMatchObject(TOO_LARGE);
    await expect(edit(writer).delete('folders', ['1'])).rejects.toMatchObject(TOO_LARGE);
    expect((await writer.list('files', { pagination, fields: ['state'] })).records).toHaveLength(66);
    let count = 0;
    for await (const batch of inReadableBatches(writer, 'files', ids)) count += batch.length;
    expect(count).toBe(66);
    expect((await writer.get('files', '1'))?.values.body).toHaveLength(MIB);

    const updates = await writer.foresee(
      ids.map((id) => ({ kind: 'update', collection: 'files', id, values: { state: 1 } })),
    );
    expect(await writer.apply({ writes: updates.writes, foreseen: updates.changes })).toMatchObject({
      kind: 'written',
    });

    const { writes, changes } = await writer.foresee([{ kind: 'delete', collection: 'files', id: '1' }]);
    await edit(writer).update('files', '1', { body: 'other' });
    expect(JSON.stringify(writes).length).toBeLessThan(1000);
    expect(await writer.apply({ writes, foreseen: changes })).toEqual({ kind: 'stale' });
  });

  test('a change set has up to 10,000 rows, with those that go along', async () => {
    const url = await createDatabase(
      engine,
      `${PARENTS}; create table files (id integer primary key, ${IN_FOLDER}); insert into files select n, 1 from ${numbers(10_000)}`,
    );
    const edits = edit((await open(url)).writingAs(EVERYTHING));

    await expect(edits.delete('folders', ['1'])).rejects.toMatchObject(TOO_LARGE);
    await edits.delete('files', ['1']);
    expect(await edits.delete('folders', ['1'])).toBe(1);
  });

  test('a value is shown as its column stores it, and further decimals are refused', async () => {
    const columns = {
      sqlite: { price: ['decimal(8,2)', '1.500', '1.50'] },
      postgres: {
        price: ['decimal(8,2)', '1.500', '1.50'],
        ratio: ['real', 16777217, 16777216],
        code: ['char(5)', 'ab  ', 'ab'],
        at: ['timestamptz(1)', '2024-12-31T23:59:59.99Z', '2024-12-31T23:59:59.9Z'],
        clock: ['time(0)', '10:00:00.7', '10:00:00'],
        prices: ['numeric(8,2)[]', [1.5], ['1.50']],
        hundreds: ['numeric(8,-2)', 1200, '1200'],
      },
      mysql: {
        price: ['decimal(8,2)', '1.500', '1.50'],
        ratio: ['float', 16777217, 16777216],
        fixed: ['double(8,2)', 1.25, 1.25],
        code: ['char(5)', 'ab  ', 'ab'],
        at: ['datetime', '2024-12-31T23:59:59.99', '2024-12-31T23:59:59'],
        bytes: ['binary(3)', 'AQ==', 'AQAA'],
      },
    }[engine];
    const each = (index: number) =>
      Object.fromEntries(Object.entries(columns).map(([name, row]) => [name, row[index]]));
    const definitions = Object.entries(each(0)).map((column) => column.join(' '));
    const url = await createDatabase(
      engine,
      `create table things (id integer primary key, ${definitions}); insert into things (id) values (1)`,
    );
    const writer = (await open(url)).writingAs(EVERYTHING);
    const update = (content): Write[] => [
      { kind: 'update', collection: 'things', id: '1', values: {}, ...content },
    ];

    expect((await writer.foresee(update({ values: each(1) }))).changes[0]?.after).toEqual(each(2));
    expect((await edit(writer).update('things', '1', each(1))).values).toEqual({ id: 1, ...each(2) });

    const tooFine = { price: 0.004, prices: [0.004], fixed: 0.004, hundreds: 1250 };
    for (const [name, value] of Object.entries(tooFine).filter(([name]) => name in columns))
      await expect(writer.foresee(update({ values: { [name]: value } }))).rejects.toThrow('would round');
    await expect(writer.foresee(update({ increments: { price: 0.004 } }))).rejects.toThrow(
      'at most 2 decimals',
    );
  });
});

test('a receipt keeps the keys of 10,000 new rows, however long', async () => {
  const url = await createDatabase('sqlite', 'create table words (id text primary key)');
  const writer = (await open(url, { receipts: true })).writingAs(EVERYTHING);
  const ids = Array.from({ length: 10_000 }, (_, index) => String(index).padStart(150, 'w'));
  const set = {
    receipt: 'r',
    writes: ids.map((id): Write => ({ kind: 'create', collection: 'words', values: { id } })),
  };
  await writer.apply(set);

  expect(((await writer.apply(set)) as Written).changes.map(({ recordId }) => recordId)).toEqual(ids);
});

test('on SQLite, times that differ in their microseconds are told apart', async () => {
  const url = await createDatabase(
    'sqlite',
    `create table ticks (at datetime primary key, n integer);
     insert into ticks values ('2024-01-01 10:00:59.999601', 1), ('2024-01-01 10:00:59.999602', 2)`,
  );
  const writer = (await open(url)).writingAs(EVERYTHING);
  const first = '2024-01-01T10:00:59.999601';
  await edit(writer).update('ticks', first, { n: 0 });

  const { records } = await writer.list('ticks', {
    filters: { field: 'at', operator: 'GreaterThan', value: first },
  });
  expect(records.map(({ values }) => values.n)).toEqual([2]);
  expect(
    await writer.aggregate({ collection: 'ticks' }, { measures: [{ operation: 'min', field: 'at' }] }),
  ).toEqual([first]);
});
