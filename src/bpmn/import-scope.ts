import { literal, type Scope, type WorkflowBuilder } from './builder.ts';
import { addActivity, attachBoundary } from './import-activities.ts';
import { addEvent } from './import-events.ts';
import { type Exits, exitsIn } from './import-flows.ts';
import { addGateway } from './import-gateways.ts';
import { boundariesOf, type Node } from './import-node.ts';
import { exceptionsOf, exportedStep, type Shape, shapeOf } from './import-step.ts';
import { addSplit, noWays } from './import-ways.ts';
import { describe, type Element, nameOf, oneLine, refusal, triggerKindOf } from './model.ts';
import { CANNOT_IMPORT, isStepShape } from './supported.ts';

function isStart({ element }: Shape): boolean {
  return element.$type === 'bpmn:StartEvent';
}

/** Without a start event, BPMN starts at all that no flow leads to. */
function entrancesOf(shapes: Shape[], exits: Exits): Shape[] {
  if (shapes.some(isStart)) return shapes.filter(isStart);

  const targets = new Set([...exits.values()].flat().map(({ to }) => to));
  const startsOtherwise = (element: Element): boolean =>
    Boolean(element.attachedToRef || element.triggeredByEvent || element.isForCompensation) ||
    triggerKindOf(element) === 'Link';

  return shapes.filter(({ id, element }) => !targets.has(id) && !startsOtherwise(element));
}

/** Where the scope begins. A plain start event with one flow out of it only marks that place. */
function addEntrance(
  builder: WorkflowBuilder,
  scope: Scope,
  shapes: Shape[],
  exits: Exits,
): { first: string; skipped?: Shape } {
  const entrances = entrancesOf(shapes, exits);
  const [entrance] = entrances;
  if (!entrance) throw refusal(CANNOT_IMPORT, [`${describe(scope.container)}, which needs a start event`]);

  if (entrances.length === 1) {
    const [exit, ...others] = exits.get(entrance.element) ?? [];
    const onlyMarks = isStart(entrance) && triggerKindOf(entrance.element) === 'None' && others.length === 0;

    return onlyMarks && exit ? { first: exit.to, skipped: entrance } : { first: entrance.id };
  }

  const id = builder.freshId('start');
  const ways = noWays();
  ways[isStart(entrance) ? 'instead' : 'always'] = entrances.map((each) => ({
    label: nameOf(each.element),
    to: each.id,
  }));
  const node = { builder, id, scope, element: scope.container, exits: [], siblings: shapes };

  return { first: addSplit(node, id, ways, { title: literal(`Start of ${nameOf(scope.container)}`) }) };
}

function addExported(node: Node, shape: Shape, saved: NonNullable<Shape['saved']>): void {
  const { builder, element, exits, scope, siblings } = node;
  const step = exportedStep(shape, saved.step, exits, scope.rest);
  if (step.type === 'end' && scope.parent) {
    throw refusal(CANNOT_IMPORT, [
      `${describe(element)}, which ends the whole run from inside a sub-process`,
    ]);
  }

  const loose = boundariesOf(element, siblings).filter((boundary) => !attachBoundary(step, boundary));
  if (loose.length > 0)
    throw refusal(
      CANNOT_IMPORT,
      loose.map((boundary) => describe(boundary.element)),
    );

  builder.saved.set(builder.add(step, node), saved);
  if (step.type === 'end' && triggerKindOf(element) === 'None') builder.stops.add(step.id);
}

function markLoneCondition({ builder, id, exits: [exit, ...others] }: Node): void {
  const condition = oneLine(exit?.flow.conditionExpression?.body ?? '');
  if (others.length > 0 || ['', 'true'].includes(condition)) return;

  builder.mark(
    id,
    `has one flow out of it, with the condition "${condition}". For now that flow is always taken.`,
  );
}

function addForeign(whole: Node): void {
  const { builder, element, id, exits } = whole;
  // An exported step that was changed into another shape still has its flows for a decline, a delay and a failure.
  const exceptions = Object.entries(exceptionsOf(element, exits)).filter(([, to]) => to !== undefined);
  const node = { ...whole, exits: exits.filter(({ kind }) => ['next', 'option', 'branch'].includes(kind)) };

  if (element.$instanceOf('bpmn:Activity')) addActivity(node, (inner) => addScope(builder, inner));
  else if (element.$instanceOf('bpmn:Gateway')) addGateway(node);
  else if (element.$instanceOf('bpmn:Event')) addEvent(node);
  else throw refusal(CANNOT_IMPORT, [describe(element)]);

  Object.assign(builder.step(id), Object.fromEntries(exceptions));
  markLoneCondition(node);
}

/** It has no flow: an association ties it to the activity that undoes the work. */
function isCompensation(element: Element): boolean {
  return element.attachedToRef !== undefined && triggerKindOf(element) === 'Compensate';
}

function shapesIn({ flowElements = [] }: Element, builder: WorkflowBuilder): Shape[] {
  const elements = flowElements.filter((element) => isStepShape(element) && !isCompensation(element));
  // Neither the start event nor the added end need become a step.
  builder.assertNotTooLarge(2, elements.length);

  return elements.map(shapeOf).map((shape) => ({ ...shape, id: shape.id ?? builder.freshId('step') }));
}

function addScope(builder: WorkflowBuilder, scope: Scope): string {
  // A process that is called twice is read twice.
  const shapes = shapesIn(scope.container, builder).map((shape) => ({
    ...shape,
    id: builder.claim(shape.id),
  }));
  const exits = exitsIn(scope.container.flowElements ?? [], shapes);
  const { first, skipped } = addEntrance(builder, scope, shapes, exits);

  for (const shape of shapes.filter((each) => each !== skipped)) {
    const { id, element, saved } = shape;
    const node = { builder, id, element, scope, exits: exits.get(element) ?? [], siblings: shapes };

    if (saved) addExported(node, shape, saved);
    else addForeign(node);
  }

  for (const event of scope.container.flowElements?.filter(isCompensation) ?? []) {
    const host = shapes.find(({ element }) => element === event.attachedToRef);

    builder.mark(
      host?.id ?? first,
      'undoes this step, which a run never does by itself. For now it is left out.',
      event,
    );
  }

  return first;
}

/** Gives the first step, and an added end for the paths that just stop. */
export function addProcess(builder: WorkflowBuilder, process: Element): { first: string; rest: string } {
  builder.reserve(shapesIn(process, builder).map(({ id }) => id));

  const scope: Scope = { container: process, rest: builder.freshId('end'), boundaries: new Map() };
  builder.add({ id: scope.rest, type: 'end' }, { element: process, scope });
  builder.stops.add(scope.rest);

  return { first: addScope(builder, scope), rest: scope.rest };
}
