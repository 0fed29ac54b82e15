import type { Finding } from '../document/problem.ts';
import { branchesOf, exitsOf, hasEffect, modeOf, usesRecord } from '../graph.ts';
import { kindOf } from '../kinds/all.ts';
import type { Step } from '../workflow.ts';
import { usesOf } from './expressions.ts';

interface IdleKey {
  key: keyof Step;
  isIdle(step: Step): boolean;
  because: string;
  /** How to make it count, where there is a way. */
  remedy?: string;
}

function isEnd(step: Step): boolean {
  return exitsOf(step).length === 0;
}

function neverWaits(step: Step): boolean {
  if (step.otherPerson || step.approval) return false;
  if (isEnd(step)) return true;

  const kind = kindOf(step);
  const modelMayBeUnsure = step.ai && kind.leavesOpen(step);

  return (
    modeOf(step) === 'auto' && step.automaticCompletion !== false && !modelMayBeUnsure && !kind.mayWait(step)
  );
}

/** A person and the model are shown the step's record, so it counts wherever either is asked. */
function ignoresRecord(step: Step): boolean {
  return !usesRecord(step) && neverWaits(step) && usesOf(step).every(([variable]) => variable !== 'record');
}

function isNeverOverdue(step: Step): boolean {
  return kindOf(step).shape !== 'wait' && neverWaits(step);
}

const ASKS_NOBODY = { because: 'the step never waits for an answer', remedy: 'make the step ask a person' };

const IDLE_KEYS: IdleKey[] = [
  {
    key: 'mode',
    isIdle: (step) => 'fixed' in kindOf(step).mode,
    because: 'this kind of step has only one mode',
  },
  {
    key: 'ai',
    isIdle: (step) => !kindOf(step).leavesOpen(step),
    because: 'the step leaves nothing for the model to fill in',
  },
  {
    key: 'ai',
    isIdle: (step) => kindOf(step).leavesOpen(step) && modeOf(step) === 'manual',
    because: 'the model is not asked in "manual" mode',
    remedy: 'set "mode: confirm"',
  },
  { key: 'on', isIdle: ignoresRecord, because: 'the step does not use its record' },
  { key: 'due', isIdle: isNeverOverdue, ...ASKS_NOBODY },
  { key: 'onOverdue', isIdle: isNeverOverdue, ...ASKS_NOBODY },
  { key: 'remind', isIdle: neverWaits, ...ASKS_NOBODY },
  { key: 'escalate', isIdle: neverWaits, ...ASKS_NOBODY },
  {
    key: 'calendar',
    isIdle: (step) => !(step.due ?? step.remind ?? step.escalate ?? (step.type === 'wait' && step.for)),
    because: 'the step has no "due", "remind", "escalate" or "for" to count',
  },
  { key: 'onDecline', isIdle: neverWaits, ...ASKS_NOBODY },
  { key: 'assistantMayAnswer', isIdle: neverWaits, ...ASKS_NOBODY },
  {
    key: 'assistantMayAnswer',
    isIdle: (step) => step.approval !== undefined,
    because: 'an assistant never counts toward an approval',
  },
  { key: 'retry', isIdle: (step) => !hasEffect(step), because: 'the step neither writes nor calls' },
  { key: 'onError', isIdle: isEnd, because: 'nothing follows the step' },
  {
    key: 'onError',
    isIdle: (step) => branchesOf(step).length > 0,
    because: 'the step only begins its branches',
    remedy: 'move it to the steps in them',
  },
];

function warning({ key, because, remedy }: Omit<IdleKey, 'isIdle'>): Finding {
  return {
    path: [key],
    severity: 'warning',
    message: `"${key}" does nothing here, because ${because}.`,
    suggestion: remedy ? `Remove it, or ${remedy}.` : 'Remove it.',
  };
}

/** Any step may have these keys, and some steps cannot honour them. */
export function warnOfIdleKeys(step: Step): Finding[] {
  const warnings = IDLE_KEYS.filter(({ key, isIdle }) => step[key] && isIdle(step)).map(warning);
  if (step.automaticCompletion !== false || !isEnd(step)) return warnings;

  return [...warnings, warning({ key: 'automaticCompletion', because: 'nothing follows the step' })];
}
