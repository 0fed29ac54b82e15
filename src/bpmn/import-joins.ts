import type { StepOf } from '../definition/workflow.ts';
import { passage, type Scope, type WorkflowBuilder } from './builder.ts';
import { flowsInto, inWords } from './model.ts';

// In BPMN each path runs by itself. A `parallel` step has one place where all its branches meet.

type Fork = StepOf<'parallel'>;

export function forksIn(builder: WorkflowBuilder): Fork[] {
  return [...builder.steps.values()].filter((step) => step.type === 'parallel');
}

/** The nearest gateway that every branch comes to. Without one, they meet where their scope ends. */
function meetingPlace(builder: WorkflowBuilder, fork: Fork): string {
  const { scope } = builder.originOf(fork.id);
  const [nearestFirst = [], ...others] = fork.branches.map((first) =>
    builder.reach(first, [fork.id, scope.rest]),
  );
  const isCommonJoin = (id: string): boolean =>
    builder.joins.has(id) &&
    builder.originOf(id).scope === scope &&
    others.every((reached) => reached.has(id));

  return [...nearestFirst].find(isCommonJoin) ?? scope.rest;
}

export function stepsOfBranch(builder: WorkflowBuilder, fork: Fork, first: string): string[] {
  const limits = [fork.id, fork.next ?? '', builder.originOf(fork.id).scope.rest];

  return [...builder.reach(first, limits)].filter((id) => id !== fork.next);
}

function stopsIn(builder: WorkflowBuilder, fork: Fork, steps: string[]): string[] {
  const { scope } = builder.originOf(fork.id);

  return steps.filter(
    (id) => id === scope.rest || (builder.stops.has(id) && builder.originOf(id).scope === scope),
  );
}

/** An `end` would end the other branches too. So each branch passes a copy of its own, and goes on to wait for them. */
function waitAtStops(builder: WorkflowBuilder, fork: Fork, rest: string): void {
  const taken = new Set<string>();

  for (const [index, first] of fork.branches.entries()) {
    const steps = stepsOfBranch(builder, fork, first);

    for (const stop of stopsIn(builder, fork, steps).filter((id) => !builder.saved.has(id))) {
      const { title, prompt, unresolved } = builder.step(stop);
      const id = taken.has(stop) ? builder.freshId(stop.replace(/_\d+$/, '')) : stop;

      builder.add({ ...passage(id, rest, { title, prompt }), unresolved }, builder.originOf(stop));
      builder.stops.add(id);
      taken.add(id);
      for (const each of steps.filter((other) => other !== fork.id)) builder.redirect(each, stop, id);
      if (first === stop) fork.branches[index] = id;
    }
  }
}

/** The branches, with those together that come to the same step before the join. */
function groupsOf(builder: WorkflowBuilder, fork: Fork): string[][] {
  let groups: { firsts: string[]; steps: Set<string> }[] = [];
  const matters = (id: string): boolean =>
    id !== fork.id && !builder.stops.has(id) && builder.step(id).type !== 'end';

  for (const first of fork.branches) {
    const steps = stepsOfBranch(builder, fork, first).filter(matters);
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
function addInnerFork(builder: WorkflowBuilder, outer: Fork, branches: string[]): string {
  const inner: Fork = {
    id: builder.freshId(outer.id, 'fork'),
    type: 'parallel',
    title: outer.title,
    branches,
  };

  builder.add(inner, builder.originOf(outer.id));
  if (builder.optionalForks.has(outer.id)) builder.optionalForks.add(inner.id);
  join(builder, inner);

  return inner.id;
}

function join(builder: WorkflowBuilder, fork: Fork): void {
  const origin = builder.originOf(fork.id);
  const next = meetingPlace(builder, fork);
  fork.next = next;
  fork.branches = fork.branches.map((first) =>
    first === next
      ? builder.add(passage(builder.freshId(fork.id, 'empty'), next, { title: 'Nothing to do' }), origin)
      : first,
  );

  const groups = groupsOf(builder, fork);
  if (groups.length === 1) {
    builder.mark(
      fork.id,
      'begins paths that run into each other with no gateway that joins them all, so a step would run twice.',
    );
    return;
  }

  fork.branches = groups.flatMap((group) => (group.length > 1 ? addInnerFork(builder, fork, group) : group));
  if (next === origin.scope.rest) waitAtStops(builder, fork, next);
}

function isInside(scope: Scope | undefined, outer: Scope): boolean {
  return scope !== undefined && (scope === outer || isInside(scope.parent, outer));
}

function markStrayBranches(builder: WorkflowBuilder, fork: Fork): void {
  const { scope } = builder.originOf(fork.id);
  const steps = [...new Set(fork.branches.flatMap((first) => stepsOfBranch(builder, fork, first)))];
  const named = (id: string): string =>
    id === scope.rest ? 'a step with no flow out of it' : `the ${inWords(builder.originOf(id).element)}`;

  for (const id of stopsIn(builder, fork, steps)) {
    if (fork.next === scope.rest && !builder.saved.has(id)) continue;

    builder.mark(
      fork.id,
      `has a branch that can stop at ${named(id)} while the others go on. A branch must come to the join, or end the whole run.`,
    );
  }
  for (const id of steps) {
    const broken = builder.breaks.get(id);

    if (broken && isInside(scope, broken))
      builder.mark(id, 'breaks off the other branches of its sub-process. For now they go on.');
  }
  if (builder.saved.has(fork.id)) return;

  if (steps.includes(fork.id))
    builder.mark(fork.id, 'has a branch that leads back to it before the branches have met.');
  if (!fork.branches.every((first) => builder.reach(first, [fork.id]).has(fork.next ?? ''))) {
    builder.mark(fork.id, 'has a branch that never meets the others.');
  }
}

/** A parallel gateway waits for every flow into it, and a step only for the branches of its forks. */
function markUnevenJoin(builder: WorkflowBuilder, id: string, first: string): void {
  const { element } = builder.originOf(id);
  const forks = forksIn(builder).filter(({ next }) => next === id);
  const drawn = flowsInto(element).length;
  const threads = forks.reduce((sum, { branches }) => sum + branches.length - 1, 1);
  const forkIds = forks.map((fork) => fork.id);
  const isReachedAlone = [first, ...builder.linksOf(id)].some((from) => builder.reach(from, forkIds).has(id));

  if (drawn !== threads || isReachedAlone || forks.some((fork) => builder.optionalForks.has(fork.id))) {
    builder.mark(
      id,
      'waits for flows that are not the branches of one split. For now it waits only for the branches that were begun together.',
    );
  }
}

/** Gives each fork from another tool its `next`, and marks whatever would then run otherwise than drawn. */
export function joinBranches(builder: WorkflowBuilder, first: string): void {
  for (const fork of forksIn(builder)) if (fork.next === undefined) join(builder, fork);
  for (const fork of forksIn(builder)) markStrayBranches(builder, fork);
  for (const [id, waitsFor] of builder.joins) if (waitsFor === 'all') markUnevenJoin(builder, id, first);
}
