import { asideOf, withAside } from '../../../../src/definition/asides.ts';
import {
  branchesOf,
  type Edge,
  edgesOf,
  nextStepId,
  stepsOfBranch,
} from '../../../../src/definition/graph.ts';
import { mapContents } from '../../../../src/definition/step-contents.ts';
import type { Step, Workflow } from '../../../../src/definition/workflow.ts';

/** One way out of a step. `to` tells its branches apart, and a branch without it is a new one. */
export type Exit = Pick<Edge, 'kind' | 'answer'> & { from: string; to?: string };

export function isWayOut({ kind, answer, to }: Edge, exit: Exit): boolean {
  return kind === exit.kind && answer === exit.answer && (kind !== 'branch' || to === exit.to);
}

export function withoutUndefined<Shape extends object>(value: Shape): Shape {
  return Object.fromEntries(Object.entries(value).filter(([, item]) => item !== undefined)) as Shape;
}

export function findStep({ steps }: Workflow, id: string | undefined): Step | undefined {
  return steps.find((step) => step.id === id);
}

export function replaceStep(workflow: Workflow, old: Step, step: Step): Workflow {
  return { ...workflow, steps: workflow.steps.map((each) => (each === old ? withoutUndefined(step) : each)) };
}

export function mapLinks(step: Step, map: (to: string) => string | undefined): Step {
  return mapContents(step, 'link', (to) => map(String(to)));
}

/** Spells out "the step below", so that steps can be moved without changing where any of them leads. */
export function pinned(workflow: Workflow): Step[] {
  return workflow.steps.map((step) => {
    if (step.type !== 'condition') return { ...step, next: nextStepId(workflow, step) };

    const options = step.options.map((option) => ({
      ...option,
      next: option.next ?? nextStepId(workflow, step),
    }));

    return { ...step, next: undefined, options };
  });
}

export function unpinned(workflow: Workflow, steps: Step[]): Workflow {
  const plain = steps.map((step, index) =>
    step.next === steps[index + 1]?.id ? { ...step, next: undefined } : step,
  );

  return { ...workflow, steps: plain.map((step) => mapLinks(step, (to) => to)) };
}

function withBranch(step: Step, old: string | undefined, first: string): Step {
  if (step.type !== 'parallel') return step;

  const { branches } = step;

  return {
    ...step,
    branches: old === undefined ? [...branches, first] : branches.map((id) => (id === old ? first : id)),
  };
}

function leadingTo(step: Step, { kind, answer, to: old }: Exit, to: string): Step {
  if (kind === 'branch') return withBranch(step, old, to);
  if (kind === 'next') return { ...step, next: to };
  if (kind !== 'option') return withAside(step, kind, to);
  if (step.type !== 'condition') return step;

  return {
    ...step,
    options: step.options.map((each) => (each.answer === answer ? { ...each, next: to } : each)),
  };
}

export function firstExitOf(step: Step): Exit {
  return step.type === 'condition'
    ? { from: step.id, kind: 'option', answer: step.options[0]?.answer }
    : { from: step.id, kind: 'next' };
}

/** The wanted way out, or the first one once that is gone. */
export function exitOf(step: Step, wanted: Exit): Exit {
  if (wanted.kind === 'branch')
    return branchesOf(step).includes(wanted.to ?? '') ? wanted : firstExitOf(step);

  const exists =
    wanted.kind === 'option'
      ? step.type === 'condition' && step.options.some(({ answer }) => answer === wanted.answer)
      : wanted.kind !== 'next' && asideOf(step, wanted.kind) !== undefined;

  return exists ? wanted : firstExitOf(step);
}

export function rewire(workflow: Workflow, exit: Exit, to: string): Workflow {
  const step = findStep(workflow, exit.from);

  return step && step.type !== 'end' ? replaceStep(workflow, step, leadingTo(step, exit, to)) : workflow;
}

export function startAt(workflow: Workflow, id: string): Workflow {
  const steps = pinned(workflow);

  return unpinned(workflow, [
    ...steps.filter((step) => step.id === id),
    ...steps.filter((step) => step.id !== id),
  ]);
}

function followedBy(step: Step, next: string | undefined): Step {
  if (step.type === 'condition') return { ...step, options: step.options.map((each) => ({ ...each, next })) };

  return step.type === 'end' ? step : { ...step, next };
}

/** The branches of the step, if it has any, meet at `join` from now on. */
function meetingAt(join: string, fork: Step, workflow: Workflow): Step[] {
  const old = fork.next ?? '';
  const inside = new Set(branchesOf(fork).flatMap((first) => [...stepsOfBranch(workflow, first, old)]));

  return workflow.steps.map((step) =>
    inside.has(step.id) ? mapLinks(step, (to) => (to === old ? join : to)) : step,
  );
}

/** Puts the step on that way out. With none it comes first; at an end, which has none, just before that end. */
export function insertStep(workflow: Workflow, added: Step, exit: Exit | undefined): Workflow {
  const steps = pinned(workflow);
  const index = steps.findIndex((step) => step.id === exit?.from);
  const source = steps[index];
  if (!exit || !source) return unpinned(workflow, [followedBy(added, steps[0]?.id), ...steps]);

  if (source.type === 'end') {
    const diverted = steps.map((step) => mapLinks(step, (to) => (to === source.id ? added.id : to)));

    return unpinned(workflow, diverted.toSpliced(index, 0, followedBy(added, source.id)));
  }

  const onward =
    edgesOf({ ...workflow, steps }, source).find((edge) => isWayOut(edge, exit))?.to ?? source.next;
  const others = exit.kind === 'next' ? meetingAt(added.id, source, { ...workflow, steps }) : steps;

  return unpinned(
    workflow,
    others.toSpliced(index, 1, leadingTo(source, exit, added.id), followedBy(added, onward)),
  );
}

/** A branch whose only step is removed goes with it. */
function withoutBranchOf(id: string, heir: string | undefined, step: Step): Step {
  return step.type === 'parallel' && step.next === heir
    ? { ...step, branches: step.branches.filter((first) => first !== id) }
    : step;
}

/** What led to the step now leads to what followed it; for an end, to another end. The only step stays. */
export function removeStep(workflow: Workflow, id: string): Workflow {
  const removed = findStep(workflow, id);
  const others = pinned(workflow).filter((step) => step.id !== id);
  if (!removed || others.length === 0) return workflow;

  const onward = edgesOf(workflow, removed).find(({ to }) => to !== id)?.to;
  const heir = onward ?? others.findLast((step) => step.type === 'end')?.id;
  const mended = unpinned(
    workflow,
    others.map((step) => mapLinks(withoutBranchOf(id, heir, step), (to) => (to === id ? heir : to))),
  );

  return workflow.steps[0] === removed && onward ? startAt(mended, onward) : mended;
}
