import { isDeepStrictEqual } from 'node:util';
import { requirementOf } from '../../definition/asides.ts';
import { alwaysAsks, hasEffect, stepsFrom, stepsOfBranch, titleOf } from '../../definition/graph.ts';
import type { Step, Workflow } from '../../definition/workflow.ts';
import type { Plan } from '../../machine/run.ts';

export interface Weakening {
  stepId: string;
  message: string;
}

function needsOthers(step: Step): boolean {
  return step.approval !== undefined || step.otherPerson === true;
}

function ofApproval({ approval: old }: Step, { approval: next }: Step): (string | false)[] {
  if (!old) return [];
  if (!next) return ['no longer needs approval'];

  const [was, is] = [old.count ?? 1, next.count ?? 1];
  const areFixed = typeof was === 'number' && typeof is === 'number';
  const newRoles = next.roles?.filter((role) => !old.roles?.includes(role));

  return [
    areFixed
      ? is < was && `needs ${is} in place of ${was} approvers`
      : is !== was && 'works out its number of approvers otherwise, and may need fewer',
    next.inbox !== old.inbox && `is approved in "${next.inbox}" in place of "${old.inbox}"`,
    old.roles !== undefined &&
      newRoles?.length !== 0 &&
      `can be approved by ${newRoles ? `the role ${newRoles.join(' or ')} too` : 'any role'}`,
  ];
}

function ofStep(old: Step, next: Step): string[] {
  const [required, requires] = [old, next].map((step) => requirementOf(step)?.that);
  const reasons = [
    ...ofApproval(old, next),
    old.otherPerson === true && !needsOthers(next) && 'can be answered by whoever started the run',
    !needsOthers(old) && alwaysAsks(old) && hasEffect(old) && !alwaysAsks(next) && 'goes ahead unasked',
    !old.assistantMayAnswer &&
      next.assistantMayAnswer === true &&
      alwaysAsks(old) &&
      'can be answered by an assistant',
    needsOthers(old) &&
      next.escalate !== undefined &&
      !isDeepStrictEqual(old.escalate, next.escalate) &&
      'is escalated to further people',
    required !== undefined &&
      requires !== required &&
      (requires ? 'requires something else' : 'no longer requires anything'),
  ];

  return reasons.filter((reason) => reason !== false);
}

/** The writes and calls that a run can come to without passing that step. */
function effectsAround(workflow: Workflow, gate: string): Step[] {
  const reached = stepsOfBranch(workflow, workflow.steps[0]?.id ?? '', gate);

  return workflow.steps.filter((step) => reached.has(step.id) && hasEffect(step));
}

/** Ways past an approval that the old version did not have, or that open on other terms. */
function waysAround(gate: Step, before: Workflow, after: Workflow): string[] {
  const known = effectsAround(before, gate.id).map(({ id }) => id);
  const passed = effectsAround(after, gate.id).filter(
    (step) => !known.includes(step.id) && !needsOthers(step),
  );
  const decisions = after.steps.filter((step) => {
    const old = before.steps.find(({ id }) => id === step.id);
    if (
      step.type !== 'condition' ||
      (old?.type === 'condition' && isDeepStrictEqual(old.options, step.options))
    )
      return false;

    const leads = step.options.map(
      ({ next }) => next === undefined || stepsFrom(after, [next]).some(({ id }) => id === gate.id),
    );

    return stepsFrom(after, [step.id]).some(({ id }) => id === gate.id) && leads.includes(false);
  });

  return [
    ...passed.map((step) => `does not stand before "${titleOf(step)}"`),
    ...decisions.map((step) => `may be passed by more runs, since "${titleOf(step)}" decides otherwise`),
  ];
}

/** Where the later version asks fewer people, or other people, than the earlier, or may. Sub-workflows count too. */
export function weakenedBetween(before: Plan, after: Plan): Weakening[] {
  return before.workflow.steps.flatMap((old) => {
    const next = after.workflow.steps.find(({ id }) => id === old.id);
    const [oldChild, nextChild] = [before, after].map(({ children }) => children.get(old.id));
    const noSteps = oldChild && { ...oldChild, workflow: { ...oldChild.workflow, steps: [] } };
    const inside =
      oldChild && noSteps && oldChild !== nextChild ? weakenedBetween(oldChild, nextChild ?? noSteps) : [];
    const around = next && needsOthers(old) ? waysAround(old, before.workflow, after.workflow) : [];
    const reasons = next
      ? [...ofStep(old, next), ...around]
      : needsOthers(old)
        ? ['is gone, and its approval with it']
        : [];

    return [
      ...reasons.map((reason) => ({ stepId: old.id, message: `"${titleOf(old)}" ${reason}.` })),
      ...inside.map(({ message }) => ({ stepId: old.id, message: `In "${titleOf(old)}": ${message}` })),
    ];
  });
}
