import type { Mode, Step, StepType, Workflow } from './workflow.ts';

const DEFAULT_MODE: Record<StepType, Mode> = {
  'get-data': 'auto',
  'load-related-record': 'auto',
  'update-data': 'confirm',
  'trigger-action': 'confirm',
  'mcp-server': 'confirm',
  guideline: 'manual',
  condition: 'auto',
  escalation: 'manual',
  'sub-workflow': 'auto',
  end: 'manual',
};

const UNIT_MS: Record<string, number> = { s: 1e3, m: 6e4, h: 36e5, d: 864e5, w: 6048e5 };

export const STEP_TYPES = Object.keys(DEFAULT_MODE) as StepType[];

export function modeOf(step: Step): Mode {
  if (step.type === 'end' || step.type === 'escalation') return 'manual';

  return step.mode ?? DEFAULT_MODE[step.type];
}

export function titleOf(step: Step): string {
  return step.title ?? step.id;
}

export function dueMs(due: string): number {
  return Number(due.slice(0, -1)) * (UNIT_MS[due.slice(-1)] ?? 0);
}

/** Where a step leads once it is done; for a condition, with that answer. Nowhere, past the last step. */
export function nextStepId(workflow: Workflow, step: Step, answer?: string): string | undefined {
  if (step.type === 'end') return undefined;

  const option = step.type === 'condition' ? step.options.find((each) => each.answer === answer) : undefined;

  return option?.next ?? step.next ?? workflow.steps[workflow.steps.indexOf(step) + 1]?.id;
}

export interface Edge {
  kind: 'next' | 'option' | 'decline' | 'overdue';
  to: string;
  answer?: string;
}

export function edgesOf(workflow: Workflow, step: Step): Edge[] {
  if (step.type === 'end') return [];

  const onward =
    step.type === 'condition'
      ? step.options.map(({ answer }) => ({
          kind: 'option' as const,
          answer,
          to: nextStepId(workflow, step, answer),
        }))
      : [{ kind: 'next' as const, to: nextStepId(workflow, step) }];
  const edges = [
    ...onward,
    { kind: 'decline' as const, to: step.onDecline },
    { kind: 'overdue' as const, to: step.onOverdue },
  ];

  return edges.filter((edge): edge is typeof edge & Edge => edge.to !== undefined);
}
