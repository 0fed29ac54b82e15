import { branchesOf, nextStepId, stepsOfBranch } from '../definition/graph.ts';
import { type Arrow, arrowsOf } from '../definition/layout.ts';
import type { Step, Workflow } from '../definition/workflow.ts';

/**
 * A gateway that is no step. A `join` waits for the branches of `fork`. A `merge` gathers the ways out of one branch,
 * because a join would wait for every one of them.
 */
export interface Junction {
  id: string;
  role: 'join' | 'merge';
  fork: string;
}

export interface Diagram {
  junctions: Junction[];
  arrows: Arrow[];
  /** The steps that lie in some branch. */
  inBranches: Set<string>;
}

interface Fork {
  id: string;
  join: string;
  branches: Set<string>[];
}

/** Inner forks come first, so that an outer one finds their joins in place. */
function forksOf(workflow: Workflow): Fork[] {
  const forkOf = (step: Step): Fork => {
    const join = nextStepId(workflow, step) ?? '';

    return {
      id: step.id,
      join,
      branches: branchesOf(step).map((first) => stepsOfBranch(workflow, first, join)),
    };
  };
  const sizeOf = ({ branches }: Fork): number => new Set(branches.flatMap((branch) => [...branch])).size;

  return workflow.steps
    .filter((step) => branchesOf(step).length > 0)
    .map(forkOf)
    .sort((left, right) => sizeOf(left) - sizeOf(right));
}

/** A workflow names the step after the branches. BPMN draws a gateway in front of it, which they lead to. */
export function withJoins(workflow: Workflow, freshId: (base: string) => string): Diagram {
  const forks = forksOf(workflow);
  const junctions: Junction[] = [];
  const arrows = arrowsOf(workflow);
  const stepBehind = (from: string): string => junctions.find(({ id }) => id === from)?.fork ?? from;

  function addJunction(role: Junction['role'], fork: Fork, to: string): string {
    const id = freshId(role === 'join' ? 'Join' : 'Merge');
    junctions.push({ id, role, fork: fork.id });
    arrows.push({ kind: 'next', from: id, to });

    return id;
  }

  for (const fork of forks) {
    const toJoin = arrows.filter(({ to }) => to === fork.join);
    const join = addJunction('join', fork, fork.join);

    for (const branch of fork.branches) {
      const arrivals = toJoin.filter(({ from, to }) => to === fork.join && branch.has(stepBehind(from)));
      const target = arrivals.length > 1 ? addJunction('merge', fork, join) : join;

      for (const arrow of arrivals) arrow.to = target;
    }
  }

  return {
    junctions,
    arrows,
    inBranches: new Set(forks.flatMap(({ branches }) => branches.flatMap((each) => [...each]))),
  };
}
