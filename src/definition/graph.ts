import { ASIDE_KINDS, type Aside, asideOf } from './asides.ts';
import { kindOf } from './kinds/all.ts';
import type { Exit } from './kinds/kind.ts';
import type { Mode, Step, Workflow } from './workflow.ts';

export { STEP_TYPES } from './kinds/all.ts';

const UNIT_MS: Record<string, number> = { s: 1e3, m: 6e4, h: 36e5, d: 864e5, w: 6048e5 };

export function modeOf(step: Step): Mode {
  const { mode } = kindOf(step);
  if ('fixed' in mode) return mode.fixed;

  return step.mode ?? (typeof mode.default === 'function' ? mode.default(step) : mode.default);
}

/** Whether the step writes or calls something outside the run. */
export function hasEffect(step: Step): boolean {
  return kindOf(step).effect !== 'none';
}

/** Whether the step works on its record, other than through expressions. */
export function usesRecord(step: Step): boolean {
  const { usesRecord } = kindOf(step);

  return typeof usesRecord === 'function' ? usesRecord(step) : usesRecord;
}

/** The name of the workflow that the step runs, if it runs one. */
export function childOf(step: Step): string | undefined {
  return kindOf(step).needs(step).workflow;
}

/** None for a step that ends the run. */
export function exitsOf(step: Step): Exit[] {
  return kindOf(step).exits?.(step) ?? [{}];
}

/** The first step of each branch that the step begins. */
export function branchesOf(step: Step): string[] {
  return kindOf(step).branches?.(step) ?? [];
}

/** Whether `next` alone says where the step leads. */
export function hasOneWayOut(step: Step): boolean {
  return kindOf(step).exits === undefined;
}

export function titleOf(step: Step): string {
  return step.title ?? step.id;
}

export function dueMs(due: string): number {
  return Number(due.slice(0, -1)) * (UNIT_MS[due.slice(-1)] ?? 0);
}

/** Where a step leads once it is done; for a condition, with that answer. Nowhere, past the last step. */
export function nextStepId(workflow: Workflow, step: Step, answer?: string): string | undefined {
  const exits = exitsOf(step);
  if (exits.length === 0) return undefined;

  return (
    exits.find((exit) => exit.answer === answer)?.to ??
    step.next ??
    workflow.steps[workflow.steps.indexOf(step) + 1]?.id
  );
}

export interface Edge {
  kind: 'next' | 'option' | 'branch' | Aside;
  to: string;
  answer?: string;
}

export function edgesOf(workflow: Workflow, step: Step): Edge[] {
  const onward = exitsOf(step).map(({ answer }) => {
    const to = nextStepId(workflow, step, answer);

    return answer === undefined ? { kind: 'next' as const, to } : { kind: 'option' as const, answer, to };
  });
  if (onward.length === 0) return [];

  const edges = [
    ...onward,
    ...branchesOf(step).map((to) => ({ kind: 'branch' as const, to })),
    ...ASIDE_KINDS.map((kind) => ({ kind, to: asideOf(step, kind) })),
  ];

  return edges.filter((edge): edge is typeof edge & Edge => edge.to !== undefined);
}

/** The ids of the steps that a thread can take from `first` until it comes to `join`. */
export function stepsOfBranch(workflow: Workflow, first: string, join: string): Set<string> {
  const branch = new Set(first === join ? [] : [first]);

  for (const id of branch) {
    const step = workflow.steps.find((each) => each.id === id);

    for (const { to } of step ? edgesOf(workflow, step) : []) if (to !== join) branch.add(to);
  }

  return branch;
}

const following = new WeakMap<Step, Step[]>();

/** The steps that a run can come to from this one. In a loop, that includes the step itself. */
export function stepsAfter(workflow: Workflow, step: Step): Step[] {
  const steps =
    following.get(step) ??
    stepsFrom(
      workflow,
      edgesOf(workflow, step).map(({ to }) => to),
    );
  following.set(step, steps);

  return steps;
}

/** These steps, and all that a run can come to from them. */
export function stepsFrom(workflow: Workflow, ids: string[]): Step[] {
  const reached = new Set(ids.flatMap((first) => [...stepsOfBranch(workflow, first, '')]));

  return workflow.steps.filter(({ id }) => reached.has(id));
}

/** Whether the step is put to a person whatever it finds. */
export function alwaysAsks(step: Step): boolean {
  // An end's mode is only a word for callers.
  const isManual = step.type !== 'end' && modeOf(step) !== 'auto';

  return isManual || step.approval !== undefined || step.otherPerson === true;
}
