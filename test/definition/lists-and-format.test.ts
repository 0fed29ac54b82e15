import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { exactUsesOf } from '../../src/definition/cel/row-uses.ts';
import { reviewWorkflow } from '../../src/definition/check.ts';
import { render } from '../../src/definition/expression.ts';
import { workflowSchema } from '../../src/definition/workflow.ts';
import { sampleContext } from './sample-context.ts';

const lines = [
  { name: 'b', price: '0.10', day: '2026-03-02' },
  { name: 'a', price: '0.20', day: null },
  { name: 'b', price: null, day: '2026-01-31' },
];
const scope = {
  steps: {},
  inputs: {
    values: { lines, locale: 'pt_BR', none: null },
    types: { lines: { price: 'Number', day: 'Dateonly' } },
  },
  user: {},
  now: new Date('2026-06-01T23:30:00Z'),
};
const value = (expression, more = {}) => render(`\${{ ${expression} }}`, { ...scope, ...more });
const spaced = (text) => text.replace(/\p{Zs}/gu, ' ');

test.each([
  ['inputs.lines.map(l, l.price).sum()', 0.3],
  ['[].sum()', 0],
  ['inputs.lines.map(l, l.price).max()', 0.2],
  ['inputs.lines.map(l, l.day).min()', '2026-01-31'],
  ['[null].max()', null],
  ['inputs.lines.map(l, l.name).distinct()', ['b', 'a']],
  ['[1, 1.0, "1", true, "true", null, "", {"a": 1, "b": 2}, {"b": 2, "a": 1}].distinct().size()', 6],
  ['inputs.lines.sortBy(l, l.day).map(l, l.day)', ['2026-01-31', '2026-03-02', null]],
  ['inputs.lines.sortBy(l, l.name).map(l, l.price)', [0.2, 0.1, null]],
  ['[1, 3, 2].sortBy(n, n).reverse()', [3, 2, 1]],
])('%s is %j', (expression, expected) => {
  expect(value(expression)).toEqual(expected);
});

test.each([
  ['format("98765432109876.545", "#,##0.00")', '98,765,432,109,876.55'],
  ['format(-0.001, "0.00")', '0.00'],
  ['format(7, "No. 0000")', 'No. 0007'],
  ['format(1234.5, "BRL", {"locale": inputs.locale})', 'R$ 1.234,50'],
  ['format(1234.5, "0.00", { locale: inputs.none })', '1234.50'],
  ['format(inputs.none, "long")', ''],
  ['format(inputs.lines[0].day, "dd/MM/yy", { timeZone: "America/Lima" })', '02/03/26'],
  [
    'format(now, "d MMMM", { locale: "pl" }) + ", " + format(now, "MMMM", { locale: "pl" })',
    '1 czerwca, czerwiec',
  ],
  ['format(now, "h:mm a z")', '11:30 PM UTC'],
])('%s is %j', (expression, expected) => {
  expect(spaced(value(expression))).toBe(expected);
});

test("format writes a time in the project's zone", () => {
  expect(value('format(now, "yyyy-MM-dd HH:mm")', { timeZone: 'Europe/Paris' })).toBe('2026-06-02 01:30');
});

test('the examples of format in the docs are true', () => {
  const rows = [
    ...readFileSync('docs/expressions.md', 'utf8').matchAll(/^\| `(format\(.*)` +\| `(.*)` +\|$/gm),
  ];

  expect(rows).toHaveLength(5);
  expect(rows.map(([, expression]) => value(expression))).toEqual(rows.map(([, , result]) => result));
});

test.each([
  ['["a"].sum()', /needs numbers/],
  ['[1, "a"].max()', /cannot be compared/],
  ['format(now, "YYYY-MM-DD")', /yyyy/],
  ['format(1, "long")', /#,##0.00/],
  ['format(1, "0", {"local": "de"})', /"locale" and "timeZone"/],
  ['format(now, "long", { timeZone: "IST" })', /time zone/],
  ['format(true, "0")', /a number or a date/],
])('%s fails', (expression, reason) => {
  expect(() => value(expression)).toThrow(reason);
});

test('a sorted list rests on the fields that order it and those that are taken from it', () => {
  const named = exactUsesOf('steps.q.records.sortBy(o, o.day).map(o, o.total).sum()').map((use) =>
    use.join('.'),
  );

  expect(named.sort()).toEqual(['steps.q.records.#', 'steps.q.records.*.day', 'steps.q.records.*.total']);
});

function findingsOf(step) {
  const inputs = { lines: { type: 'list', of: { price: { type: 'number' } } } };
  const steps = [{ id: 'q', type: 'query', relation: 'orders' }, step, { id: 'end', type: 'end' }];

  return reviewWorkflow(
    workflowSchema.parse({ name: 'A', collection: 'customers', inputs, steps }),
    sampleContext,
  ).map(({ message, suggestion }) => `${message} ${suggestion}`);
}

test.each([
  ['steps.q.records.map(o, o.totl).sum()', 'totl', 'total'],
  [
    'steps.q.records.filter(o, o.total > 1).sortBy(o, o.id).exists(o, o["statu"] == "paid")',
    'statu',
    'status',
  ],
  ['steps.q.records[0].totl', 'totl', 'total'],
  ['inputs.lines.map(l, {"gross": l.price}).map(l, l.gros)', 'gros', 'gross'],
  ['inputs.lines.map(l, steps.q.records.map(o, o.total * l.prise))', 'prise', 'price'],
])('check finds the misspelling in %s', (expression, wrong, right) => {
  const step = (text) => ({ id: 'look', type: 'guideline', prompt: `\${{ ${text} }}` });

  expect(findingsOf(step(expression))).toEqual([`Unknown item field "${wrong}". Did you mean "${right}"?`]);
  expect(findingsOf(step(expression.replace(new RegExp(`${wrong}\\b`), right)))).toEqual([]);
});

test('check follows the fields of a computed each, and tries a fixed pattern', () => {
  const write = {
    update: 'orders',
    each: '${{ steps.q.records.filter(o, o.total > 1) }}',
    id: '${{ item.id }}',
  };

  expect(
    findingsOf({ id: 'w', type: 'change', writes: [{ ...write, set: { total: '${{ item.totl }}' } }] }),
  ).toEqual(['Unknown item field "totl". Did you mean "total"?']);
  expect(
    findingsOf({ id: 'w', type: 'guideline', prompt: '${{ format(now, "DD.MM.YYYY") }}' }).join(),
  ).toMatch(/always fails.*yyyy/);
});
