import { PHASES_BY_EVENT, type RunEvent } from './event.ts';
import { canGoBackTo } from './moves.ts';
import { currentEntry, hasEnded, isIn, type Plan, type Progress, stands, stepOf } from './run.ts';

export function accepts(progress: Progress, type: RunEvent['type'], at?: number): boolean {
  const current = currentEntry(progress);
  const entry = at === undefined ? current : progress.history[at];
  // Nothing moves another thread while an effect may be under way: that could end the run beneath it.
  const isBlocked = current.phase === 'performing' && entry !== current;

  return !hasEnded(progress) && !isBlocked && entry !== undefined && isIn(PHASES_BY_EVENT[type], entry);
}

export function canRevise(plan: Plan, progress: Progress, stepIndex: number): boolean {
  const entry = progress.history[stepIndex];
  if (!entry || !stands(entry) || !accepts(progress, 'revised')) return false;

  const isOwnStep = entry.item === undefined && entry.returnTo === undefined;

  return isOwnStep && stepOf(plan, progress, entry).type !== 'sub-workflow' && canGoBackTo(progress, entry);
}
