import { CountersignError } from '../errors.ts';
import type { Plan } from '../machine/run.ts';
import type { Sql } from '../store/sql.ts';
import { findVersion } from '../store/workflows.ts';

/** A published version never changes, so each is read once. */
export class Plans {
  readonly #loaded = new Map<string, Plan>();

  constructor(private readonly store: Sql) {}

  async of({ workflowId, version }: Pick<Plan, 'workflowId' | 'version'>): Promise<Plan> {
    const key = `${workflowId}@${version}`;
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
