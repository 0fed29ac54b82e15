import { expect, test } from 'vitest';
import { formSchema, readForm } from '../../src/definition/form.ts';

const FORM = formSchema.parse({
  prices: {
    type: 'list',
    required: true,
    of: {
      sku: { required: true, label: 'Article no.' },
      unit_price: { type: 'number', required: true, min: 0.01, decimals: 3 },
      from: { type: 'date' },
      listed: { type: 'boolean', default: true },
      tier: { enum: ['Gold', 'Basic'] },
    },
  },
});
const CLEAN = 'sku,unit_price,from,listed,tier\n"A, 1",1234.5,2026-03-31,false,Gold\n007,0.99,2026-04-01,,\n';

const read = (prices) => readForm(FORM, { prices }).values.prices;
const column = (name, cells) =>
  read(
    [
      `sku;${name === 'unit_price' ? '' : 'unit_price;'}${name}`,
      ...cells.map((cell) => `A;${name === 'unit_price' ? '' : '1;'}${cell}`),
    ].join('\n'),
  ).map((row) => row[name]);

test.each([
  ['clean', CLEAN],
  ['with a BOM and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
  ['with CR alone', CLEAN.replaceAll('\n', '\r')],
  [
    'in German',
    'sep=;\nSKU;Unit Price;From;Listed;Tier\nA, 1;1.234,50 €;31.03.2026;FALSE;gold\n007;0,99 €;1.4.2026;;',
  ],
  [
    'in American',
    'Article No.,UNIT_PRICE,from,listed,tier\n"A, 1","$1,234.50",3/31/2026,no,Gold\n007,$0.99,4/1/2026,yes,',
  ],
  [
    'copied from a sheet',
    'tier\tsku\tfrom\tunit price\tlisted\nGold\tA, 1\t31/03/2026\t1 234,5\t0\n\t007\t01/04/2026\t0,99\t',
  ],
  ['with named months', CLEAN.replace('2026-03-31', '31-Mar-2026').replace('2026-04-01', '"April 1, 2026"')],
  [
    'under a title, with empty rows and columns',
    `"Prices; spring, 2026",,,,,\n,,,,,\n${CLEAN.replaceAll('\n', ',\n\n')},,,,,\n`,
  ],
  ['with spaces around its cells', CLEAN.replace(',1234.5,', ',  "1234.5", ')],
])('a sheet %s gives the same list', (_, text) => {
  expect(read(text)).toEqual([
    { sku: 'A, 1', unit_price: 1234.5, from: '2026-03-31', listed: false, tier: 'Gold' },
    { sku: '007', unit_price: 0.99, from: '2026-04-01', listed: true, tier: null },
  ]);
});

test('a single column keeps its commas', () => {
  const form = formSchema.parse({ all: { type: 'list', of: { amount: { type: 'number' } } } });

  expect(readForm(form, { all: 'Amount\n1,5\n2' }).values.all).toEqual([{ amount: 1.5 }, { amount: 2 }]);
});

test('a cell with two meanings follows its column, and is not guessed at otherwise', () => {
  expect(column('unit_price', ['1.234', '2.5'])).toEqual([1.234, 2.5]);
  expect(column('unit_price', ['1.234', '2,5'])).toEqual([1234, 2.5]);
  expect(column('from', ['1/2/2026 2:30 PM', '1/13/2026'])).toEqual(['2026-01-02T14:30', '2026-01-13']);

  for (const cells of [
    ['5', '1,234'],
    ['2.5', '1.234', '2,5'],
  ])
    expect(() => column('unit_price', cells)).toThrow('"prices", row 3, column "unit_price" is ambiguous');
  expect(() => column('from', ['2026-01-13', '01/02/2026'])).toThrow('row 3, column "from" is ambiguous');
});

test('all bad rows are listed at once, by the numbers that the spreadsheet shows', () => {
  const rows = Array.from({ length: 40 }, () => 'A,free');
  const text = ['Spring', '', 'SKU,Unit price', '"Two\nlines",1', ',1', 'B,0', 'C,1,5', 'D,0.12345', ...rows];
  const lines = (() => {
    try {
      return read(text.join('\n'));
    } catch ({ message }) {
      return message.split('\n');
    }
  })();

  expect(lines).toHaveLength(44);
  expect(lines.slice(0, 4)).toEqual([
    '"prices", row 5, column "SKU" is required.',
    '"prices", row 6, column "Unit price" must be at least 0.01.',
    '"prices", row 7 has more cells than the header.',
    '"prices", row 8, column "Unit price" must have at most 3 decimals.',
  ]);
  expect(lines.at(-1)).toContain('row 48, column "Unit price" must be a number');
});

test.each([
  ['A,1\nB,2', 'a header row that names its columns: Article no., unit_price'],
  ['sku,unit_price,form\nA,1,2026-01-01', 'has the unknown column "form"'],
  ['sku,SKU\nA,B', 'has the column "SKU" twice, and lacks the column "unit_price"'],
  ['sku,unit_price\n', 'is required'],
  ['sku,unit_price\nA,1\n"B,2\nC,3', 'a quote in row 3 that is not closed'],
  ['sku,unit_price\nCaf\uFFFD,1', 'CSV UTF-8'],
  ['sku,unit_price\nA,$1\nB,€1', 'row 3, column "unit_price" is in another currency'],
  ['sku,unit_price\nA,1.23E+11', 'has been shortened'],
  ['sku,unit_price\nA,1\nB,2.5\nTotal,3.50', 'row 4, column "unit_price" is the total'],
  ['sku,unit_price\nA,5%', 'must be a number'],
  ['sku,unit_price,from\nA,1,1/13/26', 'must be a date'],
  [`sku,unit_price\n${'A,1\n'.repeat(1001)}`, 'at most 1,000 rows'],
])('a sheet that cannot be read says why (%#)', (text, message) => {
  expect(() => read(text)).toThrow(message);
});
