import type { Actor } from '../../access/actor.ts';
import type { Author, LogEntry } from '../../audit/log.ts';
import type { Core } from '../../core.ts';
import { CountersignError, hasCode, toSafeError } from '../../errors.ts';
import { listPublished } from '../../publishing/published.ts';
import { requireServiceUser } from '../../publishing/trigger-options.ts';
import {
  forgetIfOwed,
  listOwedRuns,
  type OwedRun,
  postponeOwedRun,
  postponeOwedRunsOf,
  settleIfOwed,
} from '../../store/callbacks.ts';
import type { Sql, Transaction } from '../../store/sql.ts';
import { ClaimLost } from '../start.ts';
import { assertNoActiveRun, startRun } from '../trigger.ts';

const AT_ONCE = 100;
const MAX_PAUSE_MS = 60_000;

export const FIRST_PAUSE_MS = 2000;

export async function actorOfWebhook(sql: Sql, webhook: string, runAs: string): Promise<Actor> {
  const user = await requireServiceUser(sql, runAs);

  return { user, credential: 'none', tokenId: null, scopes: [], client: webhook, channel: 'webhook' };
}

/** For a sender whose service user is not known to exist. */
export function senderOf(webhook: string): Author {
  return { channel: 'webhook', userId: null, client: webhook };
}

export function unusedEntry(webhook: string, detail: string): LogEntry {
  return {
    action: 'receiveCallback',
    label: `could not use a callback from "${webhook}"`,
    status: 'failed',
    detail,
  };
}

async function start(
  core: Core,
  { digest, webhook, runAs, workflow, recordId, inputs, detail }: OwedRun,
): Promise<void> {
  const actor = await actorOfWebhook(core.store, webhook, runAs);
  const plan = (await listPublished(core)).find(({ stored }) => stored.name === workflow)?.plan;
  if (!plan) throw new CountersignError('not_found', `No workflow "${workflow}" is published.`);

  const { workflowId } = plan;
  // Waiting for a run to end is no refusal, and so is not logged as one.
  if (recordId !== undefined)
    await assertNoActiveRun(core, actor, { workflowId, collection: plan.workflow.collection, recordId });

  const claim = (transaction: Transaction): Promise<boolean> => settleIfOwed(transaction, digest);
  await startRun(core, actor, { type: 'webhook', workflowId, recordId, inputs, detail, claim });
}

/** What will pass by itself is waited for. Any other refusal ends the matter, in the log. */
async function noteRefusal(
  core: Core,
  transaction: Transaction,
  owed: OwedRun,
  refusal: CountersignError,
): Promise<void> {
  const { digest, webhook, workflow, detail, attempts } = owed;

  if (refusal.code === 'rate_limited')
    await postponeOwedRunsOf(transaction, workflow, core.now() + (refusal.retryAfterSeconds ?? 1) * 1000);
  else if (refusal.retryable || refusal.code === 'run_already_active')
    await postponeOwedRun(
      transaction,
      digest,
      core.now() + Math.min(FIRST_PAUSE_MS * 2 ** attempts, MAX_PAUSE_MS),
    );
  else if (await forgetIfOwed(transaction, digest))
    await core.activity.write(
      transaction,
      senderOf(webhook),
      unusedEntry(webhook, `${detail} "${workflow}" was not started. ${refusal.message}`),
    );
}

/** Starts each run, or puts it off, or gives it up. */
export async function startOwed(core: Core, runs: OwedRun[]): Promise<void> {
  const overTheirRate = new Set<string>();

  for (const owed of runs) {
    if (core.draining.aborted || overTheirRate.has(owed.workflow)) continue;

    try {
      await start(core, owed);
    } catch (error) {
      if (error instanceof ClaimLost) continue;
      if (hasCode(error, 'rate_limited')) overTheirRate.add(owed.workflow);

      const refusal = toSafeError(error);
      if (refusal.status >= 500)
        core.log.warn({ err: error, webhook: owed.webhook }, "A callback's run must wait");
      await core.store.transaction((transaction) => noteRefusal(core, transaction, owed, refusal));
    }
  }
}

export async function startDueRuns(core: Core): Promise<void> {
  if (Object.keys(core.settings.webhooks).length > 0)
    await startOwed(core, await listOwedRuns(core.store, core.now(), AT_ONCE));
}
