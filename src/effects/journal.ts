import { setTimeout as sleep } from 'node:timers/promises';
import { AuditFailure, type Author, type LogEntry } from '../audit/log.ts';
import type { Parts } from '../core.ts';
import { CountersignError } from '../errors.ts';
import { abandonEffect, closeEffectIfOpen, insertOpenEffect } from '../store/effects.ts';
import type { Transaction } from '../store/sql.ts';
import type { Announcing, Settlement } from './effect.ts';
import { Overspent } from './outcome.ts';

/** On top of the time limits, for an outcome to be recorded. */
const GRACE_MS = 10_000;
/** The caller is kept waiting this long for a store that is down. After that, the tries go on behind its back. */
const PATIENCE_MS = 2000;
const FIRST_PAUSE_MS = 50;
const MAX_PAUSE_MS = 2000;

export type Journal = Parts<'settings' | 'store' | 'activity' | 'log' | 'draining' | 'now'>;

/** Further work for the transaction that logs an entry. */
type Alongside = (transaction: Transaction) => Promise<unknown>;

/** Logs the outcome of the entry that it was made for. */
export type Settle = (settlement: Settlement, alongside?: Alongside) => Promise<void>;

/** Commits the pending entry of something that happens outside a run. If the store fails, that must not begin. */
export async function logPending(
  parts: Journal,
  author: Author,
  logEntry: LogEntry,
  { receipt, alongside, charge }: { receipt?: string; alongside?: Alongside; charge?: Announcing } = {},
): Promise<Settle> {
  const { store, activity, settings, now } = parts;
  const { callSeconds, querySeconds } = settings.limits;
  const abandonedAt = now() + Math.ceil((callSeconds + 2 * querySeconds) * 1000) + GRACE_MS;
  const { action, label, runId } = logEntry;

  const entryId = await store
    .transaction(async (transaction) => {
      await alongside?.(transaction);

      const id = await activity.write(transaction, author, { ...logEntry, status: 'pending' });
      await insertOpenEffect(transaction, { entryId: id, receipt: receipt ?? null, abandonedAt });

      await charge?.(transaction, id);

      return id;
    })
    .catch((error: unknown) =>
      Promise.reject(
        error instanceof CountersignError || error instanceof Overspent ? error : new AuditFailure(error),
      ),
    );

  return (settlement, alsoSettle) =>
    commitPatiently(parts, async (transaction) => {
      await alsoSettle?.(transaction);
      await activity.write(transaction, author, { action, label, runId, ...settlement, outcomeOf: entryId });

      // A receipt can still tell what this process could not find out.
      if (settlement.status === 'unknown' && receipt !== undefined) await abandonEffect(transaction, entryId);
      else await closeEffectIfOpen(transaction, entryId);
    });
}

/** An outcome that is known is kept until the store takes it, or the process ends. */
async function commitPatiently({ store, log, draining }: Journal, work: Alongside): Promise<void> {
  const waitsUntil = performance.now() + PATIENCE_MS;
  let pauseMs = FIRST_PAUSE_MS;

  async function isStored(): Promise<boolean> {
    try {
      await store.transaction(work);

      return true;
    } catch (err) {
      if (pauseMs === FIRST_PAUSE_MS) log.warn({ err }, 'An outcome could not be logged, and is tried again');

      return false;
    }
  }

  async function keepTrying(goesOn: () => boolean, isAwaited: boolean): Promise<boolean> {
    while (goesOn()) {
      if (await isStored()) return true;

      await sleep(pauseMs, undefined, { ref: isAwaited });
      pauseMs = Math.min(pauseMs * 2, MAX_PAUSE_MS);
    }

    return false;
  }

  if (await keepTrying(() => performance.now() < waitsUntil, true)) return;

  void keepTrying(() => !draining.aborted, false);
}
