import { modeOf } from '../definition/graph.ts';
import { literal, type WorkflowBuilder } from './builder.ts';
import { forksIn, stepsOfBranch } from './import-joins.ts';

const MAX_INBOX_NAME = 200;

/** The lane of a step that asks a person. An exported step says itself whom it asks. */
function laneOf(builder: WorkflowBuilder, id: string): string | undefined {
  const step = builder.step(id);
  const { element, scope } = builder.originOf(id);
  if (builder.saved.has(id) || step.type === 'end' || modeOf(step) !== 'manual') return undefined;

  return builder.lanes.get(element)?.at(-1) ?? scope.lane;
}

/** For each step, the lanes that may have the run once that step is done. */
function holdersAfter(builder: WorkflowBuilder, first: string, starter: string): Map<string, Set<string>> {
  const holders = new Map<string, Set<string>>();
  const pending = [{ id: first, holder: starter }];

  for (const { id, holder: before } of pending) {
    const holder = laneOf(builder, id) ?? before;
    const known = holders.get(id) ?? new Set();
    if (known.has(holder)) continue;

    holders.set(id, known.add(holder));
    pending.push(...builder.linksOf(id).map((to) => ({ id: to, holder })));
  }

  return holders;
}

/** An escalation moves the whole run, with all its branches. */
function markSplitLanes(builder: WorkflowBuilder): void {
  for (const fork of forksIn(builder)) {
    const lanes = fork.branches
      .map((first) => stepsOfBranch(builder, fork, first).flatMap((id) => laneOf(builder, id) ?? []))
      .filter((names) => names.length > 0);

    if (lanes.length > 1 && new Set(lanes.flat()).size > 1) {
      builder.mark(
        fork.id,
        'has branches in different lanes, and a run is in one inbox at a time. For now the lane that took the run last has all its branches.',
      );
    }
  }
}

/** Whoever starts a run stands for its first lane. Wherever the work passes to another, that lane's inbox gets the run. */
export function handOverBetweenLanes(builder: WorkflowBuilder, first: string): void {
  const starter = [...builder.reach(first)].map((id) => laneOf(builder, id)).find(Boolean);
  if (starter === undefined) return;

  markSplitLanes(builder);

  const handovers = new Map<string, string>();
  const addHandover = (next: string, lane: string): string => {
    const id = builder.freshId(next, 'lane');
    const title = literal(`Hand over to ${lane}`);
    handovers.set(next, id);

    return builder.add(
      { id, type: 'escalation', title, inbox: lane.slice(0, MAX_INBOX_NAME), next },
      builder.originOf(next),
    );
  };

  for (const [from, holders] of holdersAfter(builder, first, starter)) {
    for (const to of new Set(builder.linksOf(from))) {
      const lane = laneOf(builder, to);
      if (lane === undefined || [...holders].every((holder) => holder === lane)) continue;

      builder.redirect(from, to, handovers.get(to) ?? addHandover(to, lane));
    }
  }
}
