import { expect, test } from 'vitest';
import { reviewWorkflow } from '../../src/definition/check.ts';
import { barsPublishing } from '../../src/definition/document/problem.ts';
import { readRule, writeRule } from '../../web/src/editor/model/rule.ts';
import { sampleContext } from '../definition/sample-context.ts';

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
  [['inputs.n != null && inputs.n > 100', 'inputs.n != null && inputs.n > 500'], 1],
  [['inputs.n > 500', 'inputs.n > 100'], 0],
  [['inputs.n > 100', 'inputs.n >= 100'], 0],
  [['inputs.n > 100 && inputs.why == "late"', 'inputs.n > 500'], 0],
  [['inputs.n > 5 && inputs.n < 3'], 1],
  [['inputs.why == "Late"'], 1],
  [['inputs.why in ["late", "early"]'], 1],
  [['record.name == "a" && record.name == "b"'], 1],
  [['record.name == "a" || record.name == "b"', 'record.name == "b"', 'record.name != "c"'], 1],
  [['record.name != null && record.name != "a"', 'record.name != "a"'], 0],
  [['inputs.n > 5 && inputs.n < 3 || inputs.n == 4'], 0],
  [['inputs.n < 3 || inputs.n > 5', 'inputs.n > 9', 'inputs.n > 4'], 1],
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

test('a requirement that can never hold is pointed out', () => {
  const step = { type: 'update-data', set: { name: 'a' }, require: 'inputs.n > 5 && inputs.n < 3' };

  expect(barsOf(step)).toMatchObject([{ message: 'No value leads to this step being done.' }]);
});

test.each([
  [
    'a != null && a > 1 && b == "x || y" || b == ")"',
    [['a != null && a > 1', 'b == "x || y"'], ['b == ")"']],
  ],
  ['a != null && b != null && a < b && a != null', [['a != null && b != null && a < b', 'a != null']]],
  ['a == 1 && (b == 1 || b == 2)', [['a == 1', '(b == 1 || b == 2)']]],
  ['a == 1 ? b == 1 && a < 2 : true', [['(a == 1 ? b == 1 && a < 2 : true)']]],
  ['', [['']]],
])('the builder reads %s', (expression, rule) => {
  expect(readRule(expression, ['a', 'b'])).toEqual(rule);
  expect(readRule(writeRule(rule), ['a', 'b'])).toEqual(rule);
});
