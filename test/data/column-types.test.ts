import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import type { Records } from '../../src/data/records.ts';
import { startAbroad } from './abroad.ts';
import { PREAMBLES, SAMPLES } from './column-types.ts';
import {
  applyUpdate,
  closeOpened,
  EVERYTHING,
  edit,
  execute,
  idsOf,
  onEachEngine,
  open,
  selectFrom,
} from './databases.ts';

/** True only where nothing about the two stored values differs. */
const IDENTICAL = {
  postgres: (name: string) => `a.${name}::text = b.${name}::text`,
  mysql: (name: string, type: string) => {
    if (type.startsWith('timestamp')) return `unix_timestamp(a.${name}) <=> unix_timestamp(b.${name})`;

    return /^(float|double|json)/.test(type)
      ? `a.${name} = b.${name}`
      : `hex(concat(a.${name})) = hex(concat(b.${name}))`;
  },
  sqlite: (name: string) => `quote(a.${name}) = quote(b.${name})`,
};

beforeAll(() => void vi.stubEnv('TZ', 'Pacific/Auckland'));
afterAll(() => void vi.unstubAllEnvs());

onEachEngine((engine) => {
  const samples = SAMPLES[engine].map(([type, literal, shown = literal.slice(1, -1)], index) => ({
    name: `c${index}`,
    type,
    literal,
    shown,
  }));
  let server: Awaited<ReturnType<typeof startAbroad>>;
  let records: Records;

  const select = (text: string) => selectFrom(server.url, text);
  const matching = async (collection: string, field: string, operator, value?) =>
    idsOf(await records.list(collection, { filters: { field, operator, value } }));

  beforeAll(async () => {
    server = await startAbroad(engine);
    const literals = samples.map(({ literal }) => literal);
    const own = {
      postgres: 'create table prices (id $serial, amount money); insert into prices values (9, 1234.5)',
      mysql: `create table visits (id $serial, at timestamp null, noted datetime default current_timestamp);
        insert into visits (id, at) values (1, '2025-10-26 00:45:00'), (2, '2025-10-26 01:15:00')`,
      sqlite: '',
    };
    await execute(
      server.url,
      `${PREAMBLES[engine]}
       create table everything (id integer primary key, ${samples.map(({ name, type }) => `${name} ${type}`)});
       insert into everything values (1, ${literals}), (2, ${literals}); insert into everything (id) values (3);
       ${own[engine]}`,
    );
    records = (await open(server.url, { receipts: true })).as(EVERYTHING);
  });
  afterAll(() => closeOpened().then(() => server.stop()));

  test.for(samples)(
    '$type holding $literal is read, found and written back',
    async ({ name, type, shown }) => {
      const value = (await records.get('everything', '1'))?.values[name] ?? null;
      const field = records.describe('everything').fields.find((each) => each.name === name);
      expect(value).toEqual(shown);

      if (field?.operators.includes('Equal')) {
        const others = await matching('everything', name, 'NotEqual', value);

        expect(await matching('everything', name, 'In', [value, value])).toEqual(
          expect.arrayContaining(['1', '2']),
        );
        expect(others.filter((id) => id !== '3')).toEqual([]);
        expect(
          (
            await records.list('everything', {
              filters: { field: name, operator: 'Equal', value },
              enableCount: true,
            })
          ).totalCount,
        ).toBe(3 - others.length);
      } else expect(await matching('everything', name, 'Present')).toEqual(['1', '2']);

      if (field?.isSortable) {
        const query = { groupBy: [{ field: name }], measures: [], timeZone: 'UTC', limit: 9 };

        expect((await records.groups('everything', query)).map(({ group }) => group)).toContainEqual([
          field.type === 'String' ? String(value) : value,
        ]);
      }

      const update = { collection: 'everything', values: { [name]: value } };
      expect(await applyUpdate(records, { ...update, id: '2', expected: update.values, receipt: name })).toBe(
        'written',
      );
      expect(await applyUpdate(records, { ...update, id: '3' })).toBe('written');
      expect(
        await select(
          `select b.id from everything a, everything b where a.id = 1 and ${IDENTICAL[engine](name, type)} order by 1`,
        ),
      ).toEqual([{ id: 1 }, { id: 2 }, { id: 3 }]);
    },
  );

  test.runIf(engine === 'postgres')('money is written, added to and summed as a number', async () => {
    const { id } = await edit(records).create('prices', { amount: 12.5 });
    await applyUpdate(records, { collection: 'prices', id, values: {}, increments: { amount: '0.25' } });
    const measures = (['sum', 'min', 'avg'] as const).map((operation) => ({ operation, field: 'amount' }));

    expect(await select('select amount::text from prices order by id')).toEqual([
      { amount: '12,75 €' },
      { amount: '1.234,50 €' },
    ]);
    expect(await matching('prices', 'amount', 'LessThan', 12.76)).toEqual([id]);
    expect(await records.aggregate({ collection: 'prices' }, { measures })).toEqual([
      '1247.25',
      '12.75',
      '623.625',
    ]);
  });

  test.runIf(engine === 'mysql')(
    'the hour that the clocks repeat keeps its order, and defaults their zone',
    async () => {
      const measures = (['min', 'max'] as const).map((operation) => ({ operation, field: 'at' }));

      expect(await matching('visits', 'at', 'After', '2025-10-26T01:00:00Z')).toEqual(['2']);
      expect(await matching('visits', 'at', 'Before', '2025-10-26T00:50:00Z')).toEqual(['1']);
      expect(await records.aggregate({ collection: 'visits' }, { measures })).toEqual([
        '2025-10-26T00:45:00Z',
        '2025-10-26T01:15:00Z',
      ]);

      for (const at of [
        '2025-10-26T00:30:00Z',
        '2025-10-26T01:30:00Z',
        '2025-07-01T00:00:00Z',
        '2025-01-01T00:00:00Z',
      ]) {
        expect((await edit(records).create('visits', { at })).values.at).toBe(at);
      }
      expect(
        await select('select id from visits where id > 2 and abs(timestampdiff(minute, noted, now())) < 30'),
      ).toHaveLength(4);
    },
  );
});
