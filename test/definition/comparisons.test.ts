import { expect, test } from 'vitest';
import { checkWorkflow, reviewWorkflow } from '../../src/definition/check.ts';
import { barsPublishing } from '../../src/definition/document/problem.ts';
import { workflowSchema } from '../../src/definition/workflow.ts';
import { parseWorkflow } from '../../src/definition/yaml.ts';
import { field, sampleContext } from './sample-context.ts';

const fields = [
  field('status', { type: 'Enum', enumValues: ['paid', 'sent'] }),
  field('flags', { enumValues: ['a', 'b'] }),
  field('note'),
  field('total', { type: 'Number' }),
  field('due_on', { type: 'Dateonly' }),
  field('is_open', { type: 'Boolean' }),
];
const context = { ...sampleContext, collections: [{ name: 'orders', fields, relations: [] }] };

function review(step: object, inputs = {}) {
  const workflow = workflowSchema.parse({
    name: 'Test',
    collection: 'orders',
    inputs: { size: { type: 'number', enum: [1, 2.5] }, ...inputs },
    steps: [
      { id: 'pick', type: 'condition', mode: 'manual', options: [{ answer: 'Approve' }, { answer: 'No' }] },
      { id: 'ask', type: 'guideline', form: { why: { enum: ['Fraud'] } } },
      { id: 'mark', type: 'update-data', set: { note: 'seen' } },
      { id: 'it', ...step },
      { id: 'end', type: 'end' },
    ],
  });
  expect(checkWorkflow(workflow, context), 'a file with it still runs').toEqual([]);

  return reviewWorkflow(workflow, context).map(
    (each) => `${barsPublishing(each) ? 'bars' : each.severity}: ${each.message} ${each.suggestion}`,
  );
}

const rule = (when: string) => ({ type: 'condition', options: [{ answer: 'Yes', when }, { answer: 'No' }] });

test.each([
  ['steps.pick.answer == "Accept"', 'bars: The field "answer" is never "Accept". Choose from: Approve, No.'],
  ['"Paid" != record.status', 'bars: The field "status" is never "Paid". Did you mean "paid"?'],
  ['record.status in ["paid", "lost"]', 'bars: The field "status" is never "lost".'],
  ['steps.ask.why == "fraud"', 'Did you mean "Fraud"?'],
  ['inputs.size == 3', 'bars: The field "size" is never "3".'],
  [
    'record.note == "Seen"',
    'warning: The field "note" is compared with "Seen", but this workflow writes it as "seen".',
  ],
  [
    'record.total > "1,000"',
    'bars: The field "total" holds a number, so it cannot be compared with "1,000".',
  ],
  ['record.due_on < "2026-02-30"', 'bars: The field "due_on" holds a date'],
  ['record.is_open == "yes"', 'bars: The field "is_open" holds true or false'],
  ['record.note == 7', 'bars: The field "note" holds text'],
])('%s is pointed out', (when, expected) => {
  expect(review(rule(when))).toEqual([expect.stringContaining(expected)]);
});

test.each([
  'steps.pick.answer == "Approve" && record.status != null && record.status > "p"',
  'record.flags == "a,b" || record.flags == "" || record.note == "other"',
  'inputs.size == 2.50 && record.total >= 10 && record.due_on < "2028-02-29" && record.is_open == true',
])('%s can hold', (when) => {
  expect(review(rule(when))).toEqual([]);
});

test('so are a template, a filter and a choice that its field cannot hold', () => {
  const query = (filter: object) => ({ type: 'query', collection: 'orders', filter });

  expect([
    ...review({ type: 'guideline', prompt: '${{ record.status == "Sent" ? 1 : 2 }}' }),
    ...review(query({ field: 'status', operator: 'Equal', value: 'Paid' })),
    ...review(query({ field: 'total', operator: 'GreaterThan' })),
    ...review({ type: 'guideline' }, { sure: { type: 'boolean', enum: ['High'] } }),
  ]).toEqual([
    expect.stringContaining('bars: The field "status" is never "Sent"'),
    expect.stringContaining('bars: The field "status" is never "Paid"'),
    expect.stringContaining('bars: The condition on the field "total" has no value'),
    expect.stringContaining('bars: The field "sure" cannot hold its choice "High"'),
  ]);
});

test('a limit is stated in words', () => {
  const { problems } = parseWorkflow(`name: ${'n'.repeat(201)}\nsteps: []`);

  expect(problems.map(({ message }) => message)).toEqual([
    '"name" is not valid. It must have at most 200 characters.',
    '"steps" is not valid. It must have at least 1 item.',
  ]);
});
