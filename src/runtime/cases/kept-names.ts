import type { Form } from '../../definition/form.ts';
import type { KeptName, SavedCase } from '../../definition/test-case.ts';
import type { Value, Values } from '../../definition/value.ts';
import type { Workflow } from '../../definition/workflow.ts';

/** By its old name, each thing as it was and as it is. */
type Pairs = Map<string, [was: KeptName, is: KeptName]>;

function fieldsOf(form: Form = {}): KeptName[] {
  return Object.entries(form).map(([name, field]) => ({
    name,
    type: field.type,
    title: field.label,
    fields: field.of && fieldsOf(field.of),
    choices: field.enum?.map((choice) => ({ name: String(choice) })),
  }));
}

export function namesIn({ inputs, steps }: Workflow): NonNullable<SavedCase['names']> {
  return {
    inputs: fieldsOf(inputs),
    steps: steps.map((step) => ({
      name: step.id,
      type: step.type,
      title: step.title,
      fields: step.type === 'guideline' ? fieldsOf(step.form) : undefined,
      choices: step.type === 'condition' ? step.options.map(({ answer }) => ({ name: answer })) : undefined,
    })),
  };
}

/** What is gone has become something new of its type: the one with its title, or else the one in its place. */
function paired(before: KeptName[] = [], after: KeptName[] = []): Pairs {
  const pairs: Pairs = new Map();
  const free = new Set(after);
  const hasItsPlace = (was: KeptName, is: KeptName): boolean => {
    const above = before[before.indexOf(was) - 1];

    return after[after.indexOf(is) - 1] === (above && (pairs.get(above.name)?.[1] ?? above));
  };
  const likenesses: ((was: KeptName, is: KeptName) => boolean)[] = [
    (was, is) => was.name === is.name,
    (was, is) => was.type === is.type && was.title !== undefined && was.title === is.title,
    (was, is) => was.type === is.type && hasItsPlace(was, is),
    (was, is) => was.type === is.type && before.indexOf(was) === after.indexOf(is),
  ];

  for (const isLike of likenesses) {
    for (const was of before.filter(({ name }) => !pairs.has(name))) {
      const is = [...free].find((each) => isLike(was, each));
      if (!is) continue;

      pairs.set(was.name, [was, is]);
      free.delete(is);
    }
  }

  return pairs;
}

function nameIn(pairs: Pairs, name: string): string {
  return pairs.get(name)?.[1].name ?? name;
}

function renamedValue(value: Value, was?: KeptName, is?: KeptName): Value {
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
