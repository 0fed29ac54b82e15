import fc from 'fast-check';
import { expect, test } from 'vitest';
import { conceal } from '../../src/definition/masks/conceal.ts';
import { masked } from '../../src/definition/masks/mask.ts';
import { originOfTemplate, partsOf, rowOf } from '../../src/definition/masks/origin.ts';

const scope = partsOf([['record', rowOf('customers', ['name', 'iban'])]]);
const sight = {
  isLimited: true,
  hides: () => false,
  maskOf: (_, field) => (field === 'iban' ? {} : undefined),
};

test('a mask keeps an end only of a longer text or number', () => {
  const values = ['12345', 12_345, '1234', true, ['12345'], null];

  expect(values.map((value) => masked(value, { keep: 4 }))).toEqual([
    '••••2345',
    '••••2345',
    '••••',
    '••••',
    '••••',
    null,
  ]);
});

test('no part of a masked value stays in a text, whatever the values and the words around them', () => {
  const textOf = (...letters: string[]) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 4 });
  const part = fc.oneof(
    textOf('a', ' ').map((text) => [text, text]),
    textOf('a', ' ').map((text) => ['${{ record.name }}', text]),
    textOf('a', ' ', 'X').map((text) => ['${{ record.iban }}', text]),
  );

  fc.assert(
    fc.property(fc.array(part, { maxLength: 6 }), (parts) => {
      const [template, text] = [0, 1].map((side) => parts.map((each) => each[side]).join(''));

      expect(conceal(text, originOfTemplate(template, scope), sight)).not.toContain('X');
    }),
    { numRuns: 3000 },
  );
});

test('an expression that cannot be parsed draws on no field', () => {
  for (const template of ['${{ record.iban + }}', 'To ${{ record.iban'])
    expect(conceal('text', originOfTemplate(template, scope), sight)).toBe('text');
});
