import { expect, test } from 'vitest';
import { kindOf, STEP_TYPES, stepSchema } from '../../src/definition/kinds/all.ts';
import { outlineOf } from '../../src/definition/public-outline.ts';
import { contentsOf, keysOf, mapContents } from '../../src/definition/step-contents.ts';

test.each(STEP_TYPES)('the descriptor of %s describes each key of its schema', (type) => {
  const step = { ...kindOf({ type }).blank, type };
  const { shape } = stepSchema.options.find((option) => option.shape.type.value === type);

  expect(
    keysOf(step)
      .map(([name]) => name)
      .sort(),
  ).toEqual(Object.keys(shape).sort());
});

test('a viewer sees only the keys that are declared public', () => {
  const shown = { id: 'save', type: 'update-data', title: 'Save', fields: ['note'], onDecline: 'done' };
  const steps = [{ ...shown, set: { name: 'Secret' }, require: 'record.limit > 5', undeclared: 'Secret' }];

  expect(outlineOf({ name: 'Test', collection: 'customers', steps }).steps).toStrictEqual([shown]);
});

test('links and expressions are found and changed inside lists', () => {
  const options = [
    { answer: 'a', when: 'true', next: 'a' },
    { answer: 'b', next: 'b' },
  ];
  const step = { id: 'a', type: 'condition', onDecline: 'a', options };

  expect(contentsOf(step, 'expression')).toEqual([{ value: 'true', path: ['options', 0, 'when'] }]);
  expect(mapContents(step, 'link', (to) => (to === 'a' ? 'c' : undefined))).toStrictEqual({
    ...step,
    onDecline: 'c',
    options: [{ answer: 'a', when: 'true', next: 'c' }, { answer: 'b' }],
  });
});
