import type { StepOf } from '../workflow.ts';
import { type Draft, passage, type Scope } from './draft.ts';
import { describe } from './model.ts';

// In BPMN each path runs by itself. A `parallel` step has one place where all its branches meet.

type Fork = StepOf<'parallel'>;

export function forksIn(draft: Draft): Fork[] {
  return [...draft.steps.values()].filter((step) => step.type === 'parallel');
}

/** The nearest gateway that every branch comes to. Without one, they meet where their scope ends. */
function meetingPlace(draft: Draft, fork: Fork): string {
  const { scope } = draft.originOf(fork.id);
  const [nearestFirst = [], ...others] = fork.branches.map((first) =>
    draft.reach(first, [fork.id, scope.rest]),
  );
  const isCommonJoin = (id: string): boolean =>
    draft.joins.has(id) && draft.originOf(id).scope === scope && others.every((reached) => reached.has(id));

  return [...nearestFirst].find(isCommonJoin) ?? scope.rest;
}

export function stepsOfBranch(draft: Draft, fork: Fork, first: string): string[] {
  const limits = [fork.id, fork.next ?? '', draft.originOf(fork.id).scope.rest];

  return [...draft.reach(first, limits)].filter((id) => id !== fork.next);
}

function stopsIn(draft: Draft, fork: Fork, steps: string[]): string[] {
  const { scope } = draft.originOf(fork.id);

  return steps.filter(
    (id) => id === scope.rest || (draft.stops.has(id) && draft.originOf(id).scope === scope),
  );
}

/** An `end` would end the other branches too. So each branch passes a copy of its own, and goes on to wait for them. */
function waitAtStops(draft: Draft, fork: Fork, rest: string): void {
  const taken = new Set<string>();

  for (const [index, first] of fork.branches.entries()) {
    const steps = stepsOfBranch(draft, fork, first);

    for (const stop of stopsIn(draft, fork, steps).filter((id) => !draft.saved.has(id))) {
      const { title, prompt, unresolved } = draft.step(stop);
      const id = taken.has(stop) ? draft.freshId(stop.replace(/_\d+$/, '')) : stop;

      draft.add({ ...passage(id, rest, { title, prompt }), unresolved }, draft.originOf(stop));
      draft.stops.add(id);
      taken.add(id);
      for (const each of steps.filter((other) => other !== fork.id)) draft.redirect(each, stop, id);
      if (first === stop) fork.branches[index] = id;
    }
  }
}

/** The branches, with those together that come to the same step before the join. */
function groupsOf(draft: Draft, fork: Fork): string[][] {
  let groups: { firsts: string[]; steps: Set<string> }[] = [];
  const matters = (id: string): boolean =>
    id !== fork.id && !draft.stops.has(id) && draft.step(id).type !== 'end';

  for (const first of fork.branches) {
    const steps = stepsOfBranch(draft, fork, first).filter(matters);
    const touched = groups.filter((group) => steps.some((id) => group.steps.has(id)));
    const merged = {
      firsts: [...touched.flatMap(({ firsts }) => firsts), first],
      steps: new Set([...touched.flatMap((group) => [...group.steps]), ...steps]),
    };

    groups = [...groups.filter((group) => !touched.includes(group)), merged];
  }

  return groups.map(({ firsts }) => firsts);
}

/** Branches that meet before the others do get a fork of their own. */
function addInnerFork(draft: Draft, outer: Fork, branches: string[]): string {
  const inner: Fork = { id: draft.freshId(outer.id, 'fork'), type: 'parallel', title: outer.title, branches };

  draft.add(inner, draft.originOf(outer.id));
  if (draft.optionalForks.has(outer.id)) draft.optionalForks.add(inner.id);
  join(draft, inner);

  return inner.id;
}

function join(draft: Draft, fork: Fork): void {
  const origin = draft.originOf(fork.id);
  const next = meetingPlace(draft, fork);
  fork.next = next;
  fork.branches = fork.branches.map((first) =>
    first === next
      ? draft.add(passage(draft.freshId(fork.id, 'empty'), next, { title: 'Nothing to do' }), origin)
      : first,
  );

  const groups = groupsOf(draft, fork);
  if (groups.length === 1) {
    draft.mark(
      fork.id,
      'begins paths that run into each other with no gateway that joins them all, so a step would run twice.',
    );
    return;
  }

  fork.branches = groups.flatMap((group) => (group.length > 1 ? addInnerFork(draft, fork, group) : group));
  if (next === origin.scope.rest) waitAtStops(draft, fork, next);
}

function isInside(scope: Scope | undefined, outer: Scope): boolean {
  return scope !== undefined && (scope === outer || isInside(scope.parent, outer));
}

function markStrayBranches(draft: Draft, fork: Fork): void {
  const { scope } = draft.originOf(fork.id);
  const steps = [...new Set(fork.branches.flatMap((first) => stepsOfBranch(draft, fork, first)))];
  const named = (id: string): string =>
    id === scope.rest ? 'a step with no flow out of it' : `the ${describe(draft.originOf(id).element)}`;

  for (const id of stopsIn(draft, fork, steps)) {
    if (fork.next === scope.rest && !draft.saved.has(id)) continue;

    draft.mark(
      fork.id,
      `has a branch that can stop at ${named(id)} while the others go on. A branch must come to the join, or end the whole run.`,
    );
  }
  for (const id of steps) {
    const broken = draft.breaks.get(id);

    if (broken && isInside(scope, broken))
      draft.mark(id, 'breaks off the other branches of its sub-process. For now they go on.');
  }
  if (draft.saved.has(fork.id)) return;

  if (steps.includes(fork.id))
    draft.mark(fork.id, 'has a branch that leads back to it before the branches have met.');
  if (!fork.branches.every((first) => draft.reach(first, [fork.id]).has(fork.next ?? ''))) {
    draft.mark(fork.id, 'has a branch that never meets the others.');
  }
}

/** A parallel gateway waits for every flow into it, and a step only for the branches of its forks. */
function markUnevenJoin(draft: Draft, id: string, first: string): void {
  const { element } = draft.originOf(id);
  const forks = forksIn(draft).filter(({ next }) => next === id);
  const drawn = element.$parent?.flowElements?.filter(({ targetRef }) => targetRef === element).length;
  const threads = forks.reduce((sum, { branches }) => sum + branches.length - 1, 1);
  const forkIds = forks.map((fork) => fork.id);
  const isReachedAlone = [first, ...draft.linksOf(id)].some((from) => draft.reach(from, forkIds).has(id));

  if (drawn !== threads || isReachedAlone || forks.some((fork) => draft.optionalForks.has(fork.id))) {
    draft.mark(
      id,
      'waits for flows that are not the branches of one split. For now it waits only for the branches that were begun together.',
    );
  }
}

/** Gives each fork from another tool its `next`, and marks whatever would then run otherwise than drawn. */
export function joinBranches(draft: Draft, first: string): void {
  for (const fork of forksIn(draft)) if (fork.next === undefined) join(draft, fork);
  for (const fork of forksIn(draft)) markStrayBranches(draft, fork);
  for (const [id, waitsFor] of draft.joins) if (waitsFor === 'all') markUnevenJoin(draft, id, first);
}
