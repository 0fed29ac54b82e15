import { describe, expect, test } from 'vitest';
import { settingsSchema } from '../../src/config/settings.ts';
import { itemsOf, render, type Scope } from '../../src/definition/expression.ts';
import { formSchema, mapAnswers, readForm } from '../../src/definition/form.ts';
import { modeOf } from '../../src/definition/graph.ts';
import { stepSchema } from '../../src/definition/kinds/all.ts';
import { splitLinks } from '../../src/definition/links.ts';
import { parseWorkflow, workflowToYaml } from '../../src/definition/yaml.ts';

const scope: Scope = {
  steps: {
    lines: {
      values: { records: [{ price: '0.10', code: '007' }, { price: '98765432109876.54321' }] },
      types: { records: { price: 'Number', code: 'String' } },
    },
  },
  inputs: { values: { note: '${{ created.refund.id }}' } },
  user: { id: 1, email: 'ada@example.com', role: 'support', team: 'operations', level: 'user', tags: {} },
  now: new Date(0),
};

test("decimals stay exact inside a query's records and in each item", () => {
  const items = itemsOf('${{ steps.lines.records }}', scope);

  expect(render('${{ steps.lines.records[0].price + 0.2 }}', scope)).toBe(0.3);
  expect(items.map((item) => render('${{ item.price * 2 }}', { ...scope, item }))).toEqual([
    0.2,
    '197530864219753.08642',
  ]);
  expect(render('${{ item.code }}', { ...scope, item: items[0] })).toBe('007');
});

test('"each" takes a list from the file, and refuses what is no list', () => {
  expect(itemsOf(['a', '${{ user.role }}'], scope)).toEqual(['a', 'support']);
  expect(() => itemsOf('${{ user.role }}', scope)).toThrow('"each" needs a list where it gives text');
});

test('links are set apart from values, and a value that looks like one stays text', () => {
  const set = {
    amount: '${{ 1 + 1 }}',
    note: '${{ inputs.note }}',
    refund_id: '${{ created.refund.id }}',
    label: '${{ steps.lines.records[0].price }} in #${{ created.refund["Refund Id"] }}',
  };

  expect(splitLinks(set, scope)).toEqual({
    values: { amount: 2, note: '${{ created.refund.id }}' },
    links: {
      refund_id: [{ created: 'refund', field: 'id' }],
      label: ['0.10', ' in #', { created: 'refund', field: 'Refund Id' }],
    },
  });
});

test('only a GET goes ahead unasked', () => {
  const call = { id: 'call', type: 'http', connector: 'crm', path: '/' };

  expect(modeOf(stepSchema.parse(call))).toBe('auto');
  expect(modeOf(stepSchema.parse({ ...call, method: 'POST' }))).toBe('confirm');
});

test('a workflow with no collection is written as it was read', () => {
  const text = 'name: Report\nsteps:\n  - id: done\n    type: end\n';
  const { workflow } = parseWorkflow(text);

  expect(workflow.collection).toBe('');
  expect(workflowToYaml(workflow)).toBe(text);
});

describe('a form with a list and records', () => {
  const form = formSchema.parse({
    label: { type: 'record', collection: 'labels' },
    albums: {
      type: 'list',
      required: true,
      of: {
        title: { required: true },
        price: { type: 'number' },
        genre: { type: 'record', collection: 'genres' },
      },
    },
    tags: { type: 'list', of: { name: {} } },
  });

  test('is read item by item, and names its records', () => {
    const { values, types } = readForm(form, {
      label: 7,
      albums: [{ title: 'A', price: '9.5', genre: '2' }],
    });

    expect(values).toEqual({ label: '7', albums: [{ title: 'A', price: 9.5, genre: '2' }], tags: [] });
    expect(types.albums).toEqual({ title: 'String', price: 'Number', genre: 'String' });
    expect(
      mapAnswers(form, values, (value, { collection }) => (collection ? `${collection} ${value}` : value)),
    ).toEqual({
      label: 'labels 7',
      albums: [{ title: 'A', price: 9.5, genre: 'genres 2' }],
      tags: [],
    });
  });

  test.each([
    [[], '"albums" is required.'],
    ['A', '"albums" must be a list, or CSV text'],
    [['A'], '"albums[0]" must be an object with the keys title, price, genre.'],
    [[{ title: 'A' }, {}], '"albums[1].title" is required.'],
    [[{ title: 'A', year: 1 }], '"albums[0].year" is not expected.'],
    [[{ title: 'A', genre: true }], '"albums[0].genre" must be the id of a record.'],
    [Array(1001).fill({ title: 'A' }), '"albums" must have at most 1,000 items.'],
  ])('refuses bad list %#', (albums, message) => {
    expect(() => readForm(form, { albums })).toThrow(message);
  });

  test('nests lists two deep at most', () => {
    const listOf = (of: object) => ({ items: { type: 'list', of } });

    expect(formSchema.safeParse(listOf(listOf({ name: {} }))).success).toBe(true);
    expect(formSchema.safeParse(listOf(listOf(listOf({ name: {} })))).success).toBe(false);
  });
});

test.each([
  [{ connectors: { crm: { type: 'http', url: 'https://crm.example.com', oauth: true } } }, 'Only an MCP'],
  [{ email: { url: 'https://mail.example.com', from: 'a@example.com' } }, 'smtp://'],
  [{ email: { url: 'smtp://mail.example.com', from: 'a@example.com\nBcc: b@example.com' } }, 'one address'],
])('the settings refuse %j', (settings, words) => {
  expect(settingsSchema.safeParse({ database: 'a.db', ...settings }).error.message).toContain(words);
});
