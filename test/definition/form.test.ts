import { expect, it } from 'vitest';
import { type Form, readForm } from '../../src/definition/form.ts';
import { closest } from '../../src/definition/suggest.ts';
import type { Values } from '../../src/definition/value.ts';

const form: Form = {
  amount: { type: 'number', required: true },
  urgent: { type: 'boolean', required: false },
  day: { type: 'date', required: false },
  tier: { type: 'number', required: false, enum: [1, 2] },
  note: { type: 'string', required: false },
};

it('coerces text, and makes absent optional fields null', () => {
  expect(readForm(form, { amount: '5', urgent: 'true', tier: '2', note: '007' })).toEqual({
    values: { amount: 5, urgent: true, day: null, tier: 2, note: '007' },
    types: { amount: 'Number', urgent: 'Boolean', day: 'Date', tier: 'Number', note: 'String' },
  });
});

it('keeps long digits and dates as they were written', () => {
  const given = { amount: '98765432109876.54321', day: '2026-03-31' };

  expect(readForm(form, given).values).toMatchObject(given);
});

it.each<[Values, string]>([
  [{}, '"amount" is required. Valid names: amount, urgent, day, tier, note.'],
  [{ amount: 1, amont: 2 }, '"amont" is not expected. Valid names: amount'],
  [{ amount: '1,5' }, '"amount" must be a number'],
  [{ amount: 2 ** 53 }, 'send a very large one as a string'],
  [{ amount: 1, urgent: 'maybe' }, 'must be true or false'],
  [{ amount: 1, day: '2026-02-30' }, 'must be a date'],
  [{ amount: 1, day: '01/02/2026' }, 'must be a date'],
  [{ amount: 1, tier: 3 }, 'must be one of: 1, 2'],
  [{ amount: 1, note: ['a'] }, 'must be text'],
])('refuses %j', (given, message) => {
  expect(() => readForm(form, given)).toThrow(
    expect.objectContaining({ code: 'invalid_input', message: expect.stringContaining(message) }),
  );
});

it('takes nothing when there is no form', () => {
  expect(readForm(undefined, undefined).values).toEqual({});
  expect(() => readForm(undefined, { constructor: 1 })).toThrow('No values are taken.');
});

it('suggests a near word only', () => {
  expect(closest('RiskScore', ['risk_tier', 'risk_score'])).toBe('risk_score');
  expect(closest('nmae', ['name', 'email'])).toBe('name');
  expect(closest('balance', ['name', 'email'])).toBeUndefined();
});
