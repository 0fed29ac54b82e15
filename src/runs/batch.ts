import { type Actor, lastingTokenOf } from '../access/actor.ts';
import { authorOf } from '../audit/log.ts';
import type { Core, Parts } from '../core.ts';
import { counted, countInDigits } from '../definition/counts.ts';
import type { Facts, Values } from '../definition/value.ts';
import { CountersignError, toSafeError } from '../errors.ts';
import { readGiven } from '../forms/read.ts';
import type { Plan } from '../machine/run.ts';
import { findPublished } from '../publishing/published.ts';
import { type Batch, type BatchResult, findBatch, insertBatch } from '../store/batches.ts';
import { lock } from '../store/migrate.ts';
import type { Rate } from '../store/rate-windows.ts';
import type { Transaction } from '../store/sql.ts';
import { assertTriggerOpen, assertWellConfigured, triggerRateOf } from './admission.ts';
import { admitRecords, asActive, type Selection } from './batch-records.ts';
import { assertSomeRuntimeCanRun } from './capabilities.ts';
import { blankRun } from './new-run.ts';
import { requestDigest } from './request-digest.ts';
import { assertWithinLimits, insertRun } from './start.ts';
import { recordRefusal } from './trigger.ts';

export interface BatchRequest extends Selection {
  workflowId: string;
  inputs?: Values;
  idempotencyKey?: string;
}

/** The runs and the key are committed together, so a batch is there whole or not at all. */
export async function startBatch(core: Core, actor: Actor, request: BatchRequest): Promise<BatchResult> {
  const { workflowId } = request;
  const published = await findPublished(core, workflowId);

  try {
    assertTriggerOpen(published, actor.user, 'mcp');

    return await admit(core, actor, published.plan, request);
  } catch (error) {
    throw await recordRefusal(core, actor, published, { type: 'mcp', workflowId }, toSafeError(error));
  }
}

async function admit(core: Core, actor: Actor, plan: Plan, request: BatchRequest): Promise<BatchResult> {
  const { workflowId, idempotencyKey } = request;
  const { user } = actor;
  assertWellConfigured(core, plan);

  const given = await readGiven(core, { user }, plan.workflow.inputs, request.inputs);
  const key = idempotencyKey === undefined ? undefined : { userId: user.id, workflowId, idempotencyKey };
  const digest = digestOf(request, given);
  const earlier = key && (await findBatch(core.store, key));
  if (earlier) return repeat(core, actor, plan, earlier, digest);

  const inputs = await given.lookedUp();
  await assertSomeRuntimeCanRun(core, plan);
  const { ids, refused } = await admitRecords(core, actor, plan, request);
  const rate = triggerRateOf(core.settings, user, 'mcp', workflowId);
  assertCouldEverFit(core, rate, ids.length);

  const stored = await core.store.transaction(async (transaction) => {
    // Batches of one workflow take turns: two that share records would otherwise wait for each other's.
    await lock(transaction, `batch:${workflowId}`);
    const twin = key && (await findBatch(transaction, key));
    if (twin) return { twin };

    await assertWithinLimits(core, transaction, { userId: user.id, rate, count: Math.max(ids.length, 1) });
    const result = await insertRuns(core, transaction, actor, { plan, inputs, ids, refused });
    if (key) await insertBatch(transaction, key, { digest, result }, core.now());

    return { result };
  });

  return stored.twin ? repeat(core, actor, plan, stored.twin, digest) : stored.result;
}

function digestOf({ recordIds, segment, filters }: BatchRequest, inputs: Facts): string {
  return requestDigest([recordIds?.toSorted(), segment, filters], inputs);
}

/** Waiting would not help such a batch, so it is not told to try again. */
function assertCouldEverFit({ settings }: Parts<'settings'>, rate: Rate, count: number): void {
  const { activeRunsPerUser } = settings.limits;
  const most = Math.min(rate.limit, activeRunsPerUser);
  if (count <= most) return;

  throw new CountersignError(
    'rate_limited',
    `${counted(count, 'run')} would pass the limits of ${countInDigits(rate.limit)} a minute and ${countInDigits(activeRunsPerUser)} active at once, so none was ` +
      `started. Get all the ids with list, then send smaller batches of at most ${most} recordIds, a minute apart. ` +
      'Or ask an admin to raise "limits" in the settings.',
  );
}

async function insertRuns(
  core: Core,
  transaction: Transaction,
  actor: Actor,
  {
    plan,
    inputs,
    ids,
    refused,
  }: { plan: Plan; inputs: Facts; ids: string[]; refused: BatchResult['refused'] },
): Promise<BatchResult> {
  const origin = { triggerType: 'mcp' as const, client: actor.client, tokenId: lastingTokenOf(actor) };
  const result: BatchResult = { runs: [], refused: [...refused] };

  for (const recordId of ids) {
    const run = { ...blankRun(plan, actor.user, recordId, core.now()), ...origin };
    const started = await insertRun(core, transaction, actor, { run, plan, inputs });
    if (started) result.runs.push({ recordId, runId: started.id });
    else result.refused.push(asActive(recordId));
  }

  await core.activity.write(transaction, authorOf(actor), {
    action: 'triggerWorkflowBatch',
    label: `requested a batch of the workflow "${plan.workflow.name}" via MCP`,
    collectionName: plan.workflow.collection,
    detail: `Started: ${result.runs.length}. Refused: ${result.refused.length}.`,
  });

  return result;
}

async function repeat(
  core: Parts<'activity'>,
  actor: Actor,
  { workflow }: Plan,
  batch: Batch,
  digest: string,
): Promise<BatchResult> {
  if (batch.digest !== digest) {
    throw new CountersignError(
      'idempotency_conflict',
      'This idempotency key was already used with other records or other inputs. Use a new key for a new request.',
    );
  }

  await core.activity.read(actor, {
    action: 'repeatTrigger',
    label: `repeated a request for a batch of the workflow "${workflow.name}" via MCP, and got its first runs`,
    collectionName: workflow.collection,
  });

  return batch.result;
}
