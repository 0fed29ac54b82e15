import { workflowSchema } from '../definition/workflow.ts';
import { CountersignError } from '../errors.ts';
import { REQUEST_PLANS } from '../machine/request-plans.ts';
import type { Entry, Plan, Progress } from '../machine/run.ts';
import { VERSION } from '../package.ts';
import type { Sql } from './sql.ts';
import { findVersion } from './workflows.ts';

function keyOf({ workflowId, version }: Pick<Plan, 'workflowId' | 'version'>): string {
  return `${workflowId}@${version}`;
}

/** A published version never changes, so each is read once. */
export class Plans {
  readonly #loaded = new Map(Object.values(REQUEST_PLANS).map((plan) => [keyOf(plan), plan]));

  constructor(private readonly store: Sql) {}

  /** Of a version, or of a run. */
  of(wanted: Pick<Plan, 'workflowId' | 'version'> & Partial<Pick<Progress, 'history'>>): Promise<Plan> {
    const { history = [] } = wanted;

    return history[0]?.version === undefined ? this.#ofVersion(wanted) : this.#ofMoved(wanted, history);
  }

  async #ofMoved(
    { workflowId, version }: Pick<Plan, 'workflowId' | 'version'>,
    history: Entry[],
  ): Promise<Plan> {
    const versions = [...new Set(history.flatMap((entry) => entry.version ?? []))];
    const key = `${keyOf({ workflowId, version })} after ${versions}`;
    const earlier = new Map<number, Plan>();
    for (const each of versions) earlier.set(each, await this.#ofVersion({ workflowId, version: each }));

    const plan = this.#loaded.get(key) ?? { ...(await this.#ofVersion({ workflowId, version })), earlier };
    this.#loaded.set(key, plan);

    return plan;
  }

  async #ofVersion({ workflowId, version }: Pick<Plan, 'workflowId' | 'version'>): Promise<Plan> {
    const key = keyOf({ workflowId, version });
    const known = this.#loaded.get(key);
    if (known) return known;

    const stored = await findVersion(this.store, workflowId, version);
    if (!stored) throw new CountersignError('not_found', 'The workflow has no such version.');

    const children = new Map<string, Plan>();
    for (const pin of stored.pins) children.set(pin.stepId, await this.of(pin));

    const plan = { workflowId, version, workflow: stored.workflow, writtenBy: stored.writtenBy, children };
    this.#loaded.set(key, plan);

    return plan;
  }
}

export function withDescendants(plan: Plan): Plan[] {
  const found = new Set([plan]);
  for (const each of found) for (const child of each.children.values()) found.add(child);

  return [...found];
}

const readable = new WeakMap<Plan, boolean>(Object.values(REQUEST_PLANS).map((plan) => [plan, true]));

/** False for a workflow that a later release has published with steps or keys that this one does not know. */
export function canRead(plan: Plan): boolean {
  const isReadable =
    readable.get(plan) ??
    withDescendants(plan).every(({ workflow }) => workflowSchema.safeParse(workflow).success);
  readable.set(plan, isReadable);

  return isReadable;
}

export function whyUnreadable({ writtenBy }: Plan): string {
  return `This runtime (Countersign ${VERSION}) cannot read a workflow published by Countersign ${writtenBy}. Its runs wait for a runtime that can.`;
}
