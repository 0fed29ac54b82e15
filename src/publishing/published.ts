import { checkContextOf } from '../config/check.ts';
import type { Parts } from '../core.ts';
import { type Catalog, notReached } from '../definition/catalog.ts';
import { checkWorkflow } from '../definition/check.ts';
import { kindOf } from '../definition/kinds/all.ts';
import type { Plan } from '../machine/run.ts';
import { withDescendants } from '../store/plans.ts';
import { teamsOf, type User } from '../store/users.ts';
import { findWorkflow, listWorkflows, type StoredWorkflow } from '../store/workflows.ts';

/** A workflow that can have new runs, with the version that they get. */
export interface Published {
  stored: StoredWorkflow;
  plan: Plan;
}

async function toPublished(
  core: Parts<'plans'>,
  stored: StoredWorkflow | undefined,
): Promise<Published | undefined> {
  if (!stored || stored.version === null || stored.archivedAt !== null) return undefined;

  return { stored, plan: await core.plans.of({ workflowId: stored.id, version: stored.version }) };
}

export async function findPublished(
  core: Parts<'store' | 'plans'>,
  id: string,
): Promise<Published | undefined> {
  return toPublished(core, await findWorkflow(core.store, id.toLowerCase()));
}

export async function listPublished(core: Parts<'store' | 'plans'>): Promise<Published[]> {
  const all = await Promise.all((await listWorkflows(core.store)).map((stored) => toPublished(core, stored)));

  return all.filter((each) => each !== undefined);
}

export function isForTeamOf({ workflow }: Pick<Plan, 'workflow'>, user: User): boolean {
  return workflow.teams?.some((team) => teamsOf(user).includes(team)) ?? true;
}

export function isVisible({ stored, plan }: Published): boolean {
  return stored.hidden === null ? plan.workflow.visible !== false : !stored.hidden;
}

const verdicts = new WeakMap<Plan, { catalog: Catalog; problem: string | undefined }>();

/** Why the workflow cannot be started against today's database and settings, if it cannot. */
export function problemOf(core: Parts<'settings' | 'database'>, plan: Plan): string | undefined {
  const catalog = core.database.catalog();
  const known = verdicts.get(plan);
  if (known?.catalog === catalog) return known.problem;

  const finding = withDescendants(plan)
    .map((each) => firstFinding(core, each, each === plan))
    .find((each) => each !== undefined);
  const problem = finding && [...(catalog.unread ?? []).map(notReached), finding].join(' ');
  verdicts.set(plan, { catalog, problem });

  return problem;
}

function firstFinding(core: Parts<'settings' | 'database'>, plan: Plan, isRoot: boolean): string | undefined {
  const { steps, collection } = plan.workflow;
  const catalog = core.database.catalog();
  if (collection !== '' && !catalog.collections.has(collection))
    return `Its collection "${collection}" is not in the database.`;

  // Actions and connectors belong to the runtimes, which report them. Triggers are set apart from the version.
  const needs = steps.map((step) => ({ ...kindOf(step).needs(step), child: plan.children.get(step.id) }));
  const actions = needs.flatMap(({ action }) =>
    action === undefined
      ? []
      : [...catalog.collections.keys()].map((each) => ({ name: action, collection: each })),
  );
  const connectors = needs.flatMap(({ connector }) => connector ?? []);
  const children = needs.flatMap(({ workflow, child }) =>
    workflow !== undefined && child ? [{ ...child.workflow, name: workflow }] : [],
  );
  const httpConnectors = needs.flatMap(({ httpConnector }) => httpConnector ?? []);
  const ofRuntimes = { connectors, httpConnectors, hasEmail: true };
  const context = { ...checkContextOf(core.settings, catalog, actions, children), ...ofRuntimes };
  const ignored = { triggers: undefined, ...(isRoot ? {} : { teams: undefined, segments: undefined }) };

  return checkWorkflow({ ...plan.workflow, ...ignored }, context)[0]?.message;
}
