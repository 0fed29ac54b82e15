import type { Finding } from '../document/problem.ts';
import { branchesOf, nextStepId, stepsOfBranch } from '../graph.ts';
import type { Step } from '../workflow.ts';
import type { Outline } from './outline.ts';

type Complaint = Omit<Finding, 'path'>;

function branchFrom(first: Step, join: Step, { workflow, steps }: Outline): Step[] {
  return [...stepsOfBranch(workflow, first.id, join.id)].flatMap((id) => steps.get(id) ?? []);
}

/** Branches may share the steps on the way to an `end`, such as what follows a rejection. */
function sharedStep(first: Step, others: Step[], join: Step, outline: Outline): Step | undefined {
  const taken = new Set(others.flatMap((other) => branchFrom(other, join, outline)));

  return branchFrom(first, join, outline).find((step) => taken.has(step) && outline.after(step).has(join));
}

function complaintAbout(
  first: Step,
  earlier: Step[],
  fork: Step,
  join: Step,
  outline: Outline,
): Complaint | undefined {
  if (first === join) {
    return {
      message: `The branch "${first.id}" begins where the branches are to meet.`,
      suggestion: 'Name the step where they meet in "next", and the first step of each in "branches".',
    };
  }

  if (branchFrom(first, join, outline).includes(fork)) {
    return {
      message: `The branch "${first.id}" leads back to "${fork.id}" before the branches have met.`,
      suggestion: `Loop back from "${join.id}" or later.`,
    };
  }

  const suggestion = `Give the last step of each branch "next: ${join.id}".`;
  if (!outline.after(first).has(join)) {
    return {
      message: `The branch "${first.id}" never reaches "${join.id}", where the branches meet.`,
      suggestion,
    };
  }

  const shared = sharedStep(first, earlier, join, outline);

  return (
    shared && { message: `The step "${shared.id}" is in two branches, so it would run twice.`, suggestion }
  );
}

export function checkBranches(fork: Step, outline: Outline): Finding[] {
  const firsts = branchesOf(fork).flatMap((id) => outline.steps.get(id) ?? []);
  const join = firsts.length > 0 && outline.steps.get(nextStepId(outline.workflow, fork) ?? '');
  if (!join) return [];

  return firsts.flatMap((first, index) => {
    const complaint = complaintAbout(first, firsts.slice(0, index), fork, join, outline);

    return complaint ? [{ path: ['branches', index], ...complaint }] : [];
  });
}
