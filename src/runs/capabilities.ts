import type { Parts } from '../core.ts';
import { modeOf } from '../definition/graph.ts';
import { kindOf } from '../definition/kinds/all.ts';
import type { Step } from '../definition/workflow.ts';
import { CountersignError } from '../errors.ts';
import type { Plan } from '../machine/run.ts';
import { withDescendants } from '../store/plans.ts';
import { type Capabilities, isAlive, listRuntimes } from '../store/runtimes.ts';

const RECHECK_MS = 1000;

const lastFoundCapable = new WeakMap<Plan, number>();

function lackedFor(step: Step, runtime: Capabilities): string[] {
  const { action, connector, httpConnector, email } = kindOf(step).needs(step);
  const { connectors, httpConnectors } = runtime;
  const lacked: string[] = [];

  if (!runtime.stepKinds.includes(step.type)) lacked.push(`the step kind "${step.type}"`);
  if (action !== undefined && !runtime.actions.some(({ name }) => name === action)) {
    lacked.push(`the action "${action}"`);
  }
  if (connector !== undefined && (!connectors.includes(connector) || httpConnectors.includes(connector))) {
    lacked.push(`the connector "${connector}"`);
  }
  if (httpConnector !== undefined && !httpConnectors.includes(httpConnector)) {
    lacked.push(`the HTTP connector "${httpConnector}"`);
  }
  if (email && !runtime.email) lacked.push('a mail server (the `email` setting)');
  // In the other modes a person decides anyway, and the model only makes a suggestion.
  if (step.ai && modeOf(step) === 'auto' && runtime.model === null) lacked.push('a model (the `ai` setting)');

  return lacked;
}

export function lackedBy(runtime: Capabilities, plan: Plan): string[] {
  const steps = withDescendants(plan).flatMap(({ workflow }) => workflow.steps);

  return [...new Set(steps.flatMap((step) => lackedFor(step, runtime)))];
}

export async function aliveRuntimes(core: Parts<'store' | 'now'>): Promise<Capabilities[]> {
  const runtimes = await listRuntimes(core.store);

  return runtimes.filter((runtime) => isAlive(runtime, core.now())).map(({ capabilities }) => capabilities);
}

/** With no runtime alive there is nobody to ask: the run is accepted, and waits. */
export async function assertSomeRuntimeCanRun(core: Parts<'store' | 'now'>, plan: Plan): Promise<void> {
  if (core.now() - (lastFoundCapable.get(plan) ?? 0) < RECHECK_MS) return;

  const lacks = (await aliveRuntimes(core)).map((runtime) => lackedBy(runtime, plan));
  const [fewest] = lacks.sort((a, b) => a.length - b.length);
  if (fewest?.length === 0) lastFoundCapable.set(plan, core.now());
  else if (fewest) {
    throw new CountersignError(
      'unprocessable',
      `No runtime can run this workflow. Missing: ${fewest.join(', ')}.`,
    );
  }
}
