import type { Box, Point } from '../definition/layout.ts';
import { type Element, moddle } from './model.ts';

function boundsOf(box: Box): Element {
  return moddle.create('dc:Bounds', box);
}

export function shapeOf(element: Element, id: string, box: Box): Element {
  return moddle.create('bpmndi:BPMNShape', {
    id,
    bpmnElement: element,
    bounds: boundsOf(box),
    isMarkerVisible: element.$type === 'bpmn:ExclusiveGateway' ? true : undefined,
  });
}

export function lineOf(flow: Element, id: string, points: Point[], label?: Box): Element {
  return moddle.create('bpmndi:BPMNEdge', {
    id,
    bpmnElement: flow,
    waypoint: points.map((point) => moddle.create('dc:Point', point)),
    label: label && moddle.create('bpmndi:BPMNLabel', { bounds: boundsOf(label) }),
  });
}

export function diagramOf(
  process: Element,
  planeElement: Element[],
  freshId: (base: string) => string,
): Element {
  const plane = moddle.create('bpmndi:BPMNPlane', {
    id: freshId('Plane'),
    bpmnElement: process,
    planeElement,
  });

  return moddle.create('bpmndi:BPMNDiagram', { id: freshId('Diagram'), plane });
}
