import type { Actor } from '../access/actor.ts';
import { fillFilter, grantsOf, own } from '../access/grants.ts';
import { type Core, recordsFor } from '../core/core.ts';
import type { Filter } from '../definition/filter.ts';
import { CountersignError } from '../errors.ts';
import type { Plan } from '../machine/run.ts';
import { isForTeamOf, type Published, problemOf } from '../publishing/published.ts';
import type { User } from '../store/users.ts';
import type { TriggerType } from '../vocabulary.ts';

const NOT_FOUND: Record<TriggerType, string> = {
  mcp:
    'No workflow with this id is available to you over MCP. Call listWorkflows to see those that are; ' +
    'if it has just listed this id, do not retry it.',
  webhook: 'The webhook trigger of this workflow is off.',
  manual: 'There is no such workflow that you can start by hand.',
};

export function assertTriggerOpen(
  published: Published | undefined,
  user: User,
  type: TriggerType,
): asserts published is Published {
  const notFound = (): CountersignError => new CountersignError('not_found', NOT_FOUND[type]);
  if (!published?.stored.triggers[type]) throw notFound();
  if (isForTeamOf(published.plan, user)) return;

  throw type === 'webhook'
    ? new CountersignError('forbidden', "The token's user is in none of the workflow's teams.")
    : notFound();
}

export function assertWellConfigured(core: Core, plan: Plan): void {
  const problem = problemOf(core, plan);
  if (problem === undefined) return;

  throw new CountersignError(
    'workflow_misconfigured',
    `The workflow cannot be started, and its configuration needs fixing by whoever manages it. ${problem}`,
  );
}

export function mayReadCollection(core: Core, user: User, collection: string): boolean {
  return grantsOf(core.settings, user, 'direct', core.now()).can(collection, 'read');
}

function segmentsOf(core: Core, { workflow }: Plan, user: User): Filter | undefined {
  if (!workflow.segments?.length) return undefined;

  const segments = own(core.settings.collections, workflow.collection)?.segments ?? {};
  const conditions = workflow.segments.flatMap((name) => own(segments, name) ?? []);

  return fillFilter({ aggregator: 'Or', conditions }, user, core.now());
}

/** The record's id as the database spells it, if the user may read it and it lies in one of the workflow's segments. */
export async function findEligibleId(
  core: Core,
  user: User,
  plan: Plan,
  id: string,
): Promise<string | undefined> {
  const { collection } = plan.workflow;
  if (!mayReadCollection(core, user, collection)) return undefined;

  return (await recordsFor(core, user).get(collection, id, { within: segmentsOf(core, plan, user) }))?.id;
}

export async function admitRecord(core: Core, { user }: Actor, plan: Plan, id: string): Promise<string> {
  const { collection, segments } = plan.workflow;
  if (!core.settings.checkRecordOnTrigger) return core.database.canonicalId(collection, id);

  const eligibleId = await findEligibleId(core, user, plan, id);
  if (eligibleId !== undefined) return eligibleId;

  if (segments?.length && (await recordsFor(core, user).readable(collection, [id])).size > 0) {
    const message = `The record is outside the segments that this workflow runs on (${segments.join(', ')}).`;
    throw new CountersignError('unprocessable', message);
  }
  throw new CountersignError('not_found', `"${collection}" has no record with this id that you can read.`);
}
