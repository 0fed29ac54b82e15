import { CountersignError } from '../errors.ts';
import { type Element, nameOf, oneLine, refusal } from './model.ts';
import { withContents } from './notes.ts';

/** A process with something in it, and the pool that it is drawn in, if any. */
export interface Pool {
  id: string;
  name: string;
  process: Element;
  participant: Element | undefined;
}

/** The process or global task of this file that a call activity calls. Its reference may have a prefix. */
export function calleeOf({ calledElement }: Element, definitions: Element): Element | undefined {
  const id = calledElement?.split(':').at(-1);

  return id === undefined ? undefined : definitions.rootElements?.find((root) => root.id === id);
}

export function hasNodes({ flowElements = [] }: Element): boolean {
  return flowElements.some((element) => element.$instanceOf('bpmn:FlowNode'));
}

function allPools({ rootElements = [] }: Element): Pool[] {
  const participants = rootElements.flatMap((root) => root.participants ?? []);

  return rootElements.filter(hasNodes).map((process) => {
    const participant = participants.find(({ processRef }) => processRef === process);
    const name = nameOf(participant?.name?.trim() ? participant : process);

    return { id: process.id, name, process, participant };
  });
}

/** The pools to choose from. A process that another one calls is part of that one. */
export function poolsIn(definitions: Element): Pool[] {
  const pools = allPools(definitions);
  const called = new Set(
    withContents(pools.map(({ process }) => process)).map((element) => calleeOf(element, definitions)),
  );
  const outermost = pools.filter(({ process, participant }) => participant || !called.has(process));

  return outermost.length > 0 ? outermost : pools;
}

function poolsNamed(wanted: string, pools: Pool[]): Pool[] {
  const byId = pools.filter(({ id, participant }) => wanted === id || wanted === participant?.id);

  return byId.length > 0
    ? byId
    : pools.filter(({ name }) => name.toLowerCase() === oneLine(wanted).toLowerCase());
}

export function chosenPool(definitions: Element, wanted: string | undefined): Pool {
  const offered = poolsIn(definitions);
  if (offered.length === 0) {
    throw new CountersignError('invalid_input', 'The file holds no process with elements in it.');
  }

  const [pool, ...others] = wanted === undefined ? offered : poolsNamed(wanted, allPools(definitions));
  if (pool && others.length === 0) return pool;

  const fault = pool
    ? 'The diagram has several pools.'
    : `The diagram has no pool "${oneLine(wanted ?? '')}" with steps in it.`;

  throw refusal(
    `${fault} Pick one by its name or id (--pool):`,
    offered.map(({ name, id }) => `"${name}" (${id})`),
  );
}
