import { hash } from 'node:crypto';
import type { Parts } from '../core.ts';
import { CountersignError } from '../errors.ts';
import {
  type CallAnswer,
  type CallKey,
  deleteCallsBefore,
  findCall,
  insertCallIfNew,
} from '../store/action-calls.ts';
import { watchSignals } from '../store/signal-watch.ts';
import { NO_RUN } from '../store/signals.ts';
import type { Transaction } from '../store/sql.ts';
import { DAY_MS } from '../vocabulary.ts';

const KEY_LIFE_MS = 30 * DAY_MS;
/** On top of an action's time limit, for its outcome to be recorded. */
const GRACE_MS = 5000;

/** Another call has taken the key since it was looked up. */
export class KeyTaken extends CountersignError {
  constructor() {
    super('conflict', 'This was sent before, and is still under way.');
  }
}

export function keyOf(
  userId: number,
  idempotencyKey: string | undefined,
  request: unknown,
): CallKey | undefined {
  return idempotencyKey === undefined
    ? undefined
    : { userId, idempotencyKey, digest: hash('sha256', JSON.stringify(request), 'base64url') };
}

export async function takeKey(
  { now }: Parts<'now'>,
  transaction: Transaction,
  key: CallKey | undefined,
): Promise<void> {
  if (key && !(await insertCallIfNew(transaction, key, now()))) throw new KeyTaken();
}

/** What the first call with this key was told, once it has ended. Nothing, if there was none or it did not happen. */
export async function earlierAnswer(
  core: Parts<'settings' | 'store' | 'signals' | 'draining' | 'now'>,
  key: CallKey,
): Promise<CallAnswer | undefined> {
  const first = await findCall(core.store, key);
  if (!first) return undefined;
  if (first.digest !== key.digest) {
    throw new CountersignError(
      'idempotency_conflict',
      'This request was made already, with other records or values, so it was not run again. Use a new key for a new request.',
    );
  }

  const leftMs = first.createdAt + core.settings.limits.callSeconds * 1000 + GRACE_MS - core.now();

  return watchSignals(core, NO_RUN, { seconds: Math.max(0, leftMs) / 1000 }, async (watch) => {
    for (;;) {
      const [woken, wasOver] = [watch.next(), watch.isOver()];
      const call = await findCall(core.store, key);
      if (!call || call.answer) return call?.answer;
      if (wasOver)
        return {
          errorCode: 'action_failed',
          message:
            'This was sent before. That try was interrupted, and may or may not have happened. Look before repeating it.',
        };

      await woken;
    }
  });
}

export function sweepKeys({ store, now }: Parts<'store' | 'now'>): Promise<void> {
  return store.transaction((transaction) => deleteCallsBefore(transaction, now() - KEY_LIFE_MS));
}
