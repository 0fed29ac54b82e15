import { type Element, moddle } from '../../src/bpmn/model.ts';
import { edgesOf, nextStepId } from '../../src/definition/graph.ts';
import type { Workflow } from '../../src/definition/workflow.ts';

// Two ways to list what can happen, which share no code with the importer: BPMN's tokens on the diagram, and threads
// on the workflow. Each shows only the tasks, waits, boundary events and ends that a run passes.

interface Move<State> {
  shows?: string;
  to: State;
}

interface Game<State> {
  starts: State[];
  moves(state: State): Move<State>[];
}

const FINISHED = '(finished)';

const is = (element: Element, type: string): boolean => element.$instanceOf(`bpmn:${type}`);
const has = (event: Element, kind: string): boolean =>
  event.eventDefinitions?.some((each) => is(each, `${kind}EventDefinition`)) ?? false;

function subsetsOf<Item>([first, ...others]: Item[]): Item[][] {
  return first ? subsetsOf(others).flatMap((subset) => [subset, [first, ...subset]]) : [[]];
}

/** A token is the id of the flow that it lies on, `at:ID` before a node, or `in:ID` for an activity that has begun. */
function tokenGame(roots: Element[], process: Element): Game<string[]> & { shown: Set<string> } {
  const insideOf = (node: Element): Element[] =>
    (roots.find(({ id }) => id === node.calledElement?.split(':').at(-1)) ?? node).flowElements ?? [];
  const below = (node: Element): Element[] => insideOf(node).flatMap((each) => [each, ...below(each)]);
  const all = below(process);
  const into = (node: Element) => all.filter((flow) => is(flow, 'SequenceFlow') && flow.targetRef === node);
  const outOf = (node: Element) => all.filter((flow) => is(flow, 'SequenceFlow') && flow.sourceRef === node);
  const hostOf = (node: Element) => all.find((each) => insideOf(each).includes(node));
  const startsOf = (node: Element) => insideOf(node).filter((each) => is(each, 'StartEvent'));
  const isIn = (token: string, host: Element) =>
    below(host).some(({ id }) => id === token.replace(/^\w+:/, ''));
  const isShown = (node: Element): boolean =>
    (is(node, 'Activity') && insideOf(node).length === 0) || (is(node, 'Event') && !is(node, 'StartEvent'));

  function choicesAfter(node: Element): string[][] {
    const flows = outOf(node);
    if (is(node, 'ExclusiveGateway') || is(node, 'EventBasedGateway')) return flows.map(({ id }) => [id]);

    const fallback = flows.filter((flow) => flow === node.default);
    const optional = flows.filter(
      (flow) => flow !== node.default && (flow.conditionExpression || is(node, 'InclusiveGateway')),
    );
    const certain = flows.filter((flow) => flow !== node.default && !optional.includes(flow));

    return subsetsOf(optional)
      .map((subset) => [...certain, ...(subset.length > 0 ? subset : fallback)].map(({ id }) => id))
      .filter((ids) => ids.length > 0 || flows.length === 0);
  }

  function canStillArrive(token: string, gateway: Element): boolean {
    const reached = new Set(all.filter(({ id }) => id === token.replace(/^\w+:/, '')));
    for (const each of reached) {
      if (each !== gateway)
        for (const next of each.targetRef ? [each.targetRef] : outOf(each)) reached.add(next);
    }

    return reached.has(gateway);
  }

  /** The sets of tokens that could each set the node off. */
  function takings(node: Element, tokens: string[]): string[][] {
    const inputs = [...into(node).map(({ id }) => id), `at:${node.id}`];
    const ready = inputs.filter((id) => tokens.includes(id));
    if (ready.length === 0) return [];
    if (is(node, 'ParallelGateway')) return ready.length === into(node).length ? [ready] : [];
    if (!is(node, 'InclusiveGateway')) return ready.map((id) => [id]);

    return tokens.some((token) => !ready.includes(token) && canStillArrive(token, node)) ? [] : [ready];
  }

  function fire(node: Element, rest: string[]): Move<string[]>[] {
    const shows = isShown(node) ? node.id : undefined;
    const host = hostOf(node);
    const outside = host ? rest.filter((token) => !isIn(token, host)) : [];
    const begun = [...rest, `in:${node.id}`];

    if (is(node, 'Activity')) {
      const mayBeEmpty =
        node.loopCharacteristics?.testBefore ||
        (node.loopCharacteristics && is(node.loopCharacteristics, 'MultiInstanceLoopCharacteristics'));

      return [
        { shows, to: [...begun, ...startsOf(node).map(({ id }) => `at:${id}`)] },
        ...(mayBeEmpty ? [{ to: begun }] : []),
      ];
    }
    if (has(node, 'Terminate')) return [{ shows, to: outside }];
    if (is(node, 'EndEvent') && has(node, 'Error') && host) {
      const catcher = all.find((each) => each.attachedToRef === host && has(each, 'Error'));

      return [{ shows, to: [...outside.filter((token) => token !== `in:${host.id}`), `at:${catcher?.id}`] }];
    }

    return choicesAfter(node).map((ids) => ({ shows, to: [...rest, ...ids] }));
  }

  /** An event beside an activity is taken to happen once at most, and as the activity ends. */
  function leave(node: Element, rest: string[]): Move<string[]>[] {
    if (rest.some((token) => isIn(token, node))) return [];

    const boundaries = all.filter(
      (each) => each.attachedToRef === node && !(has(each, 'Error') && !isShown(node)),
    );
    const beside = boundaries.filter((each) => each.cancelActivity === false).map(({ id }) => `at:${id}`);
    const instead = boundaries.filter((each) => each.cancelActivity !== false).map(({ id }) => [`at:${id}`]);
    const onward = choicesAfter(node).flatMap((ids) =>
      subsetsOf(beside).map((subset) => [...ids, ...subset]),
    );
    const again = node.loopCharacteristics ? [[`at:${node.id}`]] : [];

    return [...onward, ...instead, ...again].map((ids) => ({ to: [...rest, ...ids] }));
  }

  const without = (tokens: string[], taken: string[]) =>
    tokens.filter((token, index) => !taken.includes(token) || tokens.indexOf(token) !== index);
  const nodes = all.filter((each) => is(each, 'FlowNode'));

  return {
    shown: new Set(nodes.filter(isShown).map(({ id }) => id)),
    starts: startsOf(process).map(({ id }) => [`at:${id}`]),
    moves(tokens) {
      if (tokens.length === 0) return [{ shows: FINISHED, to: [FINISHED] }];

      return nodes
        .flatMap((node) => [
          ...takings(node, tokens).flatMap((taken) => fire(node, without(tokens, taken))),
          ...(tokens.includes(`in:${node.id}`) ? leave(node, without(tokens, [`in:${node.id}`])) : []),
        ])
        .map(({ shows, to }) => ({ shows, to: to.toSorted() }));
    },
  };
}

/** The step that a thread is at, or the branches that it waits for. */
type Thread = string | { join: string; branches: Thread[] };

function threadGame(workflow: Workflow, shown: Set<string>): Game<Thread> {
  const ENDED = '(ended)';
  const labelOf = (id: string): string | undefined => {
    // An activity that asks first whether to repeat is done in `ID-each`, and a step that is used twice has a number.
    if (workflow.steps.some((step) => step.id === `${id}-each`)) return undefined;

    return [id, id.replace(/-each$|_\d+$/, '')].find((each) => shown.has(each));
  };

  function moves(thread: Thread): Move<Thread>[] {
    if (typeof thread !== 'string') {
      const { join, branches } = thread;
      if (branches.every((branch) => branch === join)) return [{ to: join }];

      return branches.flatMap((branch, index) =>
        (branch === join ? [] : moves(branch)).map(({ shows, to }) => ({
          shows,
          to: to === ENDED ? ENDED : { join, branches: branches.with(index, to) },
        })),
      );
    }

    const step = workflow.steps.find(({ id }) => id === thread);
    if (!step) return thread === ENDED ? [{ shows: FINISHED, to: FINISHED }] : [];

    const shows = labelOf(step.id);
    if (step.type === 'end') return [{ shows, to: ENDED }];
    if (step.type === 'parallel')
      return [{ shows, to: { join: nextStepId(workflow, step) ?? '', branches: step.branches } }];

    return edgesOf(workflow, step).map(({ to }) => ({ shows, to }));
  }

  return { starts: [workflow.steps[0]?.id ?? ''], moves };
}

/** What can be shown next from any of the states, and the states that each leads to. */
function visibleMoves<State>(game: Game<State>, states: string[]): Map<string, string[]> {
  const reached = new Set(states);
  const next = new Map<string, string[]>();

  for (const state of reached) {
    for (const { shows, to } of game.moves(JSON.parse(state))) {
      if (shows === undefined) reached.add(JSON.stringify(to));
      else next.set(shows, [...new Set([...(next.get(shows) ?? []), JSON.stringify(to)])].sort());
    }
  }

  return next;
}

/** Compares all paths, however long. Gives the first that only one side has, and what the paths passed. */
export async function comparePaths(xml: string, processId: string, workflow: Workflow) {
  const roots = (await moddle.fromXML(xml)).rootElement.rootElements ?? [];
  const drawn = tokenGame(roots, roots.find(({ id }) => id === processId) as Element);
  const built = threadGame(workflow, drawn.shown);
  const encoded = (states: unknown[]) => states.map((state) => JSON.stringify(state));
  const pending = [{ path: [] as string[], left: encoded(drawn.starts), right: encoded(built.starts) }];
  const seen = new Set<string>();
  const unvisited = new Set([...drawn.shown, FINISHED]);

  for (const { path, left, right } of pending) {
    const [inDiagram, inWorkflow] = [visibleMoves(drawn, left), visibleMoves(built, right)];

    for (const label of new Set([...inDiagram.keys(), ...inWorkflow.keys()])) {
      const next = { path: [...path, label], left: inDiagram.get(label), right: inWorkflow.get(label) };
      if (!next.left || !next.right) return { [next.left ? 'onlyDrawn' : 'onlyImported']: next.path };

      const key = JSON.stringify([next.left, next.right]);
      unvisited.delete(label);
      if (!seen.has(key)) pending.push({ path: next.path, left: next.left, right: next.right });
      seen.add(key);
    }
  }

  return { unvisited: [...unvisited] };
}
