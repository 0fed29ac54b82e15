import { ASIDES, isAside } from '../definition/asides.ts';
import { exitsOf } from '../definition/graph.ts';
import type { Box, Point, Route } from '../definition/layout.ts';
import type { Step } from '../definition/workflow.ts';
import { lineOf, shapeOf } from './diagram.ts';
import { EVENT_SIZE, type Sheet } from './export-step.ts';
import { type Element, moddle } from './model.ts';
import { forXml, type SavedFlow, save } from './saved.ts';

/** Elements of the process, and what draws them. */
export interface Drawn {
  elements: Element[];
  drawing: Element[];
}

export interface Ends {
  source: Element;
  sourceBox: Box;
  target: Element;
  /** None where the source is a join. */
  step: Step | undefined;
}

export function connect(source: Element, target: Element, properties: object): Element {
  const flow = moddle.create('bpmn:SequenceFlow', { ...properties, sourceRef: source, targetRef: target });
  source.outgoing = [...(source.outgoing ?? []), flow];
  target.incoming = [...(target.incoming ?? []), flow];

  return flow;
}

export function markDefaultFlow(node: Element): void {
  const flows = node.outgoing ?? [];
  const [plain, ...otherPlain] = flows.filter((flow) => !flow.conditionExpression);
  const mayHaveDefault = node.$type !== 'bpmn:ParallelGateway';

  if (mayHaveDefault && plain && otherPlain.length === 0 && flows.length > 1) node.default = plain;
}

/** A decline and a timeout are conditional flows, because a gateway cannot carry a boundary event. */
function flowPropertiesOf({ kind, answer }: Route, step: Step | undefined): object {
  const option = step && exitsOf(step).find((each) => each.answer === answer);
  const aside = isAside(kind) ? ASIDES[kind].name : undefined;
  const condition = option?.when ?? aside;

  return {
    name: forXml(answer ?? aside),
    conditionExpression: condition
      ? moddle.create('bpmn:FormalExpression', { body: forXml(condition) })
      : undefined,
    extensionElements: kind === 'next' ? undefined : save({ kind, answer } satisfies SavedFlow),
  };
}

/** On the activity's upper or lower border, whichever the flow heads for, with the point where the flow leaves it. */
function boundaryPlace(host: Box, toward: Point): { box: Box; exit: Point } {
  const { width, height } = EVENT_SIZE;
  const isAbove = toward.y < host.y + host.height / 2;
  const x = host.x + host.width - width - 10;
  const y = host.y + (isAbove ? 0 : host.height) - height / 2;

  return { box: { x, y, width, height }, exit: { x: x + width / 2, y: isAbove ? y : y + height } };
}

function errorFlow({ points, label }: Route, { source, sourceBox, target }: Ends, { freshId }: Sheet): Drawn {
  const [, ...onward] = points;
  const { box, exit } = boundaryPlace(sourceBox, onward[0] ?? sourceBox);
  const boundary = moddle.create('bpmn:BoundaryEvent', {
    id: freshId('Error'),
    attachedToRef: source,
    eventDefinitions: [moddle.create('bpmn:ErrorEventDefinition', { id: freshId('Definition') })],
  });
  const flow = connect(boundary, target, { id: freshId('Flow'), name: ASIDES.error.name });

  return {
    elements: [boundary, flow],
    drawing: [
      shapeOf(boundary, freshId('Shape'), box),
      lineOf(flow, freshId('Line'), [exit, ...onward], label),
    ],
  };
}

export function flowOf(route: Route, ends: Ends, sheet: Sheet): Drawn {
  const { source, target, step } = ends;
  if (route.kind === 'error' && source.$instanceOf('bpmn:Activity')) return errorFlow(route, ends, sheet);

  const flow = connect(source, target, { id: sheet.freshId('Flow'), ...flowPropertiesOf(route, step) });

  return { elements: [flow], drawing: [lineOf(flow, sheet.freshId('Line'), route.points, route.label)] };
}
