import type { Outline } from '../../../../src/definition/checks/outline.ts';
import { type Slot, slotsOf } from '../../../../src/definition/form.ts';
import { titleOf } from '../../../../src/definition/graph.ts';
import type { Step } from '../../../../src/definition/workflow.ts';
import { member } from './comparison.ts';

export interface Subject extends Slot {
  group: string;
  expression: string;
}

/** What an expression of this step can read: its record, the inputs, and the results of earlier steps. */
export function subjectsOf(step: Step, outline: Outline): Subject[] {
  const under = (owner: string, group: string, slots: Slot[]): Subject[] =>
    slots.map((slot) => ({ ...slot, group, expression: member(owner, slot.name) }));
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
