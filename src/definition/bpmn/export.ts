import { edgesOf, exitsOf, modeOf, titleOf } from '../graph.ts';
import { kindOf } from '../kinds/all.ts';
import { type Box, layoutWorkflow, type Route } from '../layout.ts';
import type { Step, Workflow } from '../workflow.ts';
import { diagramOf, lineOf, shapeOf } from './diagram.ts';
import { freshNames, isXmlId } from './ids.ts';
import { type Element, moddle, refusal } from './model.ts';
import { forXml, type SavedFlow, type SavedStep, save } from './saved.ts';

const EXCEPTION_NAMES: Partial<Record<Route['kind'], string>> = { decline: 'Declined', overdue: 'Overdue' };

const ELEMENT_TYPES = { end: 'bpmn:EndEvent', gateway: 'bpmn:ExclusiveGateway', call: 'bpmn:CallActivity' };

function elementTypeOf(step: Step): string {
  const { shape } = kindOf(step);
  if (shape !== 'task') return ELEMENT_TYPES[shape];

  return modeOf(step) === 'auto' ? 'bpmn:ServiceTask' : 'bpmn:UserTask';
}

function documentation(text: string | undefined): Element[] {
  return text ? [moddle.create('bpmn:Documentation', { text: forXml(text) })] : [];
}

function nodeOf(step: Step, id: string, position: number): Element {
  return moddle.create(elementTypeOf(step), {
    id,
    name: forXml(titleOf(step)),
    documentation: documentation(step.prompt),
    extensionElements: save({ element: id, position, step } satisfies SavedStep),
  });
}

function connect(source: Element, target: Element, properties: object): Element {
  const flow = moddle.create('bpmn:SequenceFlow', { ...properties, sourceRef: source, targetRef: target });
  source.outgoing = [...(source.outgoing ?? []), flow];
  target.incoming = [...(target.incoming ?? []), flow];

  return flow;
}

/** A decline and a timeout are conditional flows, because a gateway cannot carry a boundary event. */
function flowPropertiesOf({ kind, answer }: Route, step: Step | undefined): object {
  const option = step && exitsOf(step).find((each) => each.answer === answer);
  const condition = option?.when ?? EXCEPTION_NAMES[kind];

  return {
    name: forXml(answer ?? EXCEPTION_NAMES[kind]),
    conditionExpression: condition
      ? moddle.create('bpmn:FormalExpression', { body: forXml(condition) })
      : undefined,
    extensionElements: kind === 'next' ? undefined : save({ kind, answer } satisfies SavedFlow),
  };
}

function markDefaultFlow(node: Element): void {
  const flows = node.outgoing ?? [];
  const [plain, ...otherPlain] = flows.filter((flow) => !flow.conditionExpression);

  if (plain && otherPlain.length === 0 && flows.length > 1) node.default = plain;
}

function whyUndrawable(step: Step, workflow: Workflow): string | undefined {
  const edges = edgesOf(workflow, step);
  const answers = exitsOf(step).map(({ answer }) => answer);
  const onward = edges.filter(({ kind }) => kind === 'next' || kind === 'option');

  if (workflow.steps.find(({ id }) => id === step.id) !== step) return 'shares its id with another step';
  if (new Set(answers).size < answers.length) return 'has two options with one answer';
  if (edges.some(({ to }) => !workflow.steps.some(({ id }) => id === to))) return 'leads to an unknown step';

  return onward.length < answers.length ? 'leads nowhere' : undefined;
}

function assertDrawable(workflow: Workflow): void {
  const reasons = workflow.steps.flatMap((step) => {
    const reason = whyUndrawable(step, workflow);

    return reason ? [`the step "${step.id}" ${reason}`] : [];
  });

  if (reasons.length > 0) throw refusal('The workflow cannot be drawn until this is mended:', reasons);
}

export async function exportBpmn(workflow: Workflow): Promise<string> {
  assertDrawable(workflow);

  const { steps, ...header } = workflow;
  const layout = layoutWorkflow(workflow);
  const freshId = freshNames(steps.map(({ id }) => id));
  const nodes = new Map(
    steps.map((step, index) => [step.id, nodeOf(step, isXmlId(step.id) ? step.id : freshId('Step'), index)]),
  );
  const node = (id: string | undefined): Element => nodes.get(id ?? '') as Element;

  const start = moddle.create('bpmn:StartEvent', { id: freshId('Start') });
  const entry = connect(start, node(steps[0]?.id), { id: freshId('Flow') });
  const flows = layout.routes.map((route) => {
    const source = steps.find(({ id }) => id === route.from);
    const properties = { id: freshId('Flow'), ...flowPropertiesOf(route, source) };

    return { route, flow: connect(node(route.from), node(route.to), properties) };
  });
  for (const each of nodes.values()) markDefaultFlow(each);

  const process = moddle.create('bpmn:Process', {
    id: freshId('Process'),
    name: forXml(header.name),
    isExecutable: false,
    documentation: documentation(header.description),
    extensionElements: save(header),
    flowElements: [start, ...nodes.values(), entry, ...flows.map(({ flow }) => flow)],
  });
  const drawing = [
    shapeOf(start, freshId('Shape'), layout.start),
    ...steps.map(({ id }) => shapeOf(node(id), freshId('Shape'), layout.steps.get(id) as Box)),
    lineOf(entry, freshId('Line'), layout.entry),
    ...flows.map(({ flow, route }) => lineOf(flow, freshId('Line'), route.points, route.label)),
  ];
  const definitions = moddle.create('bpmn:Definitions', {
    id: freshId('Definitions'),
    targetNamespace: 'urn:countersign:workflows',
    exporter: 'Countersign',
    rootElements: [process],
    diagrams: [diagramOf(process, drawing, freshId)],
  });

  return (await moddle.toXML(definitions, { format: true })).xml;
}
