import type { Step } from '../definition/workflow.ts';
import { literal, type Origin, type Texts, type WorkflowBuilder } from './builder.ts';
import { type Exit, labelOf, type Shape } from './import-step.ts';
import { documentationOf, type Element, oneLine } from './model.ts';

/** An element from another tool, with all that is needed to make its steps. The first of them has its `id`. */
export interface Node extends Origin {
  builder: WorkflowBuilder;
  id: string;
  exits: Exit[];
  /** The other elements of its scope. */
  siblings: Shape[];
}

export function textsOf({ builder, element }: Node, ...more: (string | undefined)[]): Texts {
  const paragraphs = [documentationOf(element), ...(builder.notes.get(element) ?? []), ...more];

  return {
    title: literal(oneLine(element.name ?? '')),
    prompt: literal(
      paragraphs
        .map((text) => text?.trim())
        .filter(Boolean)
        .join('\n\n'),
    ),
  };
}

/** Another tool's conditions are in its own language, so a person reads them and decides. */
export function conditionsOf(exits: Exit[]): string[] {
  return exits
    .filter(({ flow }) => flow.name && flow.conditionExpression?.body)
    .map((exit) => `${labelOf(exit)}: ${exit.flow.conditionExpression?.body}`);
}

export function add(node: Node, step: Step): string {
  return node.builder.add(step, node);
}

export function boundariesOf(element: Element, siblings: Shape[]): Shape[] {
  return siblings.filter((shape) => shape.element.attachedToRef === element);
}
