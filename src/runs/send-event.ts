import type { Actor } from '../access/actor.ts';
import { authorOf } from '../audit/log.ts';
import type { Core } from '../core.ts';
import type { Value } from '../definition/value.ts';
import { CountersignError } from '../errors.ts';
import { insertEventIfNew, isRepeatOfEvent, lockEvent, wakeWaitsFor } from '../store/events.ts';
import { countHit } from '../store/rate-windows.ts';
import { fireFor } from './deadlines.ts';
import { eventDigest } from './events.ts';

const MAX_EVENT_BYTES = 256 * 1024;
/** The sender waits for this many runs to be woken. The others follow within moments. */
export const WOKEN_AT_ONCE = 20;

export interface SentEvent {
  name: string;
  key: string;
  data: Value;
  idempotencyKey?: string;
}

/** Keeps the event for the runs that wait for it, or will. */
export async function sendEvent(core: Core, actor: Actor, sent: SentEvent): Promise<void> {
  const { id: userId, team, otherTeams } = actor.user;
  const data = JSON.stringify(sent.data);
  if (Buffer.byteLength(data) > MAX_EVENT_BYTES)
    throw new CountersignError('too_large', `An event's data may be at most ${MAX_EVENT_BYTES / 1024} KiB.`);

  const digest = eventDigest(sent.name, sent.key);
  const receivedAt = core.now();
  const event = {
    digest,
    team,
    otherTeams,
    userId,
    idempotencyKey: sent.idempotencyKey ?? null,
    data,
    receivedAt,
  };
  const limit = core.settings.limits.webhookPerMinute;
  const rate = { name: `events:${userId}`, limit, windowMs: 60_000, what: 'events' };

  const runIds = await core.store.transaction(async (transaction) => {
    const tooMany = await countHit(transaction, rate, receivedAt);
    if (tooMany) throw tooMany;

    await lockEvent(transaction, digest);
    const isNew = await insertEventIfNew(transaction, event);
    if (!isNew && !(await isRepeatOfEvent(transaction, event))) {
      throw new CountersignError(
        'idempotency_conflict',
        'This idempotency key was already used with another event. Use a new key for a new event.',
      );
    }

    const label = `${isNew ? 'sent' : 'repeated'} the event "${sent.name}"`;
    await core.activity.write(transaction, authorOf(actor), { action: 'sendEvent', label });

    return isNew ? wakeWaitsFor(transaction, digest, receivedAt) : [];
  });

  await fireFor(core, runIds.slice(0, WOKEN_AT_ONCE));
}
