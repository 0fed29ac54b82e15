import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { cutOversized, MAX_VALUE_LENGTH } from '../../src/data/cut-oversized.ts';
import type { Records } from '../../src/data/records.ts';
import { isMysql } from '../support/mariadb.ts';
import { applyUpdate, createDatabase, EVERYTHING, edit, idsOf, onEachEngine, open } from './databases.ts';

const UUID = '0b9f6c1e-5d3a-4f7b-8c2d-1a2b3c4d5e6f';
const INSTANT_TYPES = { sqlite: 'datetime', postgres: 'timestamptz', mysql: 'timestamp(6) null' };

beforeAll(() => void vi.stubEnv('TZ', 'Pacific/Auckland'));
afterAll(() => void vi.unstubAllEnvs());

onEachEngine((engine) => {
  const lacksUuids = engine === 'mysql' && isMysql;
  let records: Records;

  beforeAll(async () => {
    const script = `
      create table things (
        id bigint primary key, exact decimal(20,5), day date, moment $datetime, clock time, instant ${INSTANT_TYPES[engine]},
        document json, bytes $binary, flag boolean, code char(5));
      create table devices (id ${lacksUuids ? 'char(36)' : 'uuid'} primary key);
      insert into things (id, document) values (9007199254740992, '{"n": 9007199254740993, "s": "1"}'), (9007199254740993, null);
      insert into devices values ('${UUID.toUpperCase()}');`;
    records = (await open(await createDatabase(engine, script))).as(EVERYTHING);
  });

  test('every type is the same JSON, and is unchanged when written back, far from UTC', async () => {
    const values = {
      exact: '12.50000',
      day: '2024-09-29',
      moment: '2024-09-29T02:30:00.123456',
      clock: '02:30:00',
      instant: '2024-09-29T02:30:00.5Z',
      document: { list: [1, 0.1, null, 'é😀'], nested: { yes: true } },
      bytes: 'AP8Q',
      flag: false,
      code: 'ab',
    };
    const created = await edit(records).create('things', { id: 1, ...values });

    expect(new Date('2024-01-01').getTimezoneOffset()).toBe(-780);
    expect(created).toEqual({ id: '1', values: { id: 1, ...values } });
    expect(await applyUpdate(records, { collection: 'things', id: '1', values, expected: values })).toBe(
      'written',
    );
    expect(
      (await records.list('things', { filters: { field: 'bytes', operator: 'Equal', value: 'AP8Q' } }))
        .records,
    ).toEqual([created]);
  });

  test('a time with an offset is stored as the same instant', async () => {
    const { values } = await edit(records).create('things', { id: 2, instant: '2024-01-01T05:30:00+05:30' });
    const filters = { field: 'instant', operator: 'Equal', value: '2023-12-31T19:00:00-05:00' } as const;

    expect(values.instant).toBe('2024-01-01T00:00:00Z');
    expect(idsOf(await records.list('things', { filters }))).toEqual(['2']);
  });

  test('integers past 2^53 are exact strings, in keys and inside JSON', async () => {
    const filters = { field: 'id', operator: 'GreaterThan', value: '9007199254740992' } as const;

    expect((await records.get('things', '9007199254740993'))?.values.id).toBe('9007199254740993');
    expect((await records.get('things', '9007199254740992'))?.values.document).toEqual({
      n: '9007199254740993',
      s: '1',
    });
    expect(idsOf(await records.list('things', { filters }))).toEqual(['9007199254740993']);
    expect(await records.get('things', '99999999999999999999')).toBeUndefined();
    await expect(edit(records).create('things', { id: 2 ** 53 + 2 })).rejects.toThrow('as a string');
  });

  test('a long decimal keeps every digit, or is refused where the database would round it', async () => {
    const creation = edit(records).create('things', { id: 3, exact: '98765432109876.54321' });

    if (engine === 'sqlite') await expect(creation).rejects.toThrow('SQLite would round');
    else expect((await creation).values.exact).toBe('98765432109876.54321');
  });

  test.skipIf(lacksUuids)('two spellings of a UUID are one record', async () => {
    expect((await records.get('devices', UUID.toUpperCase()))?.id).toBe(UUID);
    expect((await records.get('devices', UUID.replaceAll('-', '')))?.id).toBe(UUID);
    expect(await records.get('devices', 'not a uuid')).toBeUndefined();
  });
});

test('oversized values are cut with a visible mark, and never inside a character', () => {
  const fits = 'x'.repeat(MAX_VALUE_LENGTH);
  const cut = cutOversized({ fits, long: `${fits.slice(1)}😀!`, list: [fits], small: { a: 1 } });

  expect(cut).toEqual({
    fits,
    long: `${fits.slice(1)}… [cut: 3 more characters]`,
    list: `["${fits.slice(2)}… [cut: 4 more characters]`,
    small: { a: 1 },
  });
});
