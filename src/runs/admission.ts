import type { Actor } from '../access/actor.ts';
import { fillFilter, grantsOf, own } from '../access/grants.ts';
import type { Settings } from '../config/settings.ts';
import { type Parts, recordsFor } from '../core.ts';
import { listChoices, quoted } from '../data/choices.ts';
import { notReachedError } from '../data/failures.ts';
import type { Filter } from '../definition/filter.ts';
import { TRIGGERS } from '../definition/triggers/all.ts';
import { CountersignError } from '../errors.ts';
import type { Plan } from '../machine/run.ts';
import { isForTeamOf, type Published, problemOf } from '../publishing/published.ts';
import type { Rate } from '../store/rate-windows.ts';
import type { User } from '../store/users.ts';
import type { TriggerType } from '../vocabulary.ts';

export const ALREADY_ACTIVE = 'A run of this workflow is already active on this record';

export function assertTriggerOpen(
  published: Published | undefined,
  user: User,
  type: TriggerType,
): asserts published is Published {
  const { notFound, forbidden } = TRIGGERS[type];
  if (!published?.stored.triggers[type]) throw new CountersignError('not_found', notFound);
  if (isForTeamOf(published.plan, user)) return;

  throw forbidden
    ? new CountersignError('forbidden', forbidden)
    : new CountersignError('not_found', notFound);
}

export function triggerRateOf({ limits }: Settings, user: User, type: TriggerType, workflowId: string): Rate {
  const { per, name, limit, what } = TRIGGERS[type].rate;

  return {
    name: `${name}:${per === 'user' ? user.id : workflowId}`,
    limit: limits[limit],
    windowMs: 60_000,
    what,
  };
}

export function assertWellConfigured(core: Parts<'settings' | 'database'>, plan: Plan): void {
  const problem = problemOf(core, plan);
  if (problem === undefined) return;

  const [unread] = core.database.catalog().unread ?? [];
  if (unread !== undefined) throw notReachedError(unread);

  throw new CountersignError(
    'workflow_misconfigured',
    `The workflow cannot be started, and its configuration needs fixing by whoever manages it. ${problem}`,
  );
}

export function mayReadCollection(core: Parts<'settings' | 'now'>, user: User, collection: string): boolean {
  return collection === '' || grantsOf(core.settings, user, 'direct', core.now()).can(collection, 'read');
}

export function segmentFilter(
  core: Parts<'settings' | 'database' | 'now'>,
  user: User,
  collection: string,
  name: string | undefined,
): Filter | undefined {
  if (name === undefined) return undefined;

  recordsFor(core, user).describe(collection);

  const segments = own(core.settings.collections, collection)?.segments ?? {};
  const filter = own(segments, name);
  if (filter) return fillFilter(filter, user, core.now());

  const choices = `Its segments are: ${listChoices(Object.keys(segments), name)}.`;
  throw new CountersignError(
    'invalid_input',
    `${quoted(collection)} has no segment ${quoted(name)}. ${choices}`,
  );
}

export function segmentsOf(
  core: Parts<'settings' | 'now'>,
  { workflow }: Plan,
  user: User,
): Filter | undefined {
  if (!workflow.segments?.length) return undefined;

  const segments = own(core.settings.collections, workflow.collection)?.segments ?? {};
  const conditions = workflow.segments.flatMap((name) => own(segments, name) ?? []);

  return fillFilter({ aggregator: 'Or', conditions }, user, core.now());
}

/** The record's id as the database spells it, if the user may read it and it lies in one of the workflow's segments. */
export async function findEligibleId(
  core: Parts<'settings' | 'database' | 'now'>,
  user: User,
  plan: Plan,
  id: string,
): Promise<string | undefined> {
  const { collection } = plan.workflow;
  if (!mayReadCollection(core, user, collection)) return undefined;

  return (await recordsFor(core, user).get(collection, id, { within: segmentsOf(core, plan, user) }))?.id;
}

/** The id that a run of the workflow would have as its record: empty, if it has no collection. */
export function recordIdFor({ workflow: { collection } }: Plan, given: string | undefined): string {
  if ((collection === '') === (given === undefined)) return given ?? '';

  throw new CountersignError(
    'invalid_input',
    collection === ''
      ? 'This workflow runs on no record. Leave out the record id.'
      : `This workflow runs on a record of "${collection}": give its id as recordId (record_id in a webhook).`,
  );
}

export async function admitRecord(
  core: Parts<'settings' | 'database' | 'now'>,
  { user }: Pick<Actor, 'user'>,
  plan: Plan,
  given: string | undefined,
): Promise<string> {
  const { collection, segments } = plan.workflow;
  const id = recordIdFor(plan, given);
  if (collection === '') return id;
  if (!core.settings.checkRecordOnTrigger) return core.database.canonicalId(collection, id);

  const eligibleId = await findEligibleId(core, user, plan, id);
  if (eligibleId !== undefined) return eligibleId;

  if (segments?.length && (await recordsFor(core, user).readable(collection, [id])).size > 0) {
    const message =
      `The record is outside the segments that this workflow runs on (${segments.join(', ')}). ` +
      `Choose a record of "${collection}" from ${segments.length > 1 ? 'one of those segments' : 'that segment'}, or another workflow.`;
    throw new CountersignError('unprocessable', message);
  }
  throw new CountersignError('not_found', `"${collection}" has no record with this id that you can read.`);
}
