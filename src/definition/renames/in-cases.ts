import type { SavedCase } from '../test-case.ts';
import type { Value, Values } from '../value.ts';
import type { Workflow } from '../workflow.ts';
import { type Named, namesIn } from './names.ts';
import { type Pairs, paired } from './pairs.ts';

function nameIn(pairs: Pairs, name: string): string {
  return pairs.get(name)?.[1].name ?? name;
}

function renamedValue(value: Value, was?: Named, is?: Named): Value {
  if (Array.isArray(value)) return value.map((item) => renamedValue(item, was, is));
  if (value === null) return value;
  if (typeof value === 'object') return renamedValues(value, paired(was?.fields, is?.fields));

  const choice = nameIn(paired(was?.choices, is?.choices), String(value));

  return choice === String(value) ? value : choice;
}

function renamedValues(values: Values, fields: Pairs): Values {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [
      nameIn(fields, name),
      renamedValue(value, ...(fields.get(name) ?? [])),
    ]),
  );
}

/** The case in the names that the workflow has now. What it expects to be written, called and given back stays. */
export function inNamesOf(workflow: Workflow, testCase: SavedCase): SavedCase {
  const { names: kept, inputs, script, expect } = testCase;
  if (!kept) return testCase;

  const names = namesIn(workflow);
  const steps = paired(kept.steps, names.steps);
  const atItsStep = (doing: Values): Values =>
    typeof doing.step === 'string' ? { ...doing, step: nameIn(steps, doing.step) } : doing;

  return {
    ...testCase,
    names,
    inputs: inputs && renamedValues(inputs, paired(kept.inputs, names.inputs)),
    script: script?.map(({ step, answer, values, ...line }) => {
      const [was, is] = steps.get(step) ?? [];

      return {
        step: nameIn(steps, step),
        ...line,
        ...(answer !== undefined && { answer: nameIn(paired(was?.choices, is?.choices), answer) }),
        ...(values && { values: renamedValues(values, paired(was?.fields, is?.fields)) }),
      };
    }),
    expect: expect && {
      ...expect,
      ...(expect.path && { path: expect.path.map((id) => nameIn(steps, id)) }),
      ...(expect.approvals && { approvals: expect.approvals.map(atItsStep) }),
      ...(expect.calls && { calls: expect.calls.map(atItsStep) }),
    },
  };
}

/** A case that does not say which names it is written in is taken to have those of this workflow. */
export function writtenFor(workflow: Workflow, testCase: SavedCase): SavedCase {
  return testCase.names ? testCase : { ...testCase, names: namesIn(workflow) };
}
