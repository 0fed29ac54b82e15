import { parseDate } from '../definition/date.ts';
import type { StepOf } from '../definition/workflow.ts';
import { literal, passage, type Scope } from './builder.ts';
import { add, type Node, textsOf } from './import-node.ts';
import { addSplit, onwardFrom, waysOf } from './import-ways.ts';
import {
  describe,
  type Element,
  flowsInto,
  nameOf,
  oneLine,
  refusal,
  triggerKindOf,
  triggersOf,
} from './model.ts';
import { CANNOT_IMPORT } from './supported.ts';
import { durationOf } from './waits.ts';

type Awaited = Pick<StepOf<'wait'>, 'for' | 'until' | 'event' | 'key'>;

const MAX_EVENT_NAME = 200;

function subjectOf(element: Element): Element | undefined {
  const [trigger = element] = triggersOf(element);

  return trigger.messageRef ?? trigger.signalRef ?? trigger.errorRef ?? trigger.escalationRef;
}

/** The name of the element's message, signal, error or escalation, or else its own. */
export function eventNameOf(element: Element): string {
  return (oneLine(subjectOf(element)?.name ?? '') || nameOf(element)).slice(0, MAX_EVENT_NAME);
}

/** The time or the condition of an event, as it is written. */
export function detailOf(element: Element): string | undefined {
  const [{ timeDuration, timeDate, timeCycle, condition } = element] = triggersOf(element);

  return (timeDuration ?? timeDate ?? timeCycle ?? condition)?.body;
}

export function timerDurationOf(element: Element): string | undefined {
  return triggerKindOf(element) === 'Timer' ? durationOf(triggersOf(element)[0] as Element) : undefined;
}

/** The keys of the `wait` that an event or a receive task stands for, if there is one. */
export function awaitedBy(element: Element, collection: string): Awaited | undefined {
  const kind = element.$type === 'bpmn:ReceiveTask' ? 'Message' : triggerKindOf(element);
  if (kind === 'Signal') return { event: eventNameOf(element) };
  // A message is for one run, so it needs a record to tell the runs apart.
  if (kind === 'Message')
    return collection ? { event: eventNameOf(element), key: '${{ record.id }}' } : undefined;
  if (kind !== 'Timer') return undefined;

  const until = triggersOf(element)[0]?.timeDate?.body?.trim();
  if (until && parseDate(until)) return { until };

  const duration = timerDurationOf(element);

  return duration ? { for: duration } : undefined;
}

/** Whether an event-based gateway has done this element's waiting. */
export function followsRace({ element }: Node): boolean {
  const flows = flowsInto(element);
  const raced = flows.filter(({ sourceRef }) => sourceRef?.$type === 'bpmn:EventBasedGateway');
  if (raced.length === 0 || raced.length === flows.length) return raced.length > 0;

  throw refusal(CANNOT_IMPORT, [
    `${describe(element)}, which follows both an event-based gateway and something else`,
  ]);
}

function addCatch(node: Node): void {
  const { builder, element, id } = node;
  if (followsRace(node) || triggerKindOf(element) === 'Link') {
    addSplit(node, id, waysOf(node), textsOf(node));
    return;
  }

  const awaited = awaitedBy(element, builder.collection);
  const next = onwardFrom(node);
  if (awaited) {
    add(node, { id, type: 'wait', ...textsOf(node), ...awaited, next });
    return;
  }

  add(node, { id, type: 'guideline', ...textsOf(node, detailOf(element)), next });
  builder.mark(
    id,
    'waits for something that a "wait" step cannot express. For now a person says when it has happened.',
  );
}

/** The step of the nearest boundary event that catches an error or an escalation, and the sub-process that it is on. */
function catcherOf(
  thrower: Element,
  scope: Scope | undefined,
): { id: string; event: Element; scope: Scope } | undefined {
  if (!scope) return undefined;

  const alike = [...scope.boundaries].filter(([, event]) => triggerKindOf(event) === triggerKindOf(thrower));
  const found =
    alike.find(([, event]) => subjectOf(event) === subjectOf(thrower)) ??
    alike.find(([, event]) => !subjectOf(event));

  return found ? { id: found[0], event: found[1], scope } : catcherOf(thrower, scope.parent);
}

function addBreak(node: Node, to: string, scope: Scope): void {
  node.builder.breaks.set(add(node, passage(node.id, to, textsOf(node))), scope);
}

function addStop(node: Node, id: string): string {
  const { builder, scope } = node;
  builder.stops.add(id);

  return add(
    node,
    scope.parent ? passage(id, scope.rest, textsOf(node)) : { id, type: 'end', ...textsOf(node) },
  );
}

function addLinkThrow(node: Node): void {
  const linkOf = (event: Element): string => oneLine(triggersOf(event)[0]?.name ?? '') || nameOf(event);
  const [target, ...others] = node.siblings.filter(
    ({ element }) =>
      element.$instanceOf('bpmn:CatchEvent') &&
      triggerKindOf(element) === 'Link' &&
      linkOf(element) === linkOf(node.element),
  );
  if (!target || others.length > 0 || node.exits.length > 0) {
    throw refusal(CANNOT_IMPORT, [
      `${describe(node.element)}, which must lead to exactly one link of its name`,
    ]);
  }

  add(node, passage(node.id, target.id, textsOf(node)));
}

function addThrow(node: Node): void {
  const { builder, element, id, scope } = node;
  const kind = triggerKindOf(element);
  const isEnd = element.$type === 'bpmn:EndEvent';
  const catcher = kind === 'Error' || kind === 'Escalation' ? catcherOf(element, scope) : undefined;

  if (catcher && catcher.event.cancelActivity !== false && isEnd) {
    addBreak(node, catcher.id, catcher.scope);
  } else if (kind === 'Terminate') {
    if (scope.parent) addBreak(node, scope.rest, scope);
    else add(node, { id, type: 'end', ...textsOf(node) });
  } else if (kind === 'Message' || kind === 'Signal') {
    const instruction = `Send the ${kind.toLowerCase()} "${eventNameOf(element)}".`;
    const next = isEnd ? addStop(node, builder.freshId(id, 'end')) : onwardFrom(node);

    add(node, {
      id,
      type: 'guideline',
      ...textsOf(node, instruction),
      title: literal(eventNameOf(element)),
      next,
    });
  } else {
    if (isEnd) addStop(node, id);
    else addSplit(node, id, waysOf(node), textsOf(node));
    if (kind !== 'None')
      builder.mark(
        id,
        `gives off an event (${kind.toLowerCase()}) that nothing here acts on. For now it is left out.`,
      );
  }
}

export function addEvent(node: Node): void {
  const { builder, element, id } = node;
  const kind = triggerKindOf(element);

  if (element.$type === 'bpmn:IntermediateCatchEvent') addCatch(node);
  else if (element.$instanceOf('bpmn:ThrowEvent')) (kind === 'Link' ? addLinkThrow : addThrow)(node);
  else addSplit(node, id, waysOf(node), textsOf(node, detailOf(element)));

  if (element.$type === 'bpmn:StartEvent' && kind !== 'None') {
    builder.mark(id, `starts on an event (${kind.toLowerCase()}). ${triggerAdviceFor(kind)}`);
  }
}

const TRIGGER_BY_EVENT: Record<string, string> = { Timer: 'schedule', Conditional: 'watch' };

function triggerAdviceFor(kind: string): string {
  return `For now a person starts it. The nearest trigger is a ${TRIGGER_BY_EVENT[kind] ?? 'webhook'}: switch that on in the file or, in the web app, on the workflow's page once it is published.`;
}
