/// <reference path="./bpmn-moddle.d.ts" />
import { BpmnModdle } from 'bpmn-moddle';
import { CountersignError } from '../errors.ts';

/** The properties read or written here, of whichever BPMN element has them. */
export interface Element {
  $type: string;
  $parent?: Element;
  $instanceOf(type: string): boolean;
  id: string;
  name?: string;
  text?: string;
  body?: string;
  documentation?: Element[];
  extensionElements?: { values?: Element[] };
  rootElements?: Element[];
  participants?: Element[];
  messageFlows?: Element[];
  flowElements?: Element[];
  artifacts?: Element[];
  laneSets?: Element[];
  childLaneSet?: Element;
  lanes?: Element[];
  flowNodeRef?: Element[];
  eventDefinitions?: Element[];
  eventDefinitionRef?: Element[];
  loopCharacteristics?: Element;
  attachedToRef?: Element;
  messageRef?: Element;
  signalRef?: Element;
  errorRef?: Element;
  escalationRef?: Element;
  processRef?: Element;
  calledElement?: string;
  cancelActivity?: boolean;
  triggeredByEvent?: boolean;
  isForCompensation?: boolean;
  startQuantity?: number;
  completionQuantity?: number;
  eventGatewayType?: string;
  isSequential?: boolean;
  testBefore?: boolean;
  loopMaximum?: number;
  loopCondition?: Element;
  loopCardinality?: Element;
  completionCondition?: Element;
  condition?: Element;
  timeCycle?: Element;
  timeDuration?: Element;
  timeDate?: Element;
  sourceRef?: Element;
  targetRef?: Element;
  conditionExpression?: Element;
  default?: Element;
  incoming?: Element[];
  outgoing?: Element[];
}

export const DATA_ELEMENT = 'countersign:Data';

export const moddle: BpmnModdle<Element> = new BpmnModdle<Element>({
  countersign: {
    name: 'Countersign',
    prefix: 'countersign',
    uri: 'urn:countersign:bpmn:1',
    xml: { tagAlias: 'lowerCase' },
    types: [
      { name: 'Data', superClass: ['Element'], properties: [{ name: 'body', isBody: true, type: 'String' }] },
    ],
  },
});

const MAX_REASONS = 30;

/** `parallelGateway "Split" (Gateway_1)` */
export function describe({ $type, name, id }: Element): string {
  const kind = $type.replace(/^\w+:(.)/, (_, initial: string) => initial.toLowerCase());
  const label = name?.trim() ? ` "${oneLine(name)}"` : '';

  return `${kind}${label}${id ? ` (${id})` : ''}`;
}

/** As somebody who has drawn the diagram knows it. */
export function inWords({ $type, name, id }: Element): string {
  const kind = $type
    .replace(/^\w+:/, '')
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();

  return name?.trim() ? `${kind} "${oneLine(name)}"` : `${kind} (${id})`;
}

export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}\p{Cs}\uFFFE\uFFFF]+/gu, ' ').trim();
}

export function refusal(heading: string, reasons: string[]): CountersignError {
  const more = reasons.length > MAX_REASONS ? [`and ${reasons.length - MAX_REASONS} more`] : [];
  const lines = [...reasons.slice(0, MAX_REASONS), ...more].map((reason) => `- ${reason}`);

  return new CountersignError('invalid_input', [heading, ...lines].join('\n'));
}

/** The element's name on one line, or else its id. */
export function nameOf({ name, id }: Element): string {
  return oneLine(name ?? '') || id;
}

/** What an event waits for or gives off. */
export function triggersOf({ eventDefinitions = [], eventDefinitionRef = [] }: Element): Element[] {
  return [...eventDefinitions, ...eventDefinitionRef];
}

/** `Timer` for an event whose one trigger is a timer, `None` without a trigger and `Multiple` with several. */
export function triggerKindOf(event: Element): string {
  const [trigger, ...others] = triggersOf(event);
  if (others.length > 0) return 'Multiple';

  return trigger?.$type.replace(/^bpmn:|EventDefinition$/g, '') ?? 'None';
}

export function documentationOf(element: Element): string | undefined {
  return element.documentation?.map(({ text }) => text ?? '').join('\n\n');
}

export function flowsInto(element: Element): Element[] {
  return element.$parent?.flowElements?.filter(({ targetRef }) => targetRef === element) ?? [];
}
