import type { Step } from '../definition/workflow.ts';
import { literal, passage, type Scope } from './builder.ts';
import { awaitedBy, eventNameOf, followsRace, timerDurationOf } from './import-events.ts';
import { add, boundariesOf, type Node, textsOf } from './import-node.ts';
import type { Shape } from './import-step.ts';
import { onwardFrom, waysOf } from './import-ways.ts';
import { type Element, nameOf, triggerKindOf } from './model.ts';
import { calleeOf, hasNodes } from './pools.ts';

/** Adds the steps of a scope, and gives the first. */
type AddScope = (scope: Scope) => string;

function isWithin(container: Element, scope: Scope | undefined): boolean {
  return scope !== undefined && (scope.container === container || isWithin(container, scope.parent));
}

/** What is drawn inside a sub-process, or in the process that a call activity calls. */
function contentsOf({ builder, element, scope }: Node): Element | undefined {
  const container = calleeOf(element, builder.definitions) ?? element;

  return hasNodes(container) && !isWithin(container, scope) ? container : undefined;
}

function addContents(node: Node, id: string, container: Element, addScope: AddScope): string {
  const { builder, element, scope, siblings } = node;
  const rest = builder.freshId(node.id, 'done');
  const boundaries = new Map(boundariesOf(element, siblings).map((shape) => [shape.id, shape.element]));
  const lane = builder.lanes.get(element)?.at(-1) ?? scope.lane;

  add(node, passage(id, addScope({ container, rest, parent: scope, lane, boundaries }), textsOf(node)));

  return add(node, {
    id: rest,
    type: 'condition',
    title: literal(`End of ${nameOf(element)}`),
    mode: 'auto',
    options: [{ answer: 'Continue' }],
  });
}

function taskStep(node: Node, id: string): Step {
  const { builder, element } = node;
  const texts = textsOf(node);

  if (
    element.$type === 'bpmn:CallActivity' &&
    !calleeOf(element, builder.definitions)?.$instanceOf('bpmn:GlobalTask')
  ) {
    return { id, type: 'sub-workflow', ...texts, workflow: nameOf(element) };
  }
  if (element.$type !== 'bpmn:ReceiveTask') return { id, type: 'guideline', ...texts };
  if (followsRace(node)) return { id, type: 'guideline', ...texts, mode: 'auto' };

  const awaited = awaitedBy(element, builder.collection);

  return awaited ? { id, type: 'wait', ...texts, ...awaited } : { id, type: 'guideline', ...texts };
}

/** Makes the boundary event a key of the step, if the step has one free that means the same. */
export function attachBoundary(step: Step, { id, element }: Shape): boolean {
  const isPersons = step.type === 'guideline' && step.mode !== 'auto';
  const due = timerDurationOf(element);
  if (element.cancelActivity === false || step.type === 'sub-workflow') return false;

  if (due && !step.onOverdue) {
    Object.assign(step, { due, onOverdue: id });
    return true;
  }
  if (!['Error', 'Escalation'].includes(triggerKindOf(element)) || !isPersons || step.onError) return false;

  // A person's task cannot fail by itself: they decline it.
  const hint = literal(`Decline this step in the case of "${eventNameOf(element)}".`);
  Object.assign(step, { onError: id, onDecline: id, prompt: [step.prompt ?? [], hint].flat().join('\n\n') });

  return true;
}

/** Adds the question whether to do the activity, which begins at `body`, once more. */
function addLoop(node: Node, loop: Element, id: string, body: string, onward: string): string {
  const { builder, element } = node;
  const isForItems = loop.$type === 'bpmn:MultiInstanceLoopCharacteristics';
  const isAtOnce = isForItems && !loop.isSequential;
  // Whoever is asked for the items of a plain task can do them in any order, and none of them waits for another.
  const isPlainTask = builder.step(body).type === 'guideline';
  const rules = Object.entries({
    Order: isAtOnce && isPlainTask && 'any. The items may be worked on at the same time.',
    'Repeat while': loop.loopCondition?.body,
    'Number of items': loop.loopCardinality?.body,
    'Stop once': loop.completionCondition?.body,
    'Most times': loop.loopMaximum,
  }).flatMap(([label, rule]) => (rule ? `${label}: ${rule}` : []));

  add(node, {
    id,
    type: 'condition',
    title: literal(`${nameOf(element)}: ${isForItems ? 'is an item left?' : 'once more?'}`),
    prompt: literal(rules.join('\n\n')),
    mode: 'manual',
    options: [
      { answer: 'Yes', next: body },
      { answer: 'No', next: onward },
    ],
  });
  if (isAtOnce && !isPlainTask) {
    builder.mark(
      id,
      'runs for many items at once. For now a person takes them one by one. For records, use a "query" and a "for-each".',
    );
  }

  return id;
}

function markOddities({ builder, element, id }: Node): void {
  if (element.triggeredByEvent)
    builder.mark(id, 'starts on an event at any time, which no step can do. For now nothing leads to it.');
  if (element.isForCompensation)
    builder.mark(id, 'undoes earlier work, which a run never does by itself. For now nothing leads to it.');
  if (element.$type === 'bpmn:Transaction')
    builder.mark(id, 'is all or nothing. For now its steps are not undone when one fails.');
  if (element.$type === 'bpmn:AdHocSubProcess')
    builder.mark(id, 'leaves open which of its steps are done. For now all of them are.');
  if ((element.startQuantity ?? 1) > 1 || (element.completionQuantity ?? 1) > 1) {
    builder.mark(id, 'takes or gives several tokens. For now it takes one and gives one.');
  }
}

/** A boundary event that no key expresses becomes an answer to a question after the activity, so that its path is kept. */
function onwardWith(node: Node, loose: Shape[]): string {
  const ways = waysOf(node);

  for (const { id, element } of loose) {
    ways[element.cancelActivity === false ? 'beside' : 'instead'].push({
      label: eventNameOf(element),
      to: id,
    });
  }

  const onward = onwardFrom(node, ways);
  for (const { element } of loose) {
    const effect = element.cancelActivity === false ? 'starts a path beside' : 'interrupts';
    const reason = `${effect} "${nameOf(node.element)}" in a way that no step can. For now a person says afterwards whether it happened.`;

    node.builder.mark(onward, reason, element);
  }

  return onward;
}

export function addActivity(node: Node, addScope: AddScope): void {
  const { builder, element, id, siblings } = node;
  const loop = element.loopCharacteristics;
  const asksFirst = loop && (loop.testBefore || loop.$type === 'bpmn:MultiInstanceLoopCharacteristics');
  const body = asksFirst ? builder.freshId(id, 'each') : id;
  const container = contentsOf(node);
  const last = builder.step(
    container ? addContents(node, body, container, addScope) : add(node, taskStep(node, body)),
  );

  const loose = boundariesOf(element, siblings).filter((boundary) => {
    if (container)
      return ![...builder.breaks.keys()].some((each) => builder.linksOf(each).includes(boundary.id));

    // A step's `due` would begin again on each round of a loop.
    return (loop && timerDurationOf(boundary.element)) || !attachBoundary(last, boundary);
  });
  const onward = onwardWith(node, loose);
  const next = loop
    ? addLoop(node, loop, asksFirst ? id : builder.freshId(id, 'again'), body, onward)
    : onward;

  if (last.type === 'condition') last.options = [{ answer: 'Continue', next }];
  else last.next = next;
  markOddities(node);
}
