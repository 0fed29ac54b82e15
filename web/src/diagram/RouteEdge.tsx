import { BaseEdge, type Edge, type EdgeProps } from '@xyflow/react';
import type { ReactNode } from 'react';
import { ASIDES, isAside } from '../../../src/definition/asides.ts';
import type { Point, Route } from '../../../src/definition/layout.ts';

export type RouteEdgeType = Edge<{ route: Route }, 'route'>;

/** Rounds the corners of the layout's line, which keeps clear of the other steps. */
function curveThrough(points: Point[]): string {
  const commands = points.map(({ x, y }, index) => {
    const next = points[index + 1];
    if (index === 0) return `M${x},${y}`;

    return next ? `Q${x},${y} ${(x + next.x) / 2},${(y + next.y) / 2}` : `L${x},${y}`;
  });

  return commands.join(' ');
}

export function RouteEdge({ data, markerEnd }: EdgeProps<RouteEdgeType>): ReactNode {
  if (!data) return null;

  const { points, answer, kind } = data.route;
  const middle = points[Math.floor(points.length / 2)];

  return (
    <BaseEdge
      path={curveThrough(points)}
      markerEnd={markerEnd}
      label={isAside(kind) ? ASIDES[kind].name : answer}
      labelX={middle?.x}
      labelY={middle?.y}
      labelBgPadding={[6, 3]}
    />
  );
}
