import { expect, test } from 'vitest';
import { compile } from '../../src/definition/cel/compile.ts';
import { checkWorkflow, reviewWorkflow } from '../../src/definition/check.ts';
import { closest, suggestionFor } from '../../src/definition/suggest.ts';
import { workflowSchema } from '../../src/definition/workflow.ts';
import { parseWorkflow } from '../../src/definition/yaml.ts';
import { field, sampleContext } from './sample-context.ts';

const TYPED = {
  freight: 'Number',
  paid: 'Boolean',
  due_on: 'Dateonly',
  at: 'Time',
  key: 'Uuid',
  tags: 'Array',
  extra: 'Json',
};
const fields = [
  field('name', { isRequired: true }),
  ...Object.entries(TYPED).map(([name, type]) => field(name, { type })),
];
const relations = [{ name: 'parent', type: 'many-to-one', targetCollection: 'customers' }];
const context = { ...sampleContext, collections: [{ name: 'customers', fields, relations }] };
const load = { id: 'parent', type: 'load-related-record', relation: 'parent' };

function review(step: object): string[] {
  const steps = [load, { ...step, id: 'it' }, ...(step.type === 'end' ? [] : [{ id: 'done', type: 'end' }])];
  const workflow = workflowSchema.parse({ name: 'Test', collection: 'customers', steps });
  expect(checkWorkflow(workflow, context), 'none of these keeps a run from starting').toEqual([]);

  return reviewWorkflow(workflow, context).map(
    ({ severity, path, message, suggestion = '' }) =>
      `${severity} ${path.slice(2).join('.')}: ${message} ${suggestion}`,
  );
}

const read = (keys: object) => ({ type: 'get-data', ...keys });
const set = (values: object, keys = {}) => ({ type: 'update-data', set: values, ...keys });
const when = (source: string, keys = {}) => ({
  type: 'condition',
  options: [{ answer: 'A', when: source }],
  ...keys,
});
const where = (name: string, value: unknown) => ({
  ...load,
  filter: { field: name, operator: 'Equal', value },
});

test.each([
  [read({ due: '1d' }), 'due'],
  [read({ onDecline: 'done' }), 'onDecline'],
  [read({ assistantMayAnswer: true }), 'assistantMayAnswer'],
  [read({ ai: true }), 'ai'],
  [set({ name: 'A' }, { ai: true }), 'ai'],
  [set({ name: 'A' }, { mode: 'auto', due: '1d' }), 'due'],
  [{ type: 'guideline', form: { note: {} }, ai: true }, 'ai'],
  [{ type: 'sub-workflow', workflow: 'Refresh risk tier', onDecline: 'done' }, 'onDecline'],
  [{ type: 'escalation', inbox: 'reviews', mode: 'auto' }, 'mode'],
  [{ type: 'end', mode: 'confirm' }, 'mode'],
  [{ type: 'end', automaticCompletion: false }, 'automaticCompletion'],
  [{ type: 'end', due: '1d' }, 'due'],
  [{ type: 'end', on: 'parent' }, 'on'],
  [when('true', { mode: 'manual' }), 'options.0.when'],
])('warns of the key that does nothing in %j', (step, key) => {
  expect(review(step)).toEqual([expect.stringMatching(`^warning ${key}: "\\w+" does nothing`)]);
});

test.each([
  [when('now - now > duration("7d")'), /options.0.when: .*"168h"/],
  [when('now > timestamp("31/12/2026")'), /timestamp\(\) cannot use "31\/12\/2026"/],
  [when('now.getHours("Europe/Pariss") > 9'), /getHours\(\) cannot use "Europe\/Pariss"/],
  [when('[1].all(each, each > int("ten"))'), /int\(\) cannot use "ten"/],
  [set({ due_on: '${{ now + duration("2w") }}' }), /set.due_on: .*"336h"/],
  [set({ freight: 'banana' }), /set.freight: .*takes a number/],
  [set({ freight: '1,5' }), /takes a number/],
  [set({ paid: 'yes' }), /takes true or false/],
  [set({ due_on: '2026-02-30' }), /takes a date/],
  [set({ at: 'noon' }), /takes a time/],
  [set({ key: '12' }), /takes a UUID/],
  [set({ tags: 'one' }), /takes a list/],
  [set({ name: ['A'] }), /takes text/],
  [set({ name: null }), /cannot be empty/],
  [where('freight', 'banana'), /filter.value: .*takes a number/],
])('finds the value that must fail in %j', (step, pattern) => {
  const findings = review(step);

  expect(findings).toEqual([expect.stringMatching(pattern)]);
  expect(findings[0]).toMatch(/^fails-step/);
});

test.each([
  read({ mode: 'confirm', due: '1d', onDecline: 'done' }),
  read({ otherPerson: true, due: '1d' }),
  read({ automaticCompletion: false, due: '1d' }),
  read({ on: 'parent', ai: false }),
  when('record.freight > 1', { on: 'parent', due: '1d' }),
  when('now - timestamp("2026-01-31") > duration("1h30m") && now.getHours("Europe/Paris") > int("9")'),
  { type: 'end', on: 'parent', output: '${{ record.name }}' },
  { type: 'update-data', mode: 'auto', fields: ['name'], ai: true, onDecline: 'done' },
  set({
    freight: '12.50',
    paid: 1,
    due_on: '2026-01-31T10:00Z',
    at: '09:30',
    tags: [],
    extra: { any: 1 },
    key: null,
  }),
  set({ freight: '${{ record.name }}', name: 12 }),
  where('freight', null),
])('has nothing against %j', (step) => expect(review(step)).toEqual([]));

test.each([
  ['date', ['name', 'data_set']],
  ['code', ['role', 'cost']],
  ['country', ['county_id', 'amount']],
  ['billing_city', ['billing_code', 'billing_state']],
])('offers no name that is far from %s', (word, choices) => expect(closest(word, choices)).toBeUndefined());

test('a list of names that is cut short keeps the nearest', () => {
  const choices = [...Array.from({ length: 40 }, (_, index) => `account_${index}`), 'shipping_address'];

  expect(suggestionFor('ship_addr', choices)).toMatch(/^Choose from: shipping_address, .* and 21 more/);
});

test('curly quotes and odd spaces are named, in a value and in an expression', () => {
  expect(review(set({ name: '“Ana”' }))).toEqual([
    expect.stringMatching(/^warning set.name: .*curly quotes/),
  ]);
  expect(() => compile('record.name == “Ana”')).toThrow('curly quotes');
  expect(() => compile('record.name\u00A0== "Ana"')).toThrow('no-break space');
  expect(closest('ｎａｍｅ', ['name'])).toBe('name');
});

const FILE = 'name: A\ncollection: customers\nsteps:\n  - id: done\n    type: end\n';

test.each([
  [`\`\`\`yaml\n${FILE}\`\`\`\n`, 1, /Markdown/],
  [`Here it is:\n\n\`\`\`yaml\n${FILE}\`\`\`\n`, 3, /Markdown/],
  [`${FILE}~~~\n`, 6, /Markdown/],
  [FILE.replaceAll('  ', '\u00A0\u00A0'), 4, /no-break space/],
  [FILE.replace('    type', '\u00A0\u00A0\u00A0\u00A0type'), 5, /no-break space/],
  [FILE.replace('    type', '\u2003\u2003\u2003\u2003type'), 5, /no-break space/],
])('names what pasting brought along in %j', (text, line, pattern) => {
  expect(parseWorkflow(text).problems).toMatchObject([{ line, message: expect.stringMatching(pattern) }]);
});

test('a fence or a no-break space within a text is not blamed for another mistake', () => {
  const text = `${FILE}    prompt: |\n      \`\`\`\n      \u00A0Indented\n    titel: A\n`;

  expect(parseWorkflow(text).problems).toMatchObject([{ line: 9, message: 'Unknown key "titel".' }]);
});
