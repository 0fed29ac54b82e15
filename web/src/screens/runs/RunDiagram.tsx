import type { ReactNode } from 'react';
import type { Route } from '../../../../src/definition/layout.ts';
import { WorkflowDiagram } from '../../diagram/WorkflowDiagram.tsx';
import type { Run, RunStep } from '../../server/api.ts';
import { toneOf } from './cursors.ts';

function leftBy({ context }: RunStep, { kind, answer }: Route): boolean {
  if (context.declined) return kind === 'decline';
  if (kind === 'overdue') return context.overdue === true;
  if (kind === 'error') return context.error !== undefined;
  if (kind === 'refusal') return context.isUnmet === true;

  return kind === 'next' || (kind === 'option' && answer === context.selectedOption);
}

function tookRoute(step: RunStep, later: RunStep[], route: Route): boolean {
  const arrivals = later.filter(({ stepName }) => stepName === route.to);
  if (route.kind === 'branch') return arrivals.length > 0;
  if (step.isCurrent || !leftBy(step, route)) return false;

  const successor = later.find(({ thread }) => thread === step.thread);

  // The last step of a branch has no successor of its own: the thread that forked goes on.
  return successor ? successor.stepName === route.to : step.done && arrivals.length > 0;
}

export function RunDiagram({ run }: { run: Run }): ReactNode {
  const path = run.steps.filter(
    ({ frame, cancelled, revised }) => frame === undefined && !cancelled && !revised,
  );
  const tones = new Map(path.map((step) => [step.stepName, toneOf(run, step)]));

  // While a sub-workflow runs, the step that began it is where the run stands.
  const last = path.at(-1);
  const open = run.steps[run.stepIndex];
  if (last && open?.frame !== undefined && open.thread === last.thread)
    tones.set(last.stepName, toneOf(run, open));

  const isTaken = (route: Route): boolean =>
    path.some((step, index) => step.stepName === route.from && tookRoute(step, path.slice(index + 1), route));

  return <WorkflowDiagram workflow={run.definition} tones={tones} isTaken={isTaken} />;
}
