import { afterAll, expect, test, vi } from 'vitest';
import { startServer } from '../support/server.ts';
import { closeOpened, createDatabase, EVERYTHING, idsOf, onEachEngine, open } from './databases.ts';

/** Paris went from UTC+1 to UTC+2 on Sunday, 29 March 2026. */
const VISITS = `
  create table visits (id integer primary key, at $datetime, day date);
  insert into visits values
    (1, '2026-03-28 22:59:59', '2026-03-28'),
    (2, '2026-03-28 23:00:00', '2026-03-29'),
    (3, '2026-03-29 21:59:59', '2026-03-29'),
    (4, '2026-03-29 22:00:00', '2026-03-30'),
    (5, '2026-03-30 22:00:00', '2026-03-31');
`;
/** Half past midnight on Monday in Paris, and still Sunday in UTC. */
const NOW = Date.parse('2026-03-29T22:30:00Z');
const PARIS = 'Europe/Paris';

afterAll(closeOpened);

onEachEngine((engine) => {
  test('a filter counts its days in the zone of the caller, or else of the project', async () => {
    const database = await open(await createDatabase(engine, VISITS));
    const clock = vi.spyOn(Date, 'now').mockReturnValue(NOW);
    const find = async (grants, query) =>
      idsOf(await database.as({ ...EVERYTHING, ...grants }).list('visits', query)).join();

    try {
      for (const [field, operator, value, inParis, inUtc] of [
        ['at', 'Today', undefined, '4', '3,4'],
        ['at', 'Yesterday', undefined, '2,3', '1,2'],
        ['day', 'Today', undefined, '4', '2,3'],
        ['day', 'Yesterday', undefined, '2,3', '1'],
        ['day', 'Future', undefined, '5', '4,5'],
        ['at', 'PreviousWeek', undefined, '1,2,3', ''],
        ['at', 'PreviousXDays', 1, '2,3', '1,2'],
        ['at', 'GreaterThanOrEqual', '2026-03-30', '4,5', '5'],
        ['at', 'Before', '2026-03-29', '1', '1,2'],
        ['at', 'Equal', '2026-03-29T22:00:00', '4', '4'],
        ['day', 'Equal', '2026-03-29', '2,3', '2,3'],
      ]) {
        const filters = { field, operator, value };

        expect(
          [
            await find({}, { filters, timeZone: PARIS }),
            await find({ timeZone: PARIS }, { filters }),
            await find({}, { filters }),
            await find({ timeZone: PARIS }, { filters, timeZone: 'UTC' }),
          ],
          `${field} ${operator}`,
        ).toEqual([inParis, inParis, inUtc, inUtc]);
      }

      const today = { field: 'at', operator: 'Today' };
      expect(await find({ scope: () => today, timeZone: PARIS }, { timeZone: 'UTC' })).toBe('4');
      expect(await find({ timeZone: PARIS }, { within: today, timeZone: 'UTC' })).toBe('4');
    } finally {
      clock.mockRestore();
    }
  });
});

test('list and aggregate take a zone, and refuse one that is ambiguous', async () => {
  const server = await startServer({
    sql: VISITS.replace('$', ''),
    settings: {
      timeZone: PARIS,
      collections: {},
      roles: { admin: { collections: { '*': { can: ['read'] } } } },
    },
  });
  const query = {
    collectionName: 'visits',
    filters: { field: 'at', operator: 'Before', value: '2026-03-29' },
  };
  const counting = { ...query, measures: [{ operation: 'count' }] };

  expect((await server.admin.post('/api/data/list', query)).body.recordIds).toEqual(['1']);
  expect((await server.admin.post('/api/data/list', { ...query, timeZone: 'UTC' })).body.recordIds).toEqual([
    '1',
    '2',
  ]);
  expect((await server.admin.post('/api/data/aggregate', counting)).body.rows[0].values).toEqual([1]);
  for (const [timeZone, reason] of [
    ['IST', 'means different times'],
    ['Europe/Pariss', 'Did you mean'],
    ['+02:00', 'no time zone'],
  ])
    expect((await server.admin.post('/api/data/aggregate', { ...counting, timeZone })).text).toContain(
      reason,
    );
});
