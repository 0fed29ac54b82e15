import { hash, randomUUID } from 'node:crypto';
import type { Actor } from '../access/actor.ts';
import { authorOf } from '../audit/log.ts';
import type { Core } from '../core/core.ts';
import { readForm } from '../definition/form.ts';
import { TRIGGERS } from '../definition/triggers/all.ts';
import type { Facts, Values } from '../definition/value.ts';
import { CountersignError, toSafeError } from '../errors.ts';
import { begin } from '../machine/transition.ts';
import { findPublished, isForTeamOf, type Published } from '../publishing/published.ts';
import { countHit, type Rate } from '../store/rate-windows.ts';
import { countActiveRuns, findActiveRun, findRunByKey } from '../store/run-lists.ts';
import { insertRunIfFree, type NewRun, type Run } from '../store/runs.ts';
import { type Transaction, together } from '../store/sql.ts';
import type { TriggerType } from '../vocabulary.ts';
import { admitRecord, assertTriggerOpen, assertWellConfigured, triggerRateOf } from './admission.ts';
import { assertSomeRuntimeCanRun } from './capabilities.ts';
import { isWithinReach } from './run-access.ts';

export interface TriggerRequest {
  type: TriggerType;
  workflowId: string;
  recordId: string;
  inputs?: Values;
  idempotencyKey?: string;
}

const ACTIVE_RUNS_RETRY_SECONDS = 60;

/** Every trigger starts its runs here. */
export async function startRun(core: Core, actor: Actor, request: TriggerRequest): Promise<Run> {
  const published = await findPublished(core, request.workflowId);

  try {
    assertTriggerOpen(published, actor.user, request.type);

    return await admit(core, actor, published, request);
  } catch (error) {
    const refusal = await recordRefusal(core, actor, published, request, toSafeError(error));
    core.activity.recorded.add(refusal);
    throw refusal;
  }
}

function rateOf(core: Core, actor: Actor, { type, workflowId }: TriggerRequest): Rate {
  return triggerRateOf(core.settings, actor.user, type, workflowId);
}

/** A refused attempt counts toward the rate too, and past it the caller is told only that. */
async function recordRefusal(
  core: Core,
  actor: Actor,
  published: Published | undefined,
  request: TriggerRequest,
  refusal: CountersignError,
): Promise<CountersignError> {
  // The caller can read this entry, so it does not describe another team's workflow.
  const known = published && isForTeamOf(published.plan, actor.user) ? published : undefined;
  const deed = {
    action: 'requestWorkflow',
    label: `requested the workflow "${known?.stored.name ?? request.workflowId}"${TRIGGERS[request.type].via}`,
    collectionName: known?.plan.workflow.collection,
    recordIds: [request.recordId],
    detail: refusal.message,
  };
  const usesRate = TRIGGERS[request.type].rate.per === 'user' || refusal.code !== 'forbidden';
  let tooMany: CountersignError | undefined;

  await core.activity.note(authorOf(actor), deed, async (transaction) => {
    if (usesRate) tooMany = await countHit(transaction, rateOf(core, actor, request), core.now());
  });

  return refusal.status < 500 && tooMany ? tooMany : refusal;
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
  const inputs = readForm(form, request.inputs);
  const requestDigest =
    identity.idempotencyKey === null ? null : digestOf(core, collection, request.recordId, inputs);

  // Looked up before the record is: the first run may have moved it out of the workflow's segments.
  const earlier = await findRunByKey(core.store, identity);
  if (earlier) return repeat(core, actor, earlier, requestDigest, plan.workflow.name);

  const recordId = await admitRecord(core, actor, plan, request.recordId);
  await assertSomeRuntimeCanRun(core, plan);

  const run: NewRun = {
    ...identity,
    ...begin(plan, core.now()),
    uid: randomUUID(),
    version: plan.version,
    collection,
    recordId,
    team: user.team,
    client: actor.client,
    requestDigest,
    actingUserId: user.id,
    tokenId: actor.credential === 'session' ? null : actor.tokenId,
    createdAt: core.now(),
  };
  const started = await storeRunIfFree(core, actor, request, { run, inputs, name: plan.workflow.name });
  if (started) return started;

  const twin = await findRunByKey(core.store, identity);
  if (twin) return repeat(core, actor, twin, requestDigest, plan.workflow.name);

  throw await alreadyActive(core, actor, run);
}

/** Rolls the transaction back, so that the attempt is not counted twice. */
class Taken extends Error {}

async function storeRunIfFree(
  core: Core,
  actor: Actor,
  request: TriggerRequest,
  { run, inputs, name }: { run: NewRun; inputs: Facts; name: string },
): Promise<Run | undefined> {
  async function store(transaction: Transaction): Promise<Run> {
    await assertWithinLimits(core, transaction, actor, request);
    const runtime = core.ownRuntime?.hasRoom ? core.ownRuntime : undefined;
    const data = { inputs, steps: {} };
    const inserted = await insertRunIfFree(transaction, run, data, runtime?.id ?? null);
    if (!inserted) throw new Taken();

    await recordStart(core, transaction, actor, inserted, name);
    if (!runtime) await core.queue.enqueue(transaction, inserted.id);
    transaction.afterCommit(() => {
      // If the runtime has begun to stop meanwhile, a reconciler hands the run on.
      if (runtime) core.ownRuntime?.adopt({ run: inserted, data });
      core.metrics.runsStarted.inc({ trigger: request.type });
      core.signals.send(inserted.id);
    });

    // The caller hears the same, whichever way the run reaches a runtime.
    return { ...inserted, state: 'pending' };
  }

  // Sorts before the keys of runs, so that a group locks its rate windows first, as a lone trigger does.
  const key = `rate:${rateOf(core, actor, request).name}`;

  return core.store.sharedTransaction(key, store).catch((error: unknown) => {
    if (!(error instanceof Taken)) throw error;

    return undefined;
  });
}

function digestOf(core: Core, collection: string, recordId: string, inputs: Facts): string {
  const given = Object.entries(inputs.values).filter(([, value]) => value !== null);

  return hash(
    'sha256',
    JSON.stringify([core.database.canonicalId(collection, recordId), given.sort()]),
    'base64url',
  );
}

async function assertWithinLimits(
  core: Core,
  transaction: Transaction,
  actor: Actor,
  request: TriggerRequest,
) {
  const [tooMany, activeRuns] = await together(
    countHit(transaction, rateOf(core, actor, request), core.now()),
    countActiveRuns(transaction, actor.user.id),
  );
  if (tooMany) throw tooMany;

  const { activeRunsPerUser } = core.settings.limits;
  if (activeRuns < activeRunsPerUser) return;

  throw new CountersignError(
    'rate_limited',
    `You have ${activeRunsPerUser} active runs, which is the limit. Try again when one of them has ended.`,
    { retryAfterSeconds: ACTIVE_RUNS_RETRY_SECONDS },
  );
}

async function recordStart(core: Core, transaction: Transaction, actor: Actor, run: Run, name: string) {
  const subject = { collectionName: run.collection, recordIds: [run.recordId] };
  const workflow = `the workflow "${name}"${TRIGGERS[run.triggerType].via}`;

  const requested = { ...subject, action: 'requestWorkflow', label: `requested ${workflow}` };
  const triggered = { ...subject, action: 'triggerWorkflow', label: `triggered ${workflow}`, runId: run.id };
  const deeds = TRIGGERS[run.triggerType].logsRequest ? [requested, triggered] : [triggered];

  await together(...deeds.map((deed) => core.activity.write(transaction, authorOf(actor), deed)));
}

async function repeat(core: Core, actor: Actor, run: Run, digest: string | null, name: string): Promise<Run> {
  if (run.requestDigest !== digest) {
    throw new CountersignError(
      'idempotency_conflict',
      'This idempotency key was already used with another record or other inputs. Use a new key for a new request.',
    );
  }

  await core.activity.read(actor, {
    action: 'repeatTrigger',
    label: `repeated a request for the workflow "${name}"${TRIGGERS[run.triggerType].via}, and got its first run`,
    collectionName: run.collection,
    recordIds: [run.recordId],
    runId: run.id,
  });

  return run;
}

async function alreadyActive(core: Core, actor: Actor, attempt: NewRun): Promise<CountersignError> {
  const active = await findActiveRun(core.store, attempt);
  const which = active && (await isWithinReach(core, actor, active)) ? ` (run ${active.id})` : '';

  return new CountersignError(
    'run_already_active',
    `A run of this workflow is already active on this record${which}. It must end before another can start.`,
  );
}
