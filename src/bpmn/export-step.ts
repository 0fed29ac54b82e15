import { modeOf, titleOf } from '../definition/graph.ts';
import { kindOf } from '../definition/kinds/all.ts';
import type { Size } from '../definition/layout.ts';
import type { Step, StepOf } from '../definition/workflow.ts';
import { type Element, moddle } from './model.ts';
import { forXml, type SavedStep, save } from './saved.ts';
import { timerOf } from './waits.ts';

export const EVENT_SIZE: Size = { width: 36, height: 36 };

const GATEWAY_SIZE: Size = { width: 50, height: 50 };
const TASK_SIZE: Size = { width: 120, height: 80 };

const ELEMENT_TYPES = {
  end: 'bpmn:EndEvent',
  gateway: 'bpmn:ExclusiveGateway',
  fork: 'bpmn:ParallelGateway',
  call: 'bpmn:CallActivity',
};

/** What the elements of one file share. */
export interface Sheet {
  freshId(base: string): string;
  /** By the event's name. They stand beside the process. */
  messages: Map<string, Element>;
  inBranches: Set<string>;
}

export function sizeOf(element: Element): Size {
  if (element.$instanceOf('bpmn:Event')) return EVENT_SIZE;

  return element.$instanceOf('bpmn:Gateway') ? GATEWAY_SIZE : TASK_SIZE;
}

export function documentation(text: string | undefined): Element[] {
  return text ? [moddle.create('bpmn:Documentation', { text: forXml(text) })] : [];
}

function messageNamed(name: string, { messages, freshId }: Sheet): Element {
  const message =
    messages.get(name) ?? moddle.create('bpmn:Message', { id: freshId('Message'), name: forXml(name) });
  messages.set(name, message);

  return message;
}

/** An event has one way out, so a wait with more is drawn as a task. */
function waitElement(step: StepOf<'wait'>, sheet: Sheet): [type: string, properties: object] {
  const messageRef = step.event === undefined ? undefined : messageNamed(step.event, sheet);
  if (step.onOverdue ?? step.onError ?? step.onDecline) {
    return messageRef ? ['bpmn:ReceiveTask', { messageRef }] : ['bpmn:Task', {}];
  }

  const id = sheet.freshId('Definition');
  const definition = messageRef
    ? moddle.create('bpmn:MessageEventDefinition', { id, messageRef })
    : timerOf(step, id);

  return ['bpmn:IntermediateCatchEvent', { eventDefinitions: [definition] }];
}

function markersOf(step: Step, { freshId, inBranches }: Sheet): object {
  if (step.type === 'for-each') {
    return {
      loopCharacteristics: moddle.create('bpmn:MultiInstanceLoopCharacteristics', { isSequential: true }),
    };
  }

  // An end in one branch ends the others too.
  return step.type === 'end' && inBranches.has(step.id)
    ? { eventDefinitions: [moddle.create('bpmn:TerminateEventDefinition', { id: freshId('Definition') })] }
    : {};
}

function elementFor(step: Step, sheet: Sheet): [type: string, properties: object] {
  if (step.type === 'wait') return waitElement(step, sheet);

  const { shape } = kindOf(step);
  if (shape !== 'task' && shape !== 'wait') return [ELEMENT_TYPES[shape], markersOf(step, sheet)];

  return [modeOf(step) === 'auto' && !step.approval ? 'bpmn:ServiceTask' : 'bpmn:UserTask', {}];
}

export function nodeOf(step: Step, id: string, position: number, sheet: Sheet): Element {
  const [type, properties] = elementFor(step, sheet);

  return moddle.create(type, {
    id,
    name: forXml(titleOf(step)),
    documentation: documentation(step.prompt),
    extensionElements: save({ element: id, position, step } satisfies SavedStep),
    ...properties,
  });
}
