import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { parseTemplate } from '../../src/definition/cel/template.ts';
import {
  expressionReferences,
  holds,
  references,
  render,
  type Scope,
} from '../../src/definition/expression.ts';
import { hasCode } from '../../src/errors.ts';

const scope: Scope = {
  record: {
    values: {
      big: '98765432109876.54321',
      key: '9007199254740993',
      price: '99.50',
      code: '99.50',
      visits: 3,
      ratio: 0.1,
      born: '1990-03-04',
      seen: '2026-01-02 03:04:05.123456',
      name: 'Ana Secret',
      note: '${{ user.email }}',
      nothing: null,
      'Unit Price': 2,
      json: { constructor: 1, tags: ['a', 2] },
    },
    types: { big: 'Number', key: 'Number', price: 'Number', code: 'String', born: 'Dateonly', seen: 'Date' },
  },
  steps: { 'first-look': { values: { answer: 'High' } } },
  inputs: { values: { reason: null } },
  user: { id: 7, email: 'a@example.com', role: 'r', team: 't', level: 'user', tags: { country: 'PT' } },
  now: new Date('2026-06-01T00:00:00Z'),
};

function failureOf(action: () => unknown): string {
  try {
    action();
  } catch (error) {
    if (hasCode(error, 'unprocessable')) return error.message;
    throw error;
  }

  return 'no failure';
}

afterEach(() => {
  vi.unstubAllEnvs();
});

describe('an expression', () => {
  it.each([
    ['record.big', '98765432109876.54321'],
    ['record.big + 1', '98765432109877.54321'],
    ['record.big - (98765432109876.54320)', 0.00001],
    ['record.key + 1', '9007199254740994'],
    ['9007199254740993', '9007199254740993'],
    ['record.price > 100', false],
    ['record.price == 99.5', true],
    ['record.price * record.visits', 298.5],
    ['record.code', '99.50'],
    ['record.ratio + 0.2', 0.3],
    ['-record.visits + 0.5', -2.5],
    ['7 / 2', 3.5],
    ['10 / 3', '3.33333333333333333333'],
    ['round(10 / 3, 2)', 3.33],
    ['int(7 / 2) + 7 % 4 + double(record.code)', 105.5],
    ['record.visits in [1.0, 3.0]', true],
    ['record["Unit Price"] + 0x10', 18],
    ['record.born < now && record.born == "1990-03-04"', true],
    ['now - record.seen > duration("24h")', true],
    ['now - duration("1h30m")', '2026-05-31T22:30:00.000Z'],
    ['record.born.getFullYear() + size(record.name)', 2000],
    ['now.getHours("Europe/Paris")', 2],
    ['record.name.lowerAscii().split(" ").join("-").substring(1)', 'na-secret'],
    ['record.json', { constructor: 1, tags: ['a', 2] }],
    ['size(record.json) + record.json.tags[1]', 4],
    ['record.nothing == null && inputs.reason != "x"', true],
    ['record.nothing > 1 || true', true],
    ['has(steps.review) ? steps.review.answer : steps["first-look"].answer', 'High'],
    ['[1, 2, 3].filter(n, n > 1).map(n, n * 2)', [4, 6]],
    ['[1, 2].all(n, n > 0) && [1, 2].exists(n, n > 1) && ![1, 2].exists_one(n, n > 0)', true],
    ['{"a": {"b": user.tags.country}}', { a: { b: 'PT' } }],
    ['"}}" + \'${{\'', '}}${{'],
  ])('%s', (expression, expected) => {
    expect(render(`\${{ ${expression} }}`, scope)).toEqual(expected);
  });

  it('copies dates unchanged, and reads them as UTC, in any time zone', () => {
    vi.stubEnv('TZ', 'Pacific/Auckland');

    expect(render(['${{ record.born }}', '${{ record.seen }}'], scope)).toEqual([
      '1990-03-04',
      '2026-01-02 03:04:05.123456',
    ]);
    expect(holds('record.seen == timestamp("2026-01-02T03:04:05.123Z")', scope)).toBe(true);
  });

  it.each([
    ['record.nope', 'there is no "nope"'],
    ['record.toString', 'there is no "toString"'],
    ['record[record.name]', 'there is no [record.name]'],
    ['record.name > 1', 'text cannot be compared with a number'],
    ['record.name', 'true or false is needed'],
    ['bool(record.name)', 'bool() cannot use'],
    ['duration(record.name) > duration("1s")', 'duration() cannot use'],
    ['now.getHours(record.name) > 1', 'getHours() cannot use'],
    ['record.big / 0 > 1', 'divides by zero'],
    ['false && record.name.matches("(a+)+")', 'matches() is refused'],
    ['recrod.name', 'Did you mean "record"?'],
    ['record.visits >', 'not valid CEL'],
  ])('fails on %s without showing a value', (expression, reason) => {
    const message = failureOf(() => holds(expression, scope));

    expect(message).toContain(expression);
    expect(message).toContain(reason);
    expect(message).not.toMatch(/Secret|98765/);
  });

  it.each([
    ['length', `"${'a'.repeat(2000)}"`, 'longer than 2,000'],
    ['nesting', `${'['.repeat(70)}${']'.repeat(70)}`, 'nested more than 64'],
    ['nested macros', `${'[0,1,2,3,4,5,6,7,8,9].all(n, '.repeat(12)}true${')'.repeat(12)}`, 'operations'],
    [
      'absorbed failures',
      `${'[0,1,2,3,4,5,6,7,8,9].all(n, '.repeat(12)}1/0 > 1${')'.repeat(12)}`,
      'operations',
    ],
    ['doubling text', `["ab"]${'.map(s, s + s)'.repeat(50)}`, 'operations'],
    ['doubling lists', `[1]${'.map(s, [s, s])'.repeat(50)}`, 'operations'],
    ['squaring', `[99]${'.map(n, n * n)'.repeat(50)}`, 'more than 400 digits'],
  ])('stops at its limit on %s', (_, expression, reason) => {
    expect(failureOf(() => render(`\${{ ${expression} }}`, scope))).toContain(reason);
  });
});

describe('a template', () => {
  it('is rendered at any depth, as text when it has more than one part', () => {
    const template = { lines: ['Pay ${{ record.price }}${{ record.nothing }}!', 5, null, ''] };

    expect(render(template, scope)).toEqual({ lines: ['Pay 99.50!', 5, null, ''] });
  });

  it('never evaluates what it rendered', () => {
    expect(render(['${{ record.note }}', '> ${{ record.note }}'], scope)).toEqual([
      '${{ user.email }}',
      '> ${{ user.email }}',
    ]);
  });

  it('says what it reads', () => {
    expect(references({ a: ['${{ steps.x.y }} ${{ steps["a-b"].c }}'], b: 'record.name' })).toEqual({
      record: false,
      steps: ['x', 'a-b'],
      inputs: false,
    });
    expect(expressionReferences('steps[inputs.name].x == record.y')).toEqual({
      record: true,
      steps: 'all',
      inputs: true,
    });
    expect(expressionReferences('[1].all(record, record > 0)').record).toBe(false);
  });

  it('gives a value or a clear failure for any text', () => {
    const pieces = [
      '${{',
      '}}',
      '{',
      '}',
      '"',
      "'",
      '"""',
      '\\',
      ' ',
      '1',
      '+',
      '-',
      '.',
      '(',
      ')',
      '[',
      ']',
    ];
    const words = ['record', 'name', 'now', 'has', 'size', 'map', ',', ':', '?', '1e999', '2u', 'b"x"', '\n'];
    const text = fc.array(fc.constantFrom(...pieces, ...words), { maxLength: 12 }).map((all) => all.join(''));

    fc.assert(
      fc.property(text, fc.boolean(), (source, wrap) => {
        const outcome = failureOf(() => render(wrap ? `\${{${source}}}` : source, scope));
        expect(outcome).toMatch(/^(no failure|The expression)/);
      }),
      { seed: 1, numRuns: 5000 },
    );
  });

  it('finds the end of an expression whatever its strings hold', () => {
    const inner = fc.string({ unit: fc.constantFrom('}', '{', '$', '"', "'", '\\', 'a') });

    fc.assert(
      fc.property(inner, (text) => {
        const expression = JSON.stringify(text);

        expect(parseTemplate(`a \${{ ${expression} }} }}`)).toEqual([
          { text: 'a ' },
          { expression },
          { text: ' }}' },
        ]);
        expect(render(`\${{ ${expression} }}`, scope)).toBe(text);
      }),
      { seed: 2, numRuns: 500 },
    );
  });
});
