import fc from 'fast-check';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import type { Records } from '../../src/data/records.ts';
import { type Filter, type FilterLeaf, OPERATORS, type Operator } from '../../src/definition/filter.ts';
import type { Value, Values } from '../../src/definition/value.ts';
import { createDatabase, EVERYTHING, idsOf, onEachEngine, open } from './databases.ts';
import { evaluate, NOW, rank } from './filter-oracle.ts';

const AWKWARD_VALUES = [
  ...['', ' ', 'a\0b', '\ud800', '😀', '__proto__', '1e999', '1e-999', '-0', 'NaN', '9'.repeat(70)],
  ...['0000-00-00', '0000-01-01', '9999-12-31T23:59:59-23:00', '0001-01-01T00:00:00+23:00', '24:00:00'],
  ...[0, -1, 1.5, 1e-320, 36_500, 1e6, 2 ** 31, 2 ** 53 - 1, true, null, {}, { toString: 1 }],
];

const seed = 20_240_515;
const characters = fc.constantFrom(..."aAbéÉ%_\\*?[!' 😀");
const text = (maxLength: number): fc.Arbitrary<string> => fc.string({ unit: characters, maxLength });

const BOUNDARIES = ['2023-01-01', '2024-01-01', '2024-04-01', '2024-05-01', '2024-05-06', '2024-05-13'];
const moment = fc
  .tuple(
    fc.constantFrom(...BOUNDARIES, '2024-05-14', '2024-05-15', '2024-05-16', NOW),
    fc.constantFrom(-1, 0, 1, -7200, 86_400),
  )
  .map(([start, seconds]) => new Date(Date.parse(start) + seconds * 1000).toISOString().slice(0, 19));

const FIELDS: Record<string, fc.Arbitrary<Value>> = {
  label: text(4),
  quantity: fc.integer({ min: -5, max: 5 }),
  amount: fc.constantFrom('-3.25', '0.00', '9.90', '99.50', '100.00', '1000.00'),
  ratio: fc.constantFrom(-1.5, 0, 0.1, 2.75),
  active: fc.boolean(),
  moment,
  day: moment.map((value) => value.slice(0, 10)),
  clock: fc.constantFrom('00:00:00', '09:30:00', '09:30:01', '23:59:59'),
};

const orNull = (values: fc.Arbitrary<Value>): fc.Arbitrary<Value> => fc.option(values, { freq: 6 });
const randomRow = fc.record(
  Object.fromEntries(Object.entries(FIELDS).map(([name, values]) => [name, orNull(values)])),
);
const rows: Values[] = fc
  .sample(randomRow, { seed, numRuns: 180 })
  .map((row, index) => ({ id: index + 1, ...row }));

function literal(value: Value): string {
  return typeof value === 'string' ? `'${value.replaceAll("'", "''").replace('T', ' ')}'` : String(value);
}

const SCRIPT = `
  create table samples (
    id integer primary key, label varchar(20), quantity integer, amount decimal(10,2), ratio float,
    active boolean, moment $datetime, day date, clock time);
  insert into samples values ${rows.map((row) => `(${Object.values(row).map(literal)})`)};`;

function operands(field: string, operator: Operator): fc.Arbitrary<Value> {
  const values = FIELDS[field] ?? fc.constant(null);

  if (/X|Longer|Shorter/.test(operator)) return fc.constantFrom(0, 1, 2, 3, 14, 40);
  if (operator === 'Match') return fc.constantFrom('^a', '[Ab]$', 'a.*b', '^(a|É)+', '\\\\', '\\*|%', '^$');
  if (/Like/.test(operator))
    return text(2).chain((part) => fc.constantFrom(`%${part}%`, `${part}%`, `_${part}`));
  if (/With|Contains/.test(operator)) return text(2);
  if (/In$/.test(operator)) return fc.array(orNull(values), { maxLength: 5 });
  if (/^(Not)?Equal/.test(operator)) return orNull(values);

  return field === 'quantity' ? fc.oneof(values, fc.constant(1.5)) : values;
}

beforeAll(() => void vi.useFakeTimers({ toFake: ['Date'], now: new Date(NOW) }));
afterAll(() => void vi.useRealTimers());

onEachEngine((engine) => {
  let records: Records;

  beforeAll(async () => {
    records = (await open(await createDatabase(engine, SCRIPT))).as(EVERYTHING);
  });

  function leaves(operator: Operator): fc.Arbitrary<FilterLeaf>[] {
    return records
      .describe('samples')
      .fields.filter((field) => field.name !== 'id' && field.operators.includes(operator))
      .map(({ name }) => operands(name, operator).map((value) => ({ field: name, operator, value })));
  }

  async function compareWithOracle(filters: Filter): Promise<number> {
    const page = await records.list('samples', {
      filters,
      fields: ['id'],
      pagination: { size: 200, number: 1 },
    });
    const expected = rows.filter((row) => evaluate(filters, row)).map((row) => String(row.id));
    expect(idsOf(page), JSON.stringify(filters)).toEqual(expected);

    return expected.length;
  }

  const scalarOperators = OPERATORS.filter((operator) => !operator.startsWith('Includes'));

  test('rows come back as they were stored', async () => {
    const page = await records.list('samples', { pagination: { size: 200, number: 1 } });

    expect(page.records.map((record) => record.values)).toEqual(rows);
  });

  test.each(scalarOperators)('%s agrees with an evaluation in memory', async (operator) => {
    const samples = leaves(operator).flatMap((leaf, _index, all) =>
      fc.sample(leaf, { seed, numRuns: all.length === 1 ? 40 : 6 }),
    );
    const counts: number[] = [];
    for (const leaf of samples) counts.push(await compareWithOracle(leaf));

    expect(counts.some((count) => count > 0 && count < rows.length)).toBe(true);
  });

  test('nested branches agree too', async () => {
    const leaf = fc.oneof(...scalarOperators.flatMap(leaves));
    const branch = (child: fc.Arbitrary<Filter>): fc.Arbitrary<Filter> =>
      fc.record({ aggregator: fc.constantFrom('And', 'Or'), conditions: fc.array(child, { maxLength: 3 }) });

    for (const filter of fc.sample(branch(fc.oneof(leaf, branch(leaf))), { seed, numRuns: 50 })) {
      await compareWithOracle(filter);
    }
  });

  test.each(['amount', 'moment', 'active'])(
    'pages sorted by %s are stable, with NULL largest',
    async (field) => {
      const order = (row: Values): number =>
        row[field] === null ? Number.MAX_VALUE : Number(rank(field, row[field]));
      const sorted = rows.toSorted((one, other) => order(one) - order(other)).map((row) => String(row.id));

      for (const ascending of [true, false]) {
        const pages = await Promise.all(
          [1, 2, 3, 4].map((number) =>
            records.list('samples', { sort: { field, ascending }, pagination: { size: 50, number } }),
          ),
        );

        expect(pages.flatMap(idsOf)).toEqual(ascending ? sorted : sorted.toReversed());
      }
    },
  );

  test('no value, however awkward, gets past the checks to fail in the database', async () => {
    const scalar = fc.oneof(
      fc.constantFrom(...AWKWARD_VALUES),
      fc.string({ unit: fc.constantFrom(...'\\%_()[]{}^$*+?|.,-:a19'), maxLength: 6 }),
    );
    const leaves = records
      .describe('samples')
      .fields.flatMap(({ name: field, operators }) => operators.map((operator) => ({ field, operator })));
    const value = fc.oneof({ arbitrary: scalar, weight: 4 }, fc.array(scalar, { maxLength: 3 }));
    const samples = fc.sample(fc.tuple(fc.constantFrom(...leaves), value), { seed: 9, numRuns: 1500 });
    const outcomes = new Set();

    for (const [leaf, given] of samples) {
      const filters = { ...leaf, value: given };
      const outcome = await records.list('samples', { filters }).then(
        () => 'answered',
        (error) =>
          error.code === 'invalid_input' ? 'refused' : `${JSON.stringify(filters)} ${error.cause ?? error}`,
      );
      outcomes.add(outcome);
    }

    expect([...outcomes].sort()).toEqual(['answered', 'refused']);
  });

  test.each<[Parameters<Records['list']>[1], string]>([
    [{ filters: { field: 'lable', operator: 'Present' } }, 'Its fields are: id, label,'],
    [{ filters: { field: 'active', operator: 'Contains', value: 't' } }, 'Its operators are: Equal,'],
    [{ filters: { field: 'amount', operator: 'Equal', value: 'lots' } }, '"amount" takes a number'],
    [{ filters: { field: 'amount', operator: 'Equal' } }, '"amount" takes a number'],
    [{ filters: { field: 'day', operator: 'Before', value: '2023-02-30' } }, '"day" takes a date'],
    [{ filters: { field: 'id', operator: 'In', value: Array(1001).fill(1) } }, 'at most 1,000 items'],
    [{ filters: { field: 'label', operator: 'Match', value: '(a)\\1' } }, 'without back-references'],
    [{ filters: { field: 'label', operator: 'Match', value: '(' } }, 'a regular expression'],
    [{ search: 'a\0' }, 'NUL'],
    [{ pagination: { size: 1002, number: 1 } }, '1 to 1,001'],
    [{ pagination: { size: 10, number: 0 } }, 'from 1'],
  ])('refuses bad query %#', async (query, message) => {
    await expect(records.list('samples', query)).rejects.toMatchObject({
      code: 'invalid_input',
      message: expect.stringContaining(message),
    });
  });
});
