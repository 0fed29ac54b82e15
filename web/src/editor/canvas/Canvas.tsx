import '@xyflow/react/dist/style.css';
import '../../diagram/diagram.css';
import { useComputedColorScheme } from '@mantine/core';
import { Background, Controls, ReactFlow, useReactFlow, useViewportStore } from '@xyflow/react';
import { memo, type ReactNode, useEffect, useRef } from 'react';
import type { Box, Layout } from '../../../../src/definition/layout.ts';
import { RouteEdge } from '../../diagram/RouteEdge.tsx';
import { type Exit, firstExitOf } from '../model/edits.ts';
import { edgesIn, nodesOf, type Scene } from './elements.ts';
import { useLayout } from './layout.ts';
import { StepCard } from './StepCard.tsx';

const NODE_TYPES = { step: StepCard };
const EDGE_TYPES = { route: RouteEdge };
const FIT = { padding: '32px', maxZoom: 1 } as const;
const MARGIN = 32;
const MIN_READABLE_ZOOM = 0.6;

function boundsOf({ steps }: Layout): Box {
  const boxes = [...steps.values()];
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));

  return {
    x,
    y,
    width: Math.max(...boxes.map((box) => box.x + box.width)) - x,
    height: Math.max(...boxes.map((box) => box.y + box.height)) - y,
  };
}

function contains(outer: Box, { x, y, width, height }: Box): boolean {
  return (
    x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height
  );
}

/** Shows a new layout whole if it is readable so. Otherwise it moves only to keep the chosen step in view. */
function Camera({ layout, chosenId }: { layout: Layout; chosenId: string | undefined }): ReactNode {
  const { getViewport, setViewport, viewportInitialized } = useReactFlow();
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  const shown = useRef<Layout>(undefined);

  useEffect(() => {
    if (!viewportInitialized || width === 0) return;

    const centre = (box: Box, zoom: number, top = (height - box.height * zoom) / 2): unknown =>
      setViewport({ zoom, x: width / 2 - (box.x + box.width / 2) * zoom, y: top - box.y * zoom });
    const whole = boundsOf(layout);
    const fitting = Math.min(1, (width - 2 * MARGIN) / whole.width, (height - 2 * MARGIN) / whole.height);
    const before = shown.current;
    const isNew = before !== layout;
    const [first] = layout.steps.values();
    const chosen = layout.steps.get(chosenId ?? '');
    shown.current = layout;

    const { x, y, zoom } = getViewport();
    const view = { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
    const isLost = isNew && ![...layout.steps.values()].some((box) => contains(view, box));

    if (isNew && fitting >= MIN_READABLE_ZOOM) centre(whole, fitting, MARGIN);
    else if (chosen && !contains(view, chosen)) centre(chosen, zoom);
    else if (first && !chosen && (!before || isLost)) centre(first, 0.85, MARGIN);
  }, [layout, chosenId, width, height, viewportInitialized, getViewport, setViewport]);

  return null;
}

/** An arrow may be dropped anywhere on a step, where the library would take only its handle. */
function stepIdUnder(event: MouseEvent | TouchEvent): string | undefined {
  const { clientX = 0, clientY = 0 } = ('changedTouches' in event ? event.changedTouches[0] : event) ?? {};

  return document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>('.react-flow__node')?.dataset.id;
}

interface Props extends Scene {
  isReadOnly: boolean;
  onChoose(exit: Exit | undefined): void;
  onLink(exit: Exit, to: string): void;
}

export const Canvas = memo(function Canvas({ isReadOnly, onChoose, onLink, ...scene }: Props): ReactNode {
  const colorMode = useComputedColorScheme();
  const layout = useLayout(scene.outline.workflow);

  return (
    <section className="diagram editor-canvas" aria-label="Diagram">
      <ReactFlow
        nodes={nodesOf(scene, layout)}
        edges={edgesIn(scene, layout)}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        forceColorMode={colorMode}
        minZoom={0.05}
        maxZoom={1.5}
        onlyRenderVisibleElements
        panOnScroll
        nodesDraggable={false}
        nodesConnectable={!isReadOnly}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        connectOnClick={false}
        deleteKeyCode={null}
        panActivationKeyCode={null}
        onNodeClick={(_event, { data }) => onChoose(firstExitOf(data.step))}
        onEdgeClick={(_event, { data }) => onChoose(data?.route)}
        onPaneClick={() => onChoose(undefined)}
        onConnectEnd={(event, { fromNode }) => {
          const to = stepIdUnder(event);
          if (fromNode && to !== undefined && to !== fromNode.id)
            onLink({ from: fromNode.id, kind: 'next' }, to);
        }}
      >
        <Background gap={20} />
        <Controls showInteractive={false} fitViewOptions={FIT} position="bottom-left" />
        <Camera layout={layout} chosenId={scene.exit?.from} />
      </ReactFlow>
    </section>
  );
});
