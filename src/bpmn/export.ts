import { edgesOf, exitsOf } from '../definition/graph.ts';
import { type Box, layoutGraph } from '../definition/layout.ts';
import type { Step, Workflow } from '../definition/workflow.ts';
import { diagramOf, lineOf, shapeOf } from './diagram.ts';
import { connect, type Drawn, flowOf, markDefaultFlow } from './export-flow.ts';
import { documentation, nodeOf, type Sheet, sizeOf } from './export-step.ts';
import { freshNames, isXmlId } from './ids.ts';
import { type Diagram, type Junction, withJoins } from './joins.ts';
import { type Element, moddle, refusal } from './model.ts';
import { forXml, type SavedJunction, save } from './saved.ts';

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

function gatewayOf({ id, role, fork }: Junction): Element {
  return moddle.create(role === 'join' ? 'bpmn:ParallelGateway' : 'bpmn:ExclusiveGateway', {
    id,
    gatewayDirection: 'Converging',
    extensionElements: save({ junction: { role, fork } } satisfies SavedJunction),
  });
}

function draw(steps: Step[], { junctions, arrows }: Diagram, sheet: Sheet): Drawn {
  const { freshId } = sheet;
  const nodes = new Map([
    ...steps.map((step, index): [string, Element] => [
      step.id,
      nodeOf(step, isXmlId(step.id) ? step.id : freshId('Step'), index, sheet),
    ]),
    ...junctions.map((junction): [string, Element] => [junction.id, gatewayOf(junction)]),
  ]);
  const layout = layoutGraph(new Map([...nodes].map(([id, node]) => [id, sizeOf(node)])), arrows, 'LR');
  const node = (id: string | undefined): Element => nodes.get(id ?? '') as Element;
  const box = (id: string): Box => layout.steps.get(id) as Box;

  const start = moddle.create('bpmn:StartEvent', { id: freshId('Start') });
  const entry = connect(start, node(steps[0]?.id), { id: freshId('Flow') });
  const flows = layout.routes.map((route) => {
    const { from, to } = route;
    const step = steps.find(({ id }) => id === from);

    return flowOf(route, { source: node(from), sourceBox: box(from), target: node(to), step }, sheet);
  });
  for (const each of nodes.values()) markDefaultFlow(each);

  return {
    elements: [start, ...nodes.values(), entry, ...flows.flatMap(({ elements }) => elements)],
    drawing: [
      shapeOf(start, freshId('Shape'), layout.start),
      ...[...nodes].map(([id, each]) => shapeOf(each, freshId('Shape'), box(id))),
      lineOf(entry, freshId('Line'), layout.entry),
      ...flows.flatMap(({ drawing }) => drawing),
    ],
  };
}

export async function exportBpmn(workflow: Workflow): Promise<string> {
  assertDrawable(workflow);

  const { steps, ...header } = workflow;
  const freshId = freshNames(steps.map(({ id }) => id));
  const diagram = withJoins(workflow, freshId);
  const sheet: Sheet = { freshId, messages: new Map(), inBranches: diagram.inBranches };
  const { elements, drawing } = draw(steps, diagram, sheet);

  const process = moddle.create('bpmn:Process', {
    id: freshId('Process'),
    name: forXml(header.name),
    isExecutable: false,
    documentation: documentation(header.description),
    extensionElements: save(header),
    flowElements: elements,
  });
  const definitions = moddle.create('bpmn:Definitions', {
    id: freshId('Definitions'),
    targetNamespace: 'urn:countersign:workflows',
    exporter: 'Countersign',
    rootElements: [process, ...sheet.messages.values()],
    diagrams: [diagramOf(process, drawing, freshId)],
  });

  return (await moddle.toXML(definitions, { format: true })).xml;
}
