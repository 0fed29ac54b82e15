import type { Exit, Shape } from './import-step.ts';
import { describe, type Element, refusal } from './model.ts';
import { savedFlowSchema, savedIn } from './saved.ts';
import { CANNOT_IMPORT, isExportedBoundary, junctionIn } from './supported.ts';

export type Exits = ReadonlyMap<Element, Exit[]>;

/** A join is no step, so a flow that leads to one counts as leading to what follows it. */
function pastJunctions(target: Element | undefined, flows: Element[]): Element | undefined {
  const passed = new Set<Element>();
  let element = target;

  while (element && junctionIn(element)) {
    const onward = flows.filter(({ sourceRef }) => sourceRef === element);
    if (onward.length !== 1 || passed.has(element)) {
      throw refusal(CANNOT_IMPORT, [
        `${describe(element)}, which joins branches and must lead on to one step`,
      ]);
    }

    if ((junctionIn(element)?.role === 'join') !== (element.$type === 'bpmn:ParallelGateway')) {
      throw refusal(CANNOT_IMPORT, [`${describe(element)}, which was exported as another kind of gateway`]);
    }

    passed.add(element);
    element = onward[0]?.targetRef;
  }

  return element;
}

/** The step that a flow leaves. That of a boundary event is its activity, and that of a join is its fork. */
function originOf(flow: Element, shapes: Shape[]): { element: Element | undefined; kind?: Exit['kind'] } {
  const source = flow.sourceRef;
  if (source && isExportedBoundary(source)) return { element: source.attachedToRef, kind: 'error' };

  const junction = source && junctionIn(source);
  const fork = shapes.find(({ id, element }) => (junction ? id === junction.fork : element === source));
  const isExportedFork = fork?.saved?.step.type === 'parallel';
  if (junction) return { element: isExportedFork ? fork.element : undefined, kind: 'next' };
  if (!isExportedFork) return { element: source };

  return { element: source, kind: savedIn(flow, savedFlowSchema)?.kind ?? 'branch' };
}

export function exitsIn(elements: Element[], shapes: Shape[]): Exits {
  const exits = new Map(elements.map((element): [Element, Exit[]] => [element, []]));
  const stepIds = new Map(shapes.map(({ element, id }) => [element, id]));
  const flows = elements.filter(({ $type }) => $type === 'bpmn:SequenceFlow');

  for (const flow of flows) {
    if (flow.sourceRef && junctionIn(flow.sourceRef)?.role === 'merge') continue;

    const { element, kind } = originOf(flow, shapes);
    const from = element?.$type === 'bpmn:EndEvent' ? undefined : element && exits.get(element);
    const target = pastJunctions(flow.targetRef, flows);
    const to = target && stepIds.get(target);
    if (!from || to === undefined || target?.attachedToRef || target?.$type === 'bpmn:StartEvent') {
      throw refusal(CANNOT_IMPORT, [`${describe(flow)}, which does not join two steps`]);
    }

    const saved = savedIn(flow, savedFlowSchema);
    from.push({ ...saved, kind: kind ?? saved?.kind ?? 'next', flow, to });
  }

  return exits;
}
