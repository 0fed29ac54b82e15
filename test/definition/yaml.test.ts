import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseWorkflow, workflowToYaml } from '../../src/definition/yaml.ts';
import { randomWorkflow } from './random-workflow.ts';

const HEAD = 'name: Test\ncollection: customers\nsteps:\n';

function withOutput(output: string): string {
  return `${HEAD}  - id: done\n    type: end\n    output: ${output}\n`;
}

it('writes and reads back any workflow', () => {
  fc.assert(
    fc.property(randomWorkflow, (workflow) => {
      expect(parseWorkflow(workflowToYaml(workflow))).toEqual({ workflow, problems: [] });
    }),
    { seed: 3, numRuns: 150 },
  );
});

it('never alters a number', () => {
  const { workflow } = parseWorkflow(
    withOutput('[9007199254740993, 98765432109876.54321, 1.50, 01234, 0x10, .inf]'),
  );

  expect(workflow?.steps[0]).toMatchObject({
    output: ['9007199254740993', '98765432109876.54321', 1.5, '01234', 16, '.inf'],
  });
});

it('reads a file with a byte order mark, CRLF and document markers as a clean one', () => {
  const clean = withOutput('|\n      Chloé\n      two');

  expect(parseWorkflow(`\uFEFF---\n${clean}---\n`.replaceAll('\n', '\r\n'))).toEqual(parseWorkflow(clean));
});

it('expands an alias', () => {
  expect(parseWorkflow(withOutput('[&a [1], *a]')).workflow?.steps[0]).toMatchObject({ output: [[1], [1]] });
});

it.each([
  ['  - id: a\n    type: end\n    titel: x', 6, 'Unknown key "titel"', 'Did you mean "title"?'],
  ['  - id: a\n    type: get_data', 5, '"type" cannot be "get_data"', 'Did you mean "get-data"?'],
  ['  - id: a', 4, '"type" needs a valid value', 'Choose from: get-data'],
  ['  - { id: a, type: escalation }', 4, '"inbox" is missing', 'Add it'],
  ['  - { id: 1, type: end }', 4, '"id" must be text', 'quotes'],
  ['  - { id: a, type: end, mode: Auto }', 4, '"mode" cannot be "Auto"', 'Did you mean "auto"?'],
  ['  - { id: a, type: end, output: ${{ now }} }', 4, 'not valid YAML', 'quotes'],
  ['  - id: a\n    type: end\n    output: !record.active', 6, 'not valid YAML', 'quotes'],
  ['  - id:\u00A0a\n    type: end', 4, 'not valid YAML', 'no-break spaces'],
  ['  - id: a\n\ttype: end', 5, 'not valid YAML', 'spaces'],
  ['  - { id: a, type: end, title: *bold }', 4, 'no anchor', 'Quote'],
  [
    '  - id: a\n    type: load-related-record\n    relation: r\n    filter:\n      aggregator: And\n      conditions:\n        - { field: f, operator: Equals }',
    10,
    '"operator" cannot be "Equals"',
    'Did you mean "Equal"?',
  ],
])('gives the line and a suggestion for %j', (steps, line, message, suggestion) => {
  expect(parseWorkflow(`${HEAD}${steps}\n`)).toEqual({
    problems: [
      { line, message: expect.stringContaining(message), suggestion: expect.stringContaining(suggestion) },
    ],
  });
});

const laughs = Array.from({ length: 9 }, (_, level) => `&a${level + 1} [${`*a${level}, `.repeat(9)}]`);

it.each([
  ['nothing', '# only a comment\n', 'empty'],
  ['two documents', `${withOutput('1')}---\nname: x`, 'more than one'],
  ['a repeated key', withOutput('{ a: 1, a: 2 }'), 'written twice'],
  ['a prototype key', withOutput('{ __proto__: 1 }'), '__proto__'],
  ['size', withOutput('a'.repeat(500_000)), 'longer than 500,000'],
  ['tokens', withOutput(`[${'1,'.repeat(50_000)}]`), 'more than 100,000 YAML tokens'],
  ['flow nesting', withOutput('['.repeat(100_000)), 'nested more than 40'],
  ['block nesting', '- '.repeat(100_000), 'nested more than 40'],
  ['a circular alias', withOutput('&a [*a]'), 'nested more than 40'],
  ['many aliases', withOutput(`[&a 1, ${'*a, '.repeat(101)}]`), 'more than 100 aliases'],
  ['aliases of aliases', withOutput(`[&a0 x, ${laughs.join(', ')}]`), 'aliases expand'],
  ['aliases of empty lists', withOutput(`[&a0 [], ${laughs.join(', ')}]`), 'aliases expand'],
])('refuses %s', (_, text, message) => {
  expect(parseWorkflow(text)).toMatchObject({ problems: [{ message: expect.stringContaining(message) }] });
});
