import type { ReactNode } from 'react';
import type { Route } from '../../../../src/definition/layout.ts';
import { WorkflowDiagram } from '../../diagram/WorkflowDiagram.tsx';
import type { Tone } from '../../parts/Tag.tsx';
import type { Run, RunStep } from '../../server/api.ts';
import { STATUSES } from './run-facts.tsx';

function leftBy({ context, done }: RunStep, { kind, answer }: Route): boolean {
  if (context.declined) return kind === 'decline';
  if (context.overdue && !done) return kind === 'overdue';

  return kind === 'next' || (kind === 'option' && answer === context.selectedOption);
}

export function RunDiagram({ run }: { run: Run }): ReactNode {
  const path = run.steps.filter(
    ({ frame, cancelled, revised }) => frame === undefined && !cancelled && !revised,
  );
  const tones = new Map<string, Tone>(
    path.map((step) => [step.stepName, step === path.at(-1) ? STATUSES[run.summary.status].tone : 'good']),
  );
  const isTaken = (route: Route): boolean =>
    path.some(
      (step, index) =>
        step.stepName === route.from && path[index + 1]?.stepName === route.to && leftBy(step, route),
    );

  return <WorkflowDiagram workflow={run.definition} tones={tones} isTaken={isTaken} />;
}
