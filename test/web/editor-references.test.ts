import { expect, test } from 'vitest';
import { reviewWorkflow } from '../../src/definition/check.ts';
import { barsPublishing } from '../../src/definition/document/problem.ts';
import { inNamesOf, namesIn } from '../../src/runtime/cases/kept-names.ts';
import { ITEM, renamedIn } from '../../web/src/editor/model/references.ts';
import { sampleContext } from '../definition/sample-context.ts';

const PRICE = { of: 'name', owner: ['inputs', 'lines', ITEM], from: 'price', to: 'net price' };

const barsOf = (step) =>
  reviewWorkflow(
    {
      name: 'Sample',
      collection: 'customers',
      inputs: { n: { type: 'number' }, why: { type: 'string', enum: ['late'] } },
      steps: [
        { id: 'first', ...step },
        { id: 'end', type: 'end' },
      ],
    },
    sampleContext,
  ).filter(barsPublishing);

test.each([
  ['inputs.lines[0].price + inputs.price', 'inputs.lines[0]["net price"] + inputs.price'],
  [
    'inputs.lines.filter(a, a.price > 1).map(b, (b).price)',
    'inputs.lines.filter(a, a["net price"] > 1).map(b, (b)["net price"])',
  ],
  ["item['price'] * record.price", 'item["net price"] * record.price'],
  ['inputs.other.map(item, item.price)', 'inputs.other.map(item, item.price)'],
])("a list's renamed field is followed in %s", (before, after) => {
  expect(renamedIn(before, PRICE, 'inputs.lines')).toBe(after);
});

test.each([
  [['inputs.n != null && inputs.n > 100', 'inputs.n != null && inputs.n > 500'], 1],
  [['inputs.n > 500', 'inputs.n > 100'], 0],
  [['inputs.n > 100', 'inputs.n >= 100'], 0],
  [['inputs.n > 100 && inputs.why == "late"', 'inputs.n > 500'], 0],
  [['inputs.n > 5 && inputs.n < 3'], 1],
  [['inputs.why == "Late"'], 1],
])('the rules %j have %i that can never hold', (rules, count) => {
  const options = [...rules.map((when) => ({ answer: when, when })), { answer: 'Other' }];
  const tiers = `\${{ ${rules.map((when) => `${when} ? 2 : `).join('')}1 }}`;
  const approval = { inbox: sampleContext.inboxes[0], count: tiers };

  expect(barsOf({ type: 'condition', options })).toHaveLength(count);
  expect(barsOf({ type: 'guideline', approval })).toHaveLength(count);
});

test.each([
  ['Dear {{ record.name }}', ['Write ${{ record.name }}.']],
  ['${{ record.name }} and ${inputs.n}', ['Write ${{ inputs.n }}.']],
  ['${{ record.name }} {{ first_name }} ${{ "{{" }} user.name }}', []],
])('what looks like an expression in %s is pointed out', (prompt, advice) => {
  expect(barsOf({ type: 'guideline', prompt }).map(({ suggestion }) => suggestion)).toEqual(advice);
});

test('a saved case follows renames among added steps, and no step of another kind', () => {
  const flow = (id, field, choice, answer, ...more) => ({
    steps: [
      ...more,
      { id: 'pick', type: 'condition', options: [{ answer }, { answer: 'No' }] },
      { id, type: 'guideline', form: { [field]: { type: 'string', enum: [choice, 'other'] } } },
    ],
  });
  const walk = (id, field, choice, answer) => ({
    script: [
      { step: 'pick', answer },
      { step: id, values: { [field]: choice } },
    ],
    expect: { path: ['pick', id], approvals: [{ step: id, count: 2 }] },
  });
  const [old, renamed] = [
    ['ask', 'why', 'late', 'Yes'],
    ['look', 'reason', 'Too late', 'Go'],
  ];
  const kept = { ...walk(...old), names: namesIn(flow(...old)) };

  expect(inNamesOf(flow(...renamed, { id: 'new', type: 'guideline' }), kept)).toMatchObject(walk(...renamed));
  expect(inNamesOf({ steps: [{ id: 'look', type: 'end' }] }, kept)).toMatchObject(walk(...old));
});
