import { modeOf } from '../graph.ts';
import { type Draft, literal } from './draft.ts';
import { forksIn, stepsOfBranch } from './import-joins.ts';

const MAX_INBOX_NAME = 200;

/** The lane of a step that asks a person. An exported step says itself whom it asks. */
function laneOf(draft: Draft, id: string): string | undefined {
  const step = draft.step(id);
  const { element, scope } = draft.originOf(id);
  if (draft.saved.has(id) || step.type === 'end' || modeOf(step) !== 'manual') return undefined;

  return draft.lanes.get(element)?.at(-1) ?? scope.lane;
}

/** For each step, the lanes that may have the run once that step is done. */
function holdersAfter(draft: Draft, first: string, starter: string): Map<string, Set<string>> {
  const holders = new Map<string, Set<string>>();
  const pending = [{ id: first, holder: starter }];

  for (const { id, holder: before } of pending) {
    const holder = laneOf(draft, id) ?? before;
    const known = holders.get(id) ?? new Set();
    if (known.has(holder)) continue;

    holders.set(id, known.add(holder));
    pending.push(...draft.linksOf(id).map((to) => ({ id: to, holder })));
  }

  return holders;
}

/** An escalation moves the whole run, with all its branches. */
function markSplitLanes(draft: Draft): void {
  for (const fork of forksIn(draft)) {
    const lanes = fork.branches
      .map((first) => stepsOfBranch(draft, fork, first).flatMap((id) => laneOf(draft, id) ?? []))
      .filter((names) => names.length > 0);

    if (lanes.length > 1 && new Set(lanes.flat()).size > 1) {
      draft.mark(
        fork.id,
        'has branches in different lanes, and a run is in one inbox at a time. For now the lane that took the run last has all its branches.',
      );
    }
  }
}

/** Whoever starts a run stands for its first lane. Wherever the work passes to another, that lane's inbox gets the run. */
export function handOverBetweenLanes(draft: Draft, first: string): void {
  const starter = [...draft.reach(first)].map((id) => laneOf(draft, id)).find(Boolean);
  if (starter === undefined) return;

  markSplitLanes(draft);

  const handovers = new Map<string, string>();
  const addHandover = (next: string, lane: string): string => {
    const id = draft.freshId(next, 'lane');
    const title = literal(`Hand over to ${lane}`);
    handovers.set(next, id);

    return draft.add(
      { id, type: 'escalation', title, inbox: lane.slice(0, MAX_INBOX_NAME), next },
      draft.originOf(next),
    );
  };

  for (const [from, holders] of holdersAfter(draft, first, starter)) {
    for (const to of new Set(draft.linksOf(from))) {
      const lane = laneOf(draft, to);
      if (lane === undefined || [...holders].every((holder) => holder === lane)) continue;

      draft.redirect(from, to, handovers.get(to) ?? addHandover(to, lane));
    }
  }
}
