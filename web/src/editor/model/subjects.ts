import { named } from '../../../../src/definition/checks/context.ts';
import type { Outline } from '../../../../src/definition/checks/outline.ts';
import { itemSlotsOf } from '../../../../src/definition/checks/write-variables.ts';
import { type Slot, slotsOf } from '../../../../src/definition/form.ts';
import { titleOf } from '../../../../src/definition/graph.ts';
import { member } from '../../../../src/definition/renames/mentions.ts';
import type { Step } from '../../../../src/definition/workflow.ts';
import { creationsIn, type WriteTemplate } from '../../../../src/definition/write-template.ts';

export interface Subject extends Slot {
  group: string;
  expression: string;
  isRequired?: boolean;
}

/** What any step can read. */
export const CIRCUMSTANCES: Subject[] = [
  { name: "Today's date", type: 'Dateonly' as const, expression: 'format(now, "yyyy-MM-dd")' },
  { name: 'The date and time', type: 'Date' as const, expression: 'now' },
  { name: "The user's email", type: 'String' as const, expression: 'user.email' },
].map((subject) => ({ ...subject, group: 'The run', isRequired: true }));

function under(owner: string, group: string, slots: Slot[]): Subject[] {
  return slots.map((slot) => ({ ...slot, group, expression: member(owner, slot.name) }));
}

export function templatesOf(subjects: Subject[]): string[] {
  return subjects.map(({ expression }) => `\${{ ${expression} }}`);
}

export function itemSubjectsOf(write: WriteTemplate, step: Step, outline: Outline): Subject[] {
  return under('item', 'The item', itemSlotsOf(write, step, outline) ?? []);
}

export function createdSubjectsOf(earlier: WriteTemplate[], { context }: Outline): Subject[] {
  return creationsIn(earlier).flatMap(({ name, collection }) =>
    under(member('created', name), name, named(context.collections, collection)?.fields ?? []),
  );
}

/** What an expression of this step can read: its record, the inputs, and the results of earlier steps. */
export function subjectsOf(step: Step, outline: Outline): Subject[] {
  const typedResultsOf = (each: Step): Slot[] => outline.resultsOf(each)?.filter(({ type }) => type) ?? [];
  const earlier = [...outline.steps.values()].filter(
    (each) => each !== step && outline.after(each).has(step),
  );

  return [
    ...under('record', 'The record', outline.collectionOf(step)?.fields ?? []),
    ...under('inputs', 'Inputs', slotsOf(outline.workflow.inputs)),
    ...earlier.flatMap((each) => under(member('steps', each.id), titleOf(each), typedResultsOf(each))),
  ];
}
