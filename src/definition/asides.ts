import type { Requirement } from './kinds/effect-keys.ts';
import type { Step } from './workflow.ts';

/** The ways on from a step that is not done, each with its key in a file and its name in a diagram. */
export const ASIDES = {
  decline: { key: 'onDecline', name: 'Declined' },
  overdue: { key: 'onOverdue', name: 'Overdue' },
  error: { key: 'onError', name: 'Failed' },
  refusal: { key: 'otherwise', name: 'Refused' },
} as const;

export type Aside = keyof typeof ASIDES;

export const ASIDE_KINDS = Object.keys(ASIDES) as Aside[];

export function isAside(kind: string): kind is Aside {
  return Object.hasOwn(ASIDES, kind);
}

export function requirementOf(step: Step): Requirement | undefined {
  const given = 'require' in step ? step.require : undefined;

  return typeof given === 'string' ? { that: given } : given;
}

export function asideOf(step: Step, kind: Aside): string | undefined {
  return kind === 'refusal' ? requirementOf(step)?.otherwise : step[ASIDES[kind].key];
}

/** The step with that way leading `to` another, or nowhere. */
export function withAside<Own extends Step>(step: Own, kind: Aside, to: string | undefined): Own {
  if (asideOf(step, kind) === to) return step;
  if (kind !== 'refusal') return { ...step, [ASIDES[kind].key]: to };

  return { ...step, require: { that: '', ...requirementOf(step), otherwise: to } };
}

/** Where a step that has failed leads. `isUnmet`: because its `require` is false. */
export function wayAfterFailure(step: Step, isUnmet: boolean | undefined): string | undefined {
  return (isUnmet ? asideOf(step, 'refusal') : undefined) ?? step.onError;
}

/** Whether later steps can read `steps.ID.error`. */
export function leadsOnWithError(step: Step): boolean {
  return wayAfterFailure(step, true) !== undefined;
}
