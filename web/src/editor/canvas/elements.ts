import { MarkerType, Position } from '@xyflow/react';
import type { Finding } from '../../../../src/definition/check.ts';
import type { Layout, Route } from '../../../../src/definition/layout.ts';
import type { RouteEdgeType } from '../../diagram/RouteEdge.tsx';
import type { Tone } from '../../parts/Tag.tsx';
import type { Editing } from '../editing.ts';
import { type Exit, isWayOut } from '../model/edits.ts';
import { guaranteeOf } from '../model/guarantee.ts';
import { ownStepsOf, type Preview } from '../model/path.ts';
import { CARD_SIZE } from './layout.ts';
import type { StepCardType } from './StepCard.tsx';

export interface Scene extends Pick<Editing, 'outline' | 'context'> {
  findings: Finding[];
  /** The chosen step, and the way out of it on which a new step goes. */
  exit: Exit | undefined;
  preview: Preview | undefined;
}

const ARROW_COLORS = { taken: '#2f9e63', chosen: '#6a6fdc', plain: '#8b8e99' };

/** With these given, a step that is out of view need not be drawn to be measured. */
const HANDLES: StepCardType['handles'] = [
  { type: 'target', position: Position.Top, x: CARD_SIZE.width / 2, y: 0 },
  { type: 'source', position: Position.Bottom, x: CARD_SIZE.width / 2, y: CARD_SIZE.height },
];

function tonesOf(preview: Preview | undefined): Map<string, Tone> {
  const path = preview ? ownStepsOf(preview) : [];
  const tones = new Map(path.map(({ stepName }): [string, Tone] => [stepName, 'good']));
  const last = path.at(-1);
  if (last && preview?.stopsAt) tones.set(last.stepName, preview.stopsAt.reason === 'error' ? 'bad' : 'warn');

  return tones;
}

export function nodesOf(
  { outline, context, findings, exit, preview }: Scene,
  layout: Layout,
): StepCardType[] {
  const tones = tonesOf(preview);
  const problems = new Map(findings.toReversed().map(({ stepId, message }) => [stepId, message]));
  const steps = outline.workflow.steps.filter((step) => outline.steps.get(step.id) === step);

  return steps.map((step) => {
    const { x = 0, y = 0 } = layout.steps.get(step.id) ?? {};

    return {
      id: step.id,
      type: 'step',
      position: { x, y },
      ...CARD_SIZE,
      measured: CARD_SIZE,
      handles: HANDLES,
      data: {
        step,
        isChosen: step.id === exit?.from,
        tone: tones.get(step.id),
        problem: problems.get(step.id),
        guarantee: guaranteeOf(step, outline, context),
      },
    };
  });
}

export function edgesIn({ outline, exit, preview }: Scene, layout: Layout): RouteEdgeType[] {
  const path = preview ? ownStepsOf(preview) : [];

  function stateOf(route: Route): keyof typeof ARROW_COLORS {
    const { from, to, kind, answer } = route;
    if (!preview) return from === exit?.from && isWayOut(route, exit) ? 'chosen' : 'plain';
    if (kind === 'branch') return path.some(({ stepName }) => stepName === to) ? 'taken' : 'plain';

    const isTaken = path.some(
      (step, index) =>
        step.stepName === from && step.selectedOption === answer && path[index + 1]?.stepName === to,
    );

    return isTaken && (kind === 'next' || kind === 'option') ? 'taken' : 'plain';
  }

  return layout.routes.map((numbered, index) => {
    const source = outline.steps.get(numbered.from);
    const option = source?.type === 'condition' ? source.options[Number(numbered.answer)] : undefined;
    const route = { ...numbered, answer: option?.answer };
    const state = stateOf(route);

    return {
      id: String(index),
      type: 'route',
      source: route.from,
      target: route.to,
      className: state,
      markerEnd: { type: MarkerType.ArrowClosed, color: ARROW_COLORS[state] },
      data: { route },
    };
  });
}
