import { deepEqual } from '@tanstack/react-router';
import { titleOf } from '../../../../src/definition/graph.ts';
import type { Step, Workflow } from '../../../../src/definition/workflow.ts';
import { pinned, unpinned, withoutUndefined } from './edits.ts';

type Sides<Part> = [base: Part, mine: Part, theirs: Part];

export interface Merged {
  workflow: Workflow;
  /** What both have changed, each in their own way. There, theirs stands. */
  clashes: string[];
}

function each<From, To>([base, mine, theirs]: Sides<From>, part: (side: From) => To): Sides<To> {
  return [part(base), part(mine), part(theirs)];
}

/** Their order, with each step that only I have below the one that it follows in mine. */
function idsInOrder(mine: Step[], theirs: Step[]): string[] {
  const ids = theirs.map(({ id }) => id);
  for (const [index, { id }] of mine.entries())
    if (!ids.includes(id)) ids.splice(ids.indexOf(mine[index - 1]?.id ?? '') + 1, 0, id);

  return ids;
}

/** Their workflow, with what I have changed since `base`. A step's settings go together, apart from where it leads. */
export function merge(base: Workflow, mine: Workflow, theirs: Workflow): Merged {
  if (mine === base) return { workflow: theirs, clashes: [] };

  const clashes = new Set<string>();
  const workflows: Sides<Workflow> = [base, mine, theirs];
  const lists = each(workflows, pinned);

  function choose<Part>(name: string, [old, my, their]: Sides<Part>): Part {
    if (deepEqual(old, their)) return my;
    if (!deepEqual(old, my) && !deepEqual(my, their)) clashes.add(name);

    return their;
  }

  function mergeStep(id: string): Step[] {
    const sides = each(lists, (steps) => steps.find((step) => step.id === id));
    const [, my, their] = sides;
    const name = `“${titleOf((their ?? my) as Step)}”`;
    if (!my || !their) return [choose(name, sides) ?? []].flat();

    const settings = each(sides, (step) => step && { ...step, next: undefined });
    const links = each(sides, (step) => step?.next);

    return [{ ...choose(name, settings), next: choose(name, links) } as Step];
  }

  function mergeSetting(key: string): [string, unknown] {
    const sides = each(workflows, (workflow) => workflow[key as keyof Workflow]);

    return [key, choose(`the workflow's ${key}`, sides)];
  }

  const keys = Object.keys({ ...theirs, ...mine }).filter((key) => key !== 'steps');
  const header = withoutUndefined(Object.fromEntries(keys.map(mergeSetting))) as Workflow;
  const firsts = each(workflows, ({ steps }) => steps[0]?.id);
  const first = choose('the first step', firsts);
  const steps = idsInOrder(lists[1], lists[2])
    .flatMap(mergeStep)
    .toSorted((one, other) => Number(other.id === first) - Number(one.id === first));

  return { workflow: unpinned(header, steps), clashes: [...clashes] };
}
