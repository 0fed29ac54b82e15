import { SYSTEM } from '../audit/log.ts';
import type { Parts } from '../core.ts';
import { hasCode } from '../errors.ts';
import { type Announcement, closeEffectIfOpen, listAbandonedEffects } from '../store/effects.ts';
import type { Settlement } from './effect.ts';

const BATCH = 200;

const UNKNOWN: Settlement = {
  status: 'unknown',
  detail: 'It was interrupted before its outcome was recorded, and may or may not have happened.',
};

/** Nothing, while the company's database cannot answer. */
async function settlementBy(
  { database }: Parts<'database'>,
  { collectionName, action }: Announcement,
  receipt: string,
): Promise<Settlement | undefined> {
  try {
    const written = await database.closeReceipt(receipt, collectionName ?? undefined);
    if (!written) return { status: 'failed', detail: 'It was interrupted, and nothing was written.' };

    const detail = 'It was interrupted, and its receipt shows that it was written.';

    return {
      status: 'completed',
      detail,
      collectionName,
      recordIds: action === 'create' ? written.newIds : [],
    };
  } catch (error) {
    return hasCode(error, 'unavailable', 'timeout') ? undefined : UNKNOWN;
  }
}

/** Gives an outcome to each effect outside a run that a crash or a cut connection left without one. */
export async function settleAbandonedEffects(
  parts: Parts<'store' | 'database' | 'activity' | 'signals' | 'draining' | 'now'>,
): Promise<void> {
  const { store, activity, signals, draining } = parts;

  for (const { receipt, ...announcement } of await listAbandonedEffects(store, parts.now(), BATCH)) {
    if (draining.aborted) return;

    const { id: outcomeOf, action, label, runId } = announcement;
    const settlement = receipt === null ? UNKNOWN : await settlementBy(parts, announcement, receipt);
    if (!settlement) continue;

    await store.transaction(async (transaction) => {
      if (await closeEffectIfOpen(transaction, outcomeOf))
        await activity.write(transaction, SYSTEM, { action, label, runId, outcomeOf, ...settlement });
    });
    signals.refreshPages();
  }
}
