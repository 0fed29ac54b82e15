import dagre from '@dagrejs/dagre';
import { branchesOf, type Edge, edgesOf } from './graph.ts';
import type { Step, Workflow } from './workflow.ts';

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** `x` and `y` are its top left corner. */
export type Box = Point & Size;

export interface Arrow extends Edge {
  from: string;
}

export interface Route extends Arrow {
  points: Point[];
  /** Room for the text of an answer, a decline, a timeout or a failure. */
  label?: Box;
}

export interface Layout {
  start: Box;
  /** From the start to the first step. */
  entry: Point[];
  steps: Map<string, Box>;
  /** In the order of the arrows. */
  routes: Route[];
}

export interface LayoutOptions {
  direction: 'LR' | 'TB';
  sizeOf(step: Step): Size;
}

const START = 'start';
const EVENT: Size = { width: 36, height: 36 };
const LABEL: Size = { width: 80, height: 20 };

function rounded({ x, y }: Point): Point {
  return { x: Math.round(x), y: Math.round(y) };
}

function boxAround({ x, y }: Point, { width, height }: Size): Box {
  return { ...rounded({ x: x - width / 2, y: y - height / 2 }), width, height };
}

/** The middle of a side is on the outline of a rectangle, a diamond and a circle alike. */
function middleOfSide(point: Point, { x, y, width, height }: Box): Point {
  const across = (point.x - x) / width - 0.5;
  const down = (point.y - y) / height - 0.5;

  if (Math.abs(across) >= Math.abs(down)) return { x: across > 0 ? x + width : x, y: y + height / 2 };

  return { x: x + width / 2, y: down > 0 ? y + height : y };
}

function attached(points: Point[], from: Box, to: Box): Point[] {
  return points.map((point, index) => {
    if (index === 0) return middleOfSide(point, from);

    return index === points.length - 1 ? middleOfSide(point, to) : rounded(point);
  });
}

/** The library's own points for an edge back to the same node cross each other. */
function loopBeside({ x, y, width, height }: Box, label: Point, direction: 'LR' | 'TB'): Point[] {
  const corners =
    direction === 'LR'
      ? [
          { x: x + width / 2, y: y + height },
          { x: x + width / 2, y: label.y },
          { x, y: label.y },
          { x, y: y + height / 2 },
        ]
      : [
          { x: x + width, y: y + height / 2 },
          { x: label.x, y: y + height / 2 },
          { x: label.x, y },
          { x: x + width / 2, y },
        ];

  return corners.map(rounded);
}

/** A step with branches comes to its `next` through them. */
function drawnEdgesOf(workflow: Workflow, step: Step): Edge[] {
  return edgesOf(workflow, step).filter(({ kind }) => kind !== 'next' || branchesOf(step).length === 0);
}

/** In the order of the steps and their edges. An edge to an unknown step has none. */
export function arrowsOf(workflow: Workflow): Arrow[] {
  const ids = new Set(workflow.steps.map(({ id }) => id));

  return workflow.steps
    .flatMap((step) => drawnEdgesOf(workflow, step).map((edge) => ({ ...edge, from: step.id })))
    .filter(({ to }) => ids.has(to));
}

export function layoutWorkflow(workflow: Workflow, { direction, sizeOf }: LayoutOptions): Layout {
  return layoutGraph(
    new Map(workflow.steps.map((step) => [step.id, sizeOf(step)])),
    arrowsOf(workflow),
    direction,
  );
}

/** The start leads to the first of `sizes`. */
export function layoutGraph(sizes: Map<string, Size>, edges: Arrow[], direction: 'LR' | 'TB'): Layout {
  // The library keeps nodes in plain objects, where an id such as "constructor" would not be safe.
  const nodes = new Map([...sizes.keys()].map((id, index) => [id, `step${index}`]));
  const nodeOf = (id: string | undefined): string => nodes.get(id ?? '') ?? START;
  const [first] = sizes.keys();

  const graph = new dagre.graphlib.Graph({ multigraph: true });
  graph.setGraph({ rankdir: direction, nodesep: 60, ranksep: 60, marginx: 80, marginy: 80 });
  graph.setNode(START, { ...EVENT });
  for (const [id, size] of sizes) graph.setNode(nodeOf(id), { ...size });

  graph.setEdge(START, nodeOf(first), {}, 'entry');
  for (const [index, { kind, from, to }] of edges.entries()) {
    graph.setEdge(
      nodeOf(from),
      nodeOf(to),
      (kind === 'next' || kind === 'branch') && from !== to ? {} : { ...LABEL },
      `edge${index}`,
    );
  }

  dagre.layout(graph);

  const boxOf = (node: string): Box => boxAround(graph.node(node), graph.node(node));
  const lineOf = (v: string, w: string, name: string): Pick<Route, 'points' | 'label'> => {
    const { points, x, y } = graph.edge({ v, w, name });

    return {
      points: v === w ? loopBeside(boxOf(v), { x, y }, direction) : attached(points, boxOf(v), boxOf(w)),
      label: x === undefined ? undefined : boxAround({ x, y }, LABEL),
    };
  };

  return {
    start: boxOf(START),
    entry: lineOf(START, nodeOf(first), 'entry').points,
    steps: new Map([...nodes].map(([id, node]) => [id, boxOf(node)])),
    routes: edges.map((edge, index) => ({
      ...edge,
      ...lineOf(nodeOf(edge.from), nodeOf(edge.to), `edge${index}`),
    })),
  };
}
