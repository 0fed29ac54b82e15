import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { FUNCTIONS, METHODS } from '../../src/definition/cel/functions.ts';
import { checkWorkflow } from '../../src/definition/check.ts';
import { formFieldSchema } from '../../src/definition/form.ts';
import { STEP_TYPES } from '../../src/definition/graph.ts';
import { kindOf, stepSchema } from '../../src/definition/kinds/all.ts';
import { triggersSchema } from '../../src/definition/triggers/all.ts';
import { workflowSchema } from '../../src/definition/workflow.ts';
import { parseWorkflow } from '../../src/definition/yaml.ts';
import { sampleContext } from './sample-context.ts';

const page = ['workflows', 'steps', 'calls', 'approvals', 'expressions']
  .map((name) => readFileSync(`docs/${name}.md`, 'utf8'))
  .join('');
const examples = [...page.matchAll(/```yaml\n(.*?)```/gs)].map(([, example = '']) => example);

function asWorkflow(example: string): string {
  if (!example.startsWith('- ')) return example;

  const ending = example.includes('type: end') ? '' : '- { id: last, type: end }\n';

  return `name: Example\ncollection: customers\nsteps:\n${example}${ending}`;
}

it.each(examples)('example %# of the workflow language passes the check', (example) => {
  const { workflow, problems } = parseWorkflow(asWorkflow(example));

  expect(problems).toEqual([]);
  expect(workflow && checkWorkflow(workflow, sampleContext)).toEqual([]);
});

it('has an example of every kind of step', () => {
  expect(STEP_TYPES.filter((type) => !examples.join().includes(`type: ${type}`))).toEqual([]);
});

it("lists each kind's own keys", () => {
  const [table = ''] = readFileSync('docs/steps.md', 'utf8').split('\n## ');
  const rows = [...table.matchAll(/^\| \[?`([\w-]+)`[^|]*\|([^|]*)\|/gm)];
  const documented = rows.map(([, type, keys = '']) => [type, keys.match(/\w+(?=`)/g)?.sort()]);

  expect(Object.fromEntries(documented)).toEqual(
    Object.fromEntries(STEP_TYPES.map((type) => [type, Object.keys(kindOf({ type }).keys).sort()])),
  );
});

it('names every key and function', () => {
  const keys = [workflowSchema, triggersSchema, formFieldSchema, ...stepSchema.options].flatMap(({ shape }) =>
    Object.keys(shape),
  );
  const names = [...keys, ...FUNCTIONS.keys(), ...METHODS.keys()];

  expect(
    names.filter((name) => !(page + readFileSync('docs/forms.md', 'utf8')).includes(`\`${name}\``)),
  ).toEqual([]);
});
