import type { Outline } from '../../../../src/definition/checks/outline.ts';
import type { Form } from '../../../../src/definition/form.ts';
import { titleOf } from '../../../../src/definition/graph.ts';
import type { FieldType } from '../../../../src/definition/value.ts';
import type { Step } from '../../../../src/definition/workflow.ts';
import { member } from './comparison.ts';

/** Something that holds a value: a field of a record or of a form. */
export interface Slot {
  name: string;
  type?: FieldType;
  enumValues?: string[];
}

export interface Subject extends Slot {
  group: string;
  expression: string;
}

const TYPES: Record<string, FieldType> = { number: 'Number', boolean: 'Boolean', date: 'Date' };

export function slotsOf(form: Record<string, { type: string } & Pick<Form[string], 'enum'>> = {}): Slot[] {
  return Object.entries(form).map(([name, field]) => ({
    name,
    type: TYPES[field.type] ?? 'String',
    enumValues: field.enum?.map(String),
  }));
}

function resultsOf(step: Step, outline: Outline): Slot[] {
  switch (step.type) {
    case 'get-data':
      return (
        outline.collectionOf(step)?.fields.filter(({ name }) => step.fields?.includes(name) ?? true) ?? []
      );
    case 'load-related-record':
      return outline.loadedBy(step)?.fields ?? [];
    case 'guideline':
      return slotsOf(step.form);
    case 'condition':
      return [{ name: 'answer', type: 'String', enumValues: step.options.map(({ answer }) => answer) }];
    default:
      return [];
  }
}

/** What an expression of this step can read: its record, the inputs, and the results of earlier steps. */
export function subjectsOf(step: Step, outline: Outline): Subject[] {
  const under = (owner: string, group: string, slots: Slot[]): Subject[] =>
    slots.map((slot) => ({ ...slot, group, expression: member(owner, slot.name) }));
  const earlier = [...outline.steps.values()].filter(
    (each) => each !== step && outline.after(each).has(step),
  );

  return [
    ...under('record', 'The record', outline.collectionOf(step)?.fields ?? []),
    ...under('inputs', 'Inputs', slotsOf(outline.workflow.inputs)),
    ...earlier.flatMap((each) => under(member('steps', each.id), titleOf(each), resultsOf(each, outline))),
  ];
}
