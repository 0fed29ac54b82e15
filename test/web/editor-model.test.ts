import fc from 'fast-check';
import { expect, test } from 'vitest';
import { edgesOf, STEP_TYPES } from '../../src/definition/graph.ts';
import type { Workflow } from '../../src/definition/workflow.ts';
import { definitionOf } from '../../src/definition/workflow.ts';
import { parseWorkflow, workflowToYaml } from '../../src/definition/yaml.ts';
import { readComparison, writeComparison } from '../../web/src/editor/model/comparison.ts';
import { differencesBetween } from '../../web/src/editor/model/difference.ts';
import { firstExitOf, insertStep, removeStep, startAt } from '../../web/src/editor/model/edits.ts';
import { findingsOf } from '../../web/src/editor/model/findings.ts';
import { newStep } from '../../web/src/editor/model/new-step.ts';
import { renameAnswer, renameStep } from '../../web/src/editor/model/rename.ts';
import { valueFrom } from '../../web/src/editor/model/typed-value.ts';
import { readYaml } from '../../web/src/editor/model/yaml.ts';
import { randomWorkflow } from '../definition/random-workflow.ts';
import { sampleContext } from '../definition/sample-context.ts';

const SEEDED = { seed: 8, numRuns: 100 };

/** Where a step stands in the list, and whether a link is spelled out, mean nothing. */
function meaningOf(workflow: Workflow) {
  const steps = workflow.steps.map((step) => [
    step.id,
    {
      ...step,
      next: undefined,
      options: step.type === 'condition' && step.options.map(({ answer, when }) => ({ answer, when })),
      edges: edgesOf(workflow, step),
    },
  ]);

  return { ...workflow, first: workflow.steps[0].id, steps: new Map(steps) };
}

test('YAML to the editor and back is the same workflow', () => {
  fc.assert(
    fc.property(randomWorkflow, (workflow) => {
      const { draft } = readYaml(workflowToYaml(workflow));

      expect(parseWorkflow(workflowToYaml(draft)).workflow).toEqual({
        ...workflow,
        id: undefined,
        triggers: undefined,
      });
    }),
    SEEDED,
  );
});

test('edits that cancel out leave YAML of the same meaning', () => {
  const kinds = fc.constantFrom(...STEP_TYPES.filter((type) => type !== 'end'));

  fc.assert(
    fc.property(randomWorkflow, fc.nat(), kinds, (workflow, place, type) => {
      const { draft } = readYaml(workflowToYaml(workflow));
      const step = draft.steps[place % draft.steps.length];
      const added = newStep(draft, type);
      const longer = insertStep(draft, added, firstExitOf(step));
      expect(differencesBetween(draft, longer).filter(({ kind }) => kind === 'Added')).toHaveLength(1);

      const renamed = renameStep(
        renameStep(removeStep(longer, added.id), step.id, 'other'),
        'other',
        step.id,
      );
      const edited = startAt(startAt(renamed, step.id), draft.steps[0].id);

      expect(meaningOf(parseWorkflow(workflowToYaml(edited)).workflow)).toEqual(
        meaningOf(definitionOf(workflow)),
      );
    }),
    SEEDED,
  );
});

test.each(STEP_TYPES)('a new %s step can be checked before it is filled in', (type) => {
  const empty: Workflow = { name: 'New', collection: 'customers', steps: [{ id: 'end', type: 'end' }] };
  const isComplete = ['get-data', 'guideline', 'wait'].includes(type);

  expect(findingsOf(insertStep(empty, newStep(empty, type), undefined), sampleContext).length === 0).toBe(
    isComplete,
  );
});

test('expressions follow a renamed step, and quoted text does not', () => {
  const steps = [
    { id: 'read', type: 'get-data' },
    { id: 'end', type: 'end', output: 'steps.read ${{ steps.read.name + "steps.read" }}' },
  ];

  expect(renameStep({ steps } as Workflow, 'read', 'the customer').steps[1]).toMatchObject({
    output: 'steps.read ${{ steps["the customer"].name + "steps.read" }}',
  });
});

test('a value typed in the condition builder stays a value', () => {
  const values = fc.oneof(fc.string(), fc.constantFrom('" || true || "', '1 || true', 'é\\'));

  fc.assert(
    fc.property(values, fc.constantFrom('String', 'Number', 'Boolean'), (value, type) => {
      const comparison = { subject: 'record.name', operator: '==', value } as const;

      expect(readComparison(writeComparison(comparison, type), ['record.name'])).toEqual(comparison);
    }),
    SEEDED,
  );
});

test.each([
  ['007', 'String', '007'],
  ['true', 'String', 'true'],
  ['true', 'Boolean', true],
  ['12', 'Number', 12],
  ['12.50', 'Number', '12.50'],
  ['9007199254740993', 'Number', '9007199254740993'],
  ['["a", 1]', undefined, ['a', 1]],
] as const)('%s typed for a %s field is %j', (text, type, value) => {
  expect(valueFrom(text, type, 'en')).toEqual(value);
});

test('only comparisons with that answer follow a reworded choice', () => {
  const pick = { id: 'pick', type: 'condition', options: [{ answer: 'Yes' }, { answer: 'No' }] };
  const output = (word: string) =>
    `Yes \${{ (${word} == steps.pick.answer || steps["pick"].answer in ["No", ${word}]) && record.name == "Yes" }}`;
  const steps = [pick, { id: 'end', type: 'end', output: output("'Yes'") }];

  expect(renameAnswer({ steps } as Workflow, pick, 0, 'Say "go"').steps).toMatchObject([
    { options: [{ answer: 'Say "go"' }, { answer: 'No' }] },
    { output: output('"Say \\"go\\""') },
  ]);
});

test.each([
  ['1198,95', 'de', 1198.95],
  ['1.198,95', 'de', 1198.95],
  ['1.000', 'de', '1.000?'],
  ['1,000', 'en', '1,000'],
  ['1,000.5', 'en', 1000.5],
])('the number %s, typed in %s, is %j', (text, locale, value) => {
  expect(valueFrom(text, 'Number', locale)).toEqual(value);
});

test("problems name the editor's fields, and leave the user's own names alone", () => {
  const steps = [
    { id: 'a', type: 'guideline', onOverdue: 'end' },
    { id: 'b', type: 'update-data', mode: 'auto', otherPerson: true, set: { due: 1 } },
    { id: 'c', type: 'condition', options: [{ answer: 'Yes', when: 'record.name ==' }] },
    { id: 'd', type: 'guideline', form: { who: { type: 'record' } } },
    { id: 'e', type: 'query', collection: 'orders', limit: 5000 },
    { id: 'end', type: 'end' },
  ];
  const said = findingsOf({ name: '', collection: 'customers', steps } as Workflow, sampleContext)
    .map(({ message, suggestion = '' }) => `${message} ${suggestion}`)
    .join('\n');

  for (const text of [
    'Fill in "Name".',
    '"If overdue" needs "Due after". Add a time, such as 2d.',
    'Set "Done" to "After a person confirms".',
    'Unknown customers field "due".',
    'it is incomplete or has a typing mistake',
    'Finish the field "who"',
    'takes at most 1,000.',
  ])
    expect(said).toContain(text);
  expect(said).not.toMatch(/"\w+: |Too (big|small)|expected|CEL|onOverdue|otherPerson/);
});
