import { expect, test } from 'vitest';
import { inNamesOf, writtenFor } from '../../src/definition/renames/in-cases.ts';
import { ITEM, renamedIn } from '../../src/definition/renames/mentions.ts';
import { namesIn } from '../../src/definition/renames/names.ts';

const PRICE = { of: 'name', owner: ['inputs', 'lines', ITEM], from: 'price', to: 'net price' };

test.each([
  ['inputs.lines[0].price + inputs.price', 'inputs.lines[0]["net price"] + inputs.price'],
  [
    'inputs.lines.filter(a, a.price > 1).map(b, (b).price)',
    'inputs.lines.filter(a, a["net price"] > 1).map(b, (b)["net price"])',
  ],
  ["item['price'] * record.price", 'item["net price"] * record.price'],
  ['inputs.other.map(item, item.price)', 'inputs.other.map(item, item.price)'],
])("a list's renamed field is followed in %s", (before, after) => {
  const stepWith = (expression) => ({
    id: 'a',
    type: 'change',
    writes: [{ create: 'orders', each: '${{ inputs.lines }}', set: { total: `\${{ ${expression} }}` } }],
  });

  expect(renamedIn(stepWith(before), PRICE)).toEqual(stepWith(after));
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

const flowOf = (inputs: string, when: string, ids = 'x y', answers = 'Yes No') => {
  const [first, second] = ids.split(' ');
  const [yes, no] = answers.split(' ');

  return {
    inputs: Object.fromEntries(inputs.split(' ').map((name) => [name, { type: 'number' }])),
    steps: [
      {
        id: 'pick',
        type: 'condition',
        options: [
          { answer: yes, when, next: first },
          { answer: no, next: second },
        ],
      },
      { id: first, type: 'guideline', prompt: 'Pay' },
      { id: second, type: 'guideline', prompt: 'Refuse' },
    ],
  };
};
const FLOW = flowOf('a b', 'inputs.a > 5');
const WALK = {
  inputs: { a: 9, b: 1 },
  script: [
    { step: 'pick', answer: 'Yes' },
    { step: 'x', confirm: true },
  ],
};
const [PICK, PAY, REFUSE] = FLOW.steps;
const picking = (...options) => ({ ...FLOW, steps: [{ ...PICK, options }, PAY, REFUSE] });

test.each([
  ['swapped inputs', flowOf('b a', 'inputs.b > 5'), { inputs: { b: 9, a: 1 } }],
  ['a name that is passed on', flowOf('c a', 'inputs.c > 5'), { inputs: { c: 9, a: 1 } }],
  ['swapped steps', flowOf('a b', 'inputs.a > 5', 'y x'), { script: [WALK.script[0], { step: 'y' }] }],
  [
    'swapped answers',
    flowOf('a b', 'inputs.a > 5', 'x y', 'No Yes'),
    { script: [{ answer: 'No' }, WALK.script[1]] },
  ],
  ['no inputs that only change places', flowOf('b a', 'inputs.a > 5'), {}],
  ['no steps that only change places', { ...FLOW, steps: [PICK, REFUSE, PAY] }, {}],
  ['no answers that only change places', picking(...PICK.options.toReversed()), {}],
  [
    'no answers that lead the other way',
    picking({ answer: 'Yes', next: 'y' }, { answer: 'No', next: 'x' }),
    {},
  ],
  ['no rule that reads another input', flowOf('a b', 'inputs.b > 5'), {}],
])('a saved case follows %s', (_, flow, changed) => {
  expect(inNamesOf(flow, writtenFor(FLOW, WALK))).toMatchObject({ ...WALK, ...changed });
});
