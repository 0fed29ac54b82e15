import type { Finding } from '../document/problem.ts';
import { type Form, mustBeGiven, slotsOf } from '../form.ts';
import type { Key, Place } from '../kinds/kind.ts';
import { type Values, valuesSchema } from '../value.ts';
import { checkName, named, namesOf } from './context.ts';

interface Calling {
  workflow: string;
  inputs?: Values;
}

/** `collection` is that of the records which the child would get: empty for none, and absent if it is not known. */
export function callableOn(collection: string | undefined, { context, workflowName }: Place): string[] {
  return namesOf(
    context.workflows.filter((each) => each.collection === collection && each.name !== workflowName),
  );
}

/** `misfit` is asked about the collection of a child that exists. */
export function checkChild(
  name: string,
  { context, workflowName }: Place,
  misfit: (collection: string) => Omit<Finding, 'path'> | undefined,
): Finding[] {
  const path = ['workflow'];

  if (name === workflowName) {
    return [{ path, message: 'A workflow cannot run itself.', suggestion: 'Loop back with "next" instead.' }];
  }

  const child = named(context.workflows, name);
  if (!child) return checkName('workflow', name, namesOf(context.workflows), path);

  const complaint = misfit(child.collection);

  return complaint ? [{ path, ...complaint }] : [];
}

function inputsOfChild({ workflow }: Calling, { context }: Place): Form | undefined {
  const child = named(context.workflows, workflow);

  return child && (child.inputs ?? {});
}

/** The key by which a step gives its workflow inputs. A kind spreads `shape` into its schema, and `keys` into its own. */
export const childInputs = {
  shape: { inputs: valuesSchema.optional() },
  keys: {
    inputs: {
      holds: 'template',
      isPublic: false,
      label: 'Its inputs',
      input: { widget: 'values', slots: (step, place) => slotsOf(inputsOfChild(step, place)) },
    },
  } satisfies Record<string, Key<Calling>>,
};

/** An input that the step does not give is the run's own of that name, or else empty. */
export function checkChildInputs(step: Calling, place: Place): Finding[] {
  const form = inputsOfChild(step, place);
  if (!form || !step.inputs) return [];

  const given = Object.keys(step.inputs);
  const missing = Object.keys(form).filter(
    (name) => form[name] && mustBeGiven(form[name]) && !given.includes(name) && !place.inputs.includes(name),
  );

  return [
    ...given.flatMap((name) =>
      checkName(`"${step.workflow}" input`, name, Object.keys(form), ['inputs', name]),
    ),
    ...missing.map((name) => ({
      path: ['inputs'],
      message: `"${step.workflow}" requires the input "${name}".`,
      suggestion: 'Add it to "inputs".',
    })),
  ];
}
