import '@xyflow/react/dist/style.css';
import './diagram.css';
import { useComputedColorScheme } from '@mantine/core';
import { Controls, MarkerType, ReactFlow } from '@xyflow/react';
import { type ReactNode, useMemo } from 'react';
import { layoutWorkflow, type Route } from '../../../src/definition/layout.ts';
import type { Workflow } from '../../../src/definition/workflow.ts';
import type { Tone } from '../parts/Tag.tsx';
import { RouteEdge, type RouteEdgeType } from './RouteEdge.tsx';
import { STEP_SIZE, StepNode, type StepNodeType } from './StepNode.tsx';

const NODE_TYPES = { step: StepNode };
const EDGE_TYPES = { route: RouteEdge };
const FIT = { padding: '24px', maxZoom: 1 } as const;
const MIN_HEIGHT = 220;
const MAX_HEIGHT = 580;

interface Props {
  workflow: Workflow;
  /** The steps to light up, by id. */
  tones: Map<string, Tone>;
  /** By step id, what stands in place of the step's kind. */
  captions?: Map<string, string>;
  isTaken(route: Route): boolean;
}

/** Read-only. Import it lazily: the diagram and layout libraries are large. */
export function WorkflowDiagram({ workflow, tones, captions, isTaken }: Props): ReactNode {
  const colorMode = useComputedColorScheme();
  const layout = useMemo(
    () => layoutWorkflow(workflow, { direction: 'TB', sizeOf: () => STEP_SIZE }),
    [workflow],
  );
  const bottom = Math.max(...[...layout.steps.values()].map(({ y }) => y));

  const nodes = workflow.steps.map((step): StepNodeType => {
    const { x = 0, y = 0 } = layout.steps.get(step.id) ?? {};

    return {
      id: step.id,
      type: 'step',
      position: { x, y },
      ...STEP_SIZE,
      measured: STEP_SIZE,
      data: { step, tone: tones.get(step.id), caption: captions?.get(step.id) },
    };
  });
  const edges = layout.routes.map(
    (route, index): RouteEdgeType => ({
      id: String(index),
      type: 'route',
      source: route.from,
      target: route.to,
      className: isTaken(route) ? 'taken' : undefined,
      markerEnd: { type: MarkerType.ArrowClosed, color: isTaken(route) ? '#2f9e63' : '#8b8e99' },
      data: { route },
    }),
  );

  return (
    <section
      className="diagram"
      aria-label="Diagram"
      style={{ height: Math.min(Math.max(bottom, MIN_HEIGHT), MAX_HEIGHT) }}
    >
      <ReactFlow
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        forceColorMode={colorMode}
        fitView
        fitViewOptions={FIT}
        minZoom={0.1}
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        zoomOnScroll={false}
        preventScrolling={false}
      >
        <Controls showInteractive={false} fitViewOptions={FIT} position="top-right" />
      </ReactFlow>
    </section>
  );
}
