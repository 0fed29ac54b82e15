import { MAX_OPTIONS } from '../definition/kinds/condition.ts';
import { MAX_BRANCHES } from '../definition/kinds/parallel.ts';
import { literal, passage, type Texts } from './builder.ts';
import { freshNames } from './ids.ts';
import { add, conditionsOf, type Node } from './import-node.ts';
import { type Exit, labelOf, MAX_ANSWER_LENGTH } from './import-step.ts';
import { describe, nameOf, refusal } from './model.ts';
import { CANNOT_IMPORT } from './supported.ts';

export interface Way {
  label: string;
  to: string;
}

/** The ways out of an element, by when each is taken. */
export interface Ways {
  always: Way[];
  /** Any number of these at once. */
  optional: Way[];
  /** Where none of the optional ways is taken. */
  otherwise: Way[];
  /** Any number of these as well. */
  beside: Way[];
  /** One of these, in place of all the others. */
  instead: Way[];
}

const MAX_OPTIONAL_WAYS = Math.floor(Math.log2(MAX_OPTIONS));

export function noWays(): Ways {
  return { always: [], optional: [], otherwise: [], beside: [], instead: [] };
}

export function waysOf({ element, exits, scope }: Node): Ways {
  const isInclusive = ['bpmn:InclusiveGateway', 'bpmn:ComplexGateway'].includes(element.$type);
  const hasConditions = isInclusive || element.$instanceOf('bpmn:Activity');
  const ways = noWays();
  const kindOf = ({ flow }: Exit): keyof Ways => {
    if (!hasConditions || exits.length === 1) return 'always';
    if (flow === element.default) return 'otherwise';

    return isInclusive || flow.conditionExpression ? 'optional' : 'always';
  };

  for (const exit of exits) ways[kindOf(exit)].push({ label: labelOf(exit), to: exit.to });
  if (exits.length === 0) ways.always.push({ label: 'Continue', to: scope.rest });

  return ways;
}

function subsetsOf([first, ...others]: Way[]): Way[][] {
  return first ? subsetsOf(others).flatMap((subset) => [subset, [first, ...subset]]) : [[]];
}

/** Each set of ways that can be taken together. */
function combinationsOf({ always, optional, otherwise, beside, instead }: Ways): Way[][] {
  const onward = subsetsOf(optional)
    .map((subset) => [...always, ...(subset.length > 0 ? subset : otherwise)])
    .filter((ways) => ways.length > 0)
    .flatMap((ways) => subsetsOf(beside).map((subset) => [...ways, ...subset]));

  return [...onward.toSorted((left, right) => left.length - right.length), ...instead.map((way) => [way])];
}

/** Its `next` is found once the whole diagram has been read. */
function addFork(node: Node, id: string, ways: Way[], texts: Texts): string {
  if (ways.length > MAX_BRANCHES) {
    throw refusal(CANNOT_IMPORT, [
      `${describe(node.element)}, which begins more than ${MAX_BRANCHES} paths at once`,
    ]);
  }

  return add(node, { id, type: 'parallel', ...texts, branches: ways.map(({ to }) => to) });
}

/** Adds the one step `id`, which takes the ways: by itself, side by side, or as a person chooses. */
export function addSplit(node: Node, id: string, ways: Ways, texts: Texts): string {
  const { builder, element } = node;
  if (ways.optional.length + ways.beside.length > MAX_OPTIONAL_WAYS) {
    throw refusal(CANNOT_IMPORT, [
      `${describe(element)}, with more than ${MAX_OPTIONAL_WAYS} flows that may be taken together`,
    ]);
  }

  const combinations = combinationsOf(ways);
  const [only = []] = combinations;
  if (combinations.length === 1) {
    return only[0] && only.length === 1
      ? add(node, passage(id, only[0].to, texts))
      : addFork(node, id, only, texts);
  }

  const freshAnswer = freshNames([], ' ');
  const options = combinations.map((taken) => {
    const answer = freshAnswer(
      taken
        .map(({ label }) => label)
        .join(' + ')
        .slice(0, MAX_ANSWER_LENGTH),
    );
    if (taken.length === 1) return { answer, next: taken[0]?.to };

    const fork = addFork(node, builder.freshId(node.id, 'fork'), taken, { title: literal(answer) });
    if (ways.optional.length + ways.beside.length > 0) builder.optionalForks.add(fork);

    return { answer, next: fork };
  });

  return add(node, { id, type: 'condition', ...texts, mode: 'manual', options });
}

/** The step that follows the node's own: where its one flow leads, or else an added split. */
export function onwardFrom(node: Node, ways = waysOf(node)): string {
  const [way, ...others] = Object.values(ways).flat() as Way[];
  if (way && others.length === 0) return way.to;

  return addSplit(node, node.builder.freshId(node.id, 'next'), ways, {
    title: literal(`After ${nameOf(node.element)}`),
    prompt: literal(conditionsOf(node.exits).join('\n\n')),
  });
}
