import { readFileSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { type Scope, textOf } from '../../src/definition/expression.ts';
import { CASES, verdictOn } from './cel-cases.ts';

const scope = { steps: {}, inputs: { values: {} }, user: {}, now: new Date(0) } as Scope;

/** By the row of "Differences from standard CEL" that explains them. */
const DELIBERATE = {
  numbers:
    /^comparisons\/.*_dyn_.*double|^conversions\/.*(range|precision)$|_math\/.*(flow|min_negate|no_overload|mod_not)/,
  milliseconds: /^timestamps\/.*(toString_timestamp|nanos)/,
  longDurations: /^timestamps\/timestamp_range\/sub_time_duration/,
  wholeDurations: /^timestamps\/duration_converters\/get_milliseconds$/,
};

afterEach(() => {
  vi.unstubAllEnvs();
});

test.each(['UTC', 'Europe/Paris'])(
  'each conformance case agrees, is refused or differs on purpose, in %s',
  (zone) => {
    vi.stubEnv('TZ', zone);
    const tally: Record<string, number> = {};

    for (const each of CASES) {
      const { verdict, gives } = verdictOn(each);
      const [reason] = Object.entries(DELIBERATE).find(([, names]) => names.test(each.name)) ?? [];
      const key = verdict === 'differs' ? (reason ?? `${each.name} gives ${gives}`) : verdict;
      tally[key] = (tally[key] ?? 0) + 1;
    }

    expect(tally).toEqual({
      agrees: 993,
      refused: 1285,
      numbers: 34,
      milliseconds: 4,
      longDurations: 2,
      wholeDurations: 1,
    });
  },
);

test('each difference in the docs gives what they say', () => {
  const section = readFileSync('docs/expressions.md', 'utf8')
    .split('## Differences from')[1]
    .split('\n## ')[0];
  const rows = [...section.matchAll(/\| `([^`]+)` +\| `([^`]+)` +\|[^|]+\|$/gm)];

  expect(rows).toHaveLength(7);
  for (const [, example, gives] of rows) expect(textOf(example, scope)).toBe(gives);
});

test.each([
  ['timestamp("2024-07-01").getDayOfYear()', '182'],
  ['timestamp("2024-03-31T02:30:00Z").getHours("UTC")', '2'],
  ['timestamp("2024-03-31T02:30:00Z").getHours("+02:00")', '4'],
  ['timestamp("2024-01-01T02:00:00Z").getDayOfYear("America/St_Johns")', '364'],
  ['timestamp("0050-01-01T00:00:00Z").getFullYear("Europe/Paris")', '50'],
  ['int(timestamp("1969-12-31T23:59:59.5Z"))', '-1'],
  ['duration("-1.5s")', '-1.5s'],
  ['duration("0") - duration("1m500ms")', '-60.5s'],
  ['duration("8760h1ns") > duration("8760h")', 'true'],
  ['"😀a".substring(1)', 'a'],
  ['"😀a😀a".indexOf("a", 2)', '3'],
  ['"😀ab".split("", 2)', '["😀","ab"]'],
  ['"ÉA".lowerAscii() + "ßé".upperAscii()', 'Éaßé'],
  ['"😀" > "\\uFFFD"', 'true'],
])('%s is %s, whatever the zone of the server', (expression, expected) => {
  vi.stubEnv('TZ', 'Europe/Paris');

  expect(textOf(expression, scope)).toBe(expected);
});

test.each([
  ['{"a": 1, "a": 2}', 'the same key twice'],
  ['duration("h")', 'cannot use'],
  ['duration("1hm")', 'cannot use'],
  ['now.getHours("")', 'cannot use'],
  ['"ab".substring(0.5)', 'cannot use'],
  ['timestamp("9999-12-31") + duration("24h")', 'outside the years'],
])('%s is refused', (expression, reason) => {
  expect(() => textOf(expression, scope)).toThrow(reason);
});
