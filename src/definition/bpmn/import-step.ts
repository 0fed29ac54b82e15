import { titleOf } from '../graph.ts';
import type { Step, StepOf } from '../workflow.ts';
import { freshNames } from './ids.ts';
import { describe, documentationOf, type Element, oneLine, refusal } from './model.ts';
import { editedText, isEdited, type SavedFlow, type SavedStep, savedIn, savedStepSchema } from './saved.ts';
import { CANNOT_IMPORT } from './supported.ts';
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

const MAX_ANSWER_LENGTH = 190;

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

function labelOf({ flow, to }: Exit): string {
  const texts = [flow.name, flow.conditionExpression?.body, flow.targetRef?.name].map((text) =>
    oneLine(text ?? ''),
  );

  return (texts.find(Boolean) ?? to).slice(0, MAX_ANSWER_LENGTH);
}

function optionsOf(exits: Exit[], original: Option[] | undefined): Option[] {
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
  const title = isEdited(element.name, titleOf(step)) ? element.name?.trim() || undefined : step.title;
  const edited = step.type === 'wait' ? withEditedWait(element, step) : step;

  return { ...edited, id, title, prompt: editedText(documentationOf(element), step.prompt) };
}

/** Another tool's conditions are in its own language, so a person reads them and decides. */
function foreignStep({ element, id }: Shape, onward: Exit[], notes: string[]): Step {
  const conditions = onward
    .filter((exit) => exit.flow.name && conditionOf(exit))
    .map((exit) => `${labelOf(exit)}: ${conditionOf(exit)}`);
  const paragraphs = [documentationOf(element), ...notes, ...conditions].map((text) => text?.trim());
  const literal = (text: string | undefined): string | undefined =>
    text?.replaceAll('${{', () => "${{ '${{' }}") || undefined;
  const texts = {
    title: literal(element.name?.trim()),
    prompt: literal(paragraphs.filter(Boolean).join('\n\n')),
  };

  const type = plainTypeOf(element);
  if (type !== 'condition') return { id, type, ...texts };

  // A gateway that only merges flows leaves nothing to decide.
  return { id, type, ...texts, mode: onward.length > 1 ? 'manual' : 'auto', options: [] };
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

/** Every link of the result is spelled out. BPMN lets a path simply stop: that one leads to `implicitEnd`. */
export function stepOf(shape: Shape, exits: Exit[], notes: string[], implicitEnd: string): Step {
  const { element, saved } = shape;
  const ofKind = (...kinds: Exit['kind'][]): Exit[] => exits.filter(({ kind }) => kinds.includes(kind));
  const onward = ofKind('next', 'option');
  const step = saved ? keptStep(shape, saved.step) : foreignStep(shape, onward, notes);
  if (step.type === 'end') return step;

  const exceptions = {
    onDecline: onlyTarget(element, ofKind('decline')),
    onOverdue: onlyTarget(element, ofKind('overdue')),
    onError: onlyTarget(element, ofKind('error')),
  };
  if (step.type === 'parallel') {
    const branches = ofKind('branch').map(({ to }) => to);

    return { ...step, ...exceptions, branches, next: joinOf(element, onward) };
  }
  if (step.type !== 'condition')
    return { ...step, ...exceptions, next: onlyTarget(element, onward) ?? implicitEnd };

  const options = optionsOf(onward, saved && step.options);

  return {
    ...step,
    ...exceptions,
    options: options.length > 0 ? options : [{ answer: 'Continue', next: implicitEnd }],
  };
}
