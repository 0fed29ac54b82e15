import { withAside } from '../definition/asides.ts';
import { titleOf } from '../definition/graph.ts';
import type { Step, StepOf } from '../definition/workflow.ts';
import { freshNames } from './ids.ts';
import { describe, documentationOf, type Element, oneLine, refusal } from './model.ts';
import { editedText, isEdited, type SavedFlow, type SavedStep, savedIn, savedStepSchema } from './saved.ts';
import { assertStillFits, CANNOT_IMPORT } from './supported.ts';
import { withEditedWait } from './waits.ts';

/** A flow that leaves an element, with the id of the step that it leads to. */
export interface Exit extends SavedFlow {
  flow: Element;
  to: string;
}

export interface Shape {
  element: Element;
  id: string;
  saved: SavedStep | undefined;
}

type Option = StepOf<'condition'>['options'][number];

export const MAX_ANSWER_LENGTH = 190;

function plainTypeOf(element: Element): 'end' | 'condition' | 'guideline' {
  if (element.$type === 'bpmn:EndEvent') return 'end';

  return element.$type === 'bpmn:ExclusiveGateway' ? 'condition' : 'guideline';
}

/** An element that was changed into another kind of shape starts afresh. A copy gets an id of its own. */
export function shapeOf(element: Element): Shape {
  const data = savedIn(element, savedStepSchema);
  const savedType =
    data?.step.type === 'end' || data?.step.type === 'condition' ? data.step.type : 'guideline';
  const isForkAsSaved = (data?.step.type === 'parallel') === (element.$type === 'bpmn:ParallelGateway');
  const saved = savedType === plainTypeOf(element) && isForkAsSaved ? data : undefined;

  return { element, saved, id: saved?.element === element.id ? saved.step.id : element.id };
}

function conditionOf({ flow }: Exit): string | undefined {
  return flow.conditionExpression?.body;
}

export function labelOf({ flow, to }: Exit): string {
  const texts = [flow.name, flow.conditionExpression?.body, flow.targetRef?.name].map((text) =>
    oneLine(text ?? ''),
  );

  return (texts.find(Boolean) ?? to).slice(0, MAX_ANSWER_LENGTH);
}

export function optionsOf(exits: Exit[], original: Option[] | undefined): Option[] {
  const freshAnswer = freshNames([], ' ');
  const rankOf = (exit: Exit): number => {
    const index = original?.findIndex(({ answer }) => answer === exit.answer) ?? -1;

    return index === -1 ? Number.MAX_SAFE_INTEGER : index;
  };

  return exits
    .toSorted((left, right) => rankOf(left) - rankOf(right))
    .map((exit) => {
      const option = original?.[rankOf(exit)];
      const answer = option && !isEdited(exit.flow.name, option.answer) ? option.answer : labelOf(exit);
      const when = original && editedText(conditionOf(exit), option?.when);

      return { answer: freshAnswer(answer), when, next: exit.to };
    });
}

function keptStep({ element, id }: Shape, step: Step): Step {
  const title = isEdited(element.name, titleOf(step)) ? oneLine(element.name ?? '') || undefined : step.title;
  const edited = step.type === 'wait' ? withEditedWait(element, step) : step;

  return { ...edited, id, title, prompt: editedText(documentationOf(element), step.prompt) };
}

function onlyTarget(element: Element, exits: Exit[]): string | undefined {
  if (exits.length <= 1) return exits[0]?.to;

  throw refusal(CANNOT_IMPORT, [`${describe(element)}, with ${exits.length} flows that leave it at once`]);
}

function joinOf(fork: Element, onward: Exit[]): string {
  const join = onlyTarget(fork, onward);
  if (join !== undefined) return join;

  throw refusal(CANNOT_IMPORT, [`${describe(fork)}, without the gateway that joins its branches`]);
}

export function exceptionsOf(
  element: Element,
  exits: Exit[],
): Pick<Step, 'onDecline' | 'onOverdue' | 'onError'> {
  const targetOf = (kind: Exit['kind']): string | undefined =>
    onlyTarget(
      element,
      exits.filter((exit) => exit.kind === kind),
    );

  return { onDecline: targetOf('decline'), onOverdue: targetOf('overdue'), onError: targetOf('error') };
}

/** Every link of the result is spelled out. BPMN lets a path simply stop: that one leads to `implicitEnd`. */
export function exportedStep(shape: Shape, saved: Step, exits: Exit[], implicitEnd: string): Step {
  const { element } = shape;
  assertStillFits(element);

  const ofKind = (...kinds: Exit['kind'][]): Exit[] => exits.filter(({ kind }) => kinds.includes(kind));
  const onward = ofKind('next', 'option');
  const step = withAside(keptStep(shape, saved), 'refusal', onlyTarget(element, ofKind('refusal')));
  if (step.type === 'end') return step;

  const exceptions = exceptionsOf(element, exits);
  if (step.type === 'parallel') {
    const branches = ofKind('branch').map(({ to }) => to);

    return { ...step, ...exceptions, branches, next: joinOf(element, onward) };
  }
  if (step.type !== 'condition')
    return { ...step, ...exceptions, next: onlyTarget(element, onward) ?? implicitEnd };

  const options = optionsOf(onward, step.options);

  return {
    ...step,
    ...exceptions,
    options: options.length > 0 ? options : [{ answer: 'Continue', next: implicitEnd }],
  };
}
