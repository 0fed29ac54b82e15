import { type Actor, lastingTokenOf } from '../access/actor.ts';
import { authorOf } from '../audit/log.ts';
import type { Core, Parts } from '../core.ts';
import { TRIGGERS } from '../definition/triggers/all.ts';
import type { Facts, Values } from '../definition/value.ts';
import { CountersignError, toSafeError } from '../errors.ts';
import { readGiven } from '../forms/read.ts';
import { findPublished, isForTeamOf, type Published } from '../publishing/published.ts';
import { countHit, type Rate } from '../store/rate-windows.ts';
import { findActiveRun, findRunByKey } from '../store/run-lists.ts';
import type { NewRun, Run } from '../store/runs.ts';
import type { TriggerType } from '../vocabulary.ts';
import {
  ALREADY_ACTIVE,
  admitRecord,
  assertTriggerOpen,
  assertWellConfigured,
  recordIdFor,
  triggerRateOf,
} from './admission.ts';
import { assertSomeRuntimeCanRun } from './capabilities.ts';
import { subjectOf } from './intervene.ts';
import { blankRun } from './new-run.ts';
import { requestDigest } from './request-digest.ts';
import { isWithinReach } from './run-access.ts';
import { ClaimLost, type Occasion, storeRunIfFree } from './start.ts';

export interface TriggerRequest extends Occasion {
  type: TriggerType;
  workflowId: string;
  recordId?: string;
  inputs?: Values;
  idempotencyKey?: string;
}

/** Every trigger starts its runs here. */
export async function startRun(core: Core, actor: Actor, request: TriggerRequest): Promise<Run> {
  const published = await findPublished(core, request.workflowId);
  // A missing id is a malformed argument, and no request.
  if (published?.stored.triggers[request.type] && isForTeamOf(published.plan, actor.user))
    recordIdFor(published.plan, request.recordId);

  try {
    assertTriggerOpen(published, actor.user, request.type);

    return await admit(core, actor, published, request);
  } catch (error) {
    if (error instanceof ClaimLost) throw error;

    throw await recordRefusal(core, actor, published, request, toSafeError(error));
  }
}

function rateOf(core: Parts<'settings'>, actor: Actor, { type, workflowId }: TriggerRequest): Rate {
  return triggerRateOf(core.settings, actor.user, type, workflowId);
}

/** A refused attempt counts toward the rate too, and past it the caller is told only that. */
export async function recordRefusal(
  core: Parts<'settings' | 'activity' | 'now'>,
  actor: Actor,
  published: Published | undefined,
  request: TriggerRequest,
  refusal: CountersignError,
): Promise<CountersignError> {
  // The caller can read this entry, so it does not describe another team's workflow.
  const known = published && isForTeamOf(published.plan, actor.user) ? published : undefined;
  const logEntry = {
    action: 'requestWorkflow',
    label: `requested the workflow "${known?.stored.name ?? request.workflowId}"${TRIGGERS[request.type].via}`,
    collectionName: known?.plan.workflow.collection || undefined,
    recordIds: request.recordId === undefined ? [] : [request.recordId],
    detail: refusal.message,
  };
  const usesRate = TRIGGERS[request.type].rate.per === 'user' || refusal.code !== 'forbidden';
  let tooMany: CountersignError | undefined;

  await core.activity.note(authorOf(actor), logEntry, async (transaction) => {
    if (usesRate) tooMany = await countHit(transaction, rateOf(core, actor, request), core.now());
  });
  const told = refusal.status < 500 && tooMany ? tooMany : refusal;
  core.activity.recorded.add(told);

  return told;
}

async function admit(core: Core, actor: Actor, { plan }: Published, request: TriggerRequest): Promise<Run> {
  const { collection, inputs: form } = plan.workflow;
  const { user } = actor;
  const identity = {
    userId: user.id,
    triggerType: request.type,
    workflowId: plan.workflowId,
    idempotencyKey: request.idempotencyKey ?? null,
  };

  assertWellConfigured(core, plan);
  const givenId = recordIdFor(plan, request.recordId);
  const given = await readGiven(core, { user }, form, request.inputs);
  const requestDigest = identity.idempotencyKey === null ? null : digestOf(core, collection, givenId, given);

  // Looked up before the record is: the first run may have moved it out of the workflow's segments.
  const earlier = await findRunByKey(core.store, identity);
  if (earlier) return repeat(core, actor, earlier, requestDigest, plan.workflow.name);

  const recordId = await admitRecord(core, actor, plan, request.recordId);
  const inputs = await given.lookedUp();
  await assertSomeRuntimeCanRun(core, plan);

  const run = {
    ...blankRun(plan, user, recordId, core.now()),
    ...identity,
    client: actor.client,
    requestDigest,
    tokenId: lastingTokenOf(actor),
  };
  const { claim, detail } = request;
  const started = await storeRunIfFree(
    core,
    actor,
    { run, inputs, plan, claim, detail },
    rateOf(core, actor, request),
  );
  if (started) return started;

  const twin = await findRunByKey(core.store, identity);
  if (twin) return repeat(core, actor, twin, requestDigest, plan.workflow.name);

  throw await alreadyActive(core, actor, await findActiveRun(core.store, run));
}

function digestOf(core: Parts<'database'>, collection: string, recordId: string, inputs: Facts): string {
  return requestDigest([recordId && core.database.canonicalId(collection, recordId)], inputs);
}

async function repeat(
  core: Parts<'activity'>,
  actor: Actor,
  run: Run,
  digest: string | null,
  name: string,
): Promise<Run> {
  if (run.requestDigest !== digest) {
    throw new CountersignError(
      'idempotency_conflict',
      'This idempotency key was already used with another record or other inputs. Use a new key for a new request.',
    );
  }

  await core.activity.read(actor, {
    action: 'repeatTrigger',
    label: `repeated a request for the workflow "${name}"${TRIGGERS[run.triggerType].via}, and got its first run`,
    ...subjectOf(run),
  });

  return run;
}

async function alreadyActive(
  core: Parts<'settings' | 'store' | 'database' | 'now'>,
  actor: Actor,
  active: Run | undefined,
): Promise<CountersignError> {
  const which = active && (await isWithinReach(core, actor, active)) ? ` (run ${active.id})` : '';

  return new CountersignError(
    'run_already_active',
    `${ALREADY_ACTIVE}${which}. It must end before another can start.`,
  );
}

export async function assertNoActiveRun(
  core: Parts<'settings' | 'store' | 'database' | 'now'>,
  actor: Actor,
  place: Pick<NewRun, 'workflowId' | 'collection' | 'recordId'>,
): Promise<void> {
  const active = await findActiveRun(core.store, place);
  if (active) throw await alreadyActive(core, actor, active);
}
