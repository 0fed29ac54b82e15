import { hash } from 'node:crypto';
import type { Actor } from '../../access/actor.ts';
import { own } from '../../access/grants.ts';
import { isSigned, type RawCallback } from '../../access/signatures.ts';
import { authorOf } from '../../audit/log.ts';
import type { Webhook } from '../../config/webhook-settings.ts';
import type { Core } from '../../core.ts';
import type { Message } from '../../definition/message.ts';
import { CountersignError, hasCode, toSafeError } from '../../errors.ts';
import { insertCallbackIfNew, type OwedRun, oweRun } from '../../store/callbacks.ts';
import { insertEventIfNew, lockEvent, wakeWaitsFor } from '../../store/events.ts';
import type { Transaction } from '../../store/sql.ts';
import { fireFor } from '../deadlines.ts';
import { eventDigest } from '../events.ts';
import { WOKEN_AT_ONCE } from '../send-event.ts';
import { actorOfWebhook, FIRST_PAUSE_MS, senderOf, startOwed, unusedEntry } from './owed-runs.ts';
import { idOf, messageOf, useOf } from './read.ts';

export const CALLBACK_PATH = '/api/webhooks/from';

const MAX_LOGGED_ID_LENGTH = 100;

interface Callback {
  name: string;
  webhook: Webhook;
  actor: Actor;
  message: Message;
  id: string;
}

/** What is left to do once a callback is stored. */
interface Sequel {
  runIds: number[];
  owed: OwedRun[];
}

/** Stores what each route makes of the callback, unless that route has had it before. */
async function keep(
  core: Core,
  transaction: Transaction,
  { name, webhook, actor, message, id }: Callback,
): Promise<Sequel> {
  const now = core.now();
  const detail = `Callback ${id.slice(0, MAX_LOGGED_ID_LENGTH)}.`;
  const sequel: Sequel = { runIds: [], owed: [] };
  const notes: string[] = [];

  for (const [index, route] of webhook.routes.entries()) {
    const use = useOf(message, route);
    if (!use) continue;

    const digest = hash(
      'sha256',
      JSON.stringify([name, id, route.event, route.key, route.workflow, route.record]),
      'base64url',
    );

    if (use.kind === 'unusable') {
      await core.activity.write(
        transaction,
        authorOf(actor),
        unusedEntry(name, `${detail} Route ${index + 1}: ${use.reason}`),
      );
      notes.push(`Route ${index + 1} could not use it.`);
    } else if (!(await insertCallbackIfNew(transaction, digest, now))) {
      notes.push(`Route ${index + 1} has had it before.`);
    } else if (use.kind === 'run') {
      const { workflow, recordId, inputs } = use;
      const owed = {
        digest,
        webhook: name,
        runAs: webhook.runAs,
        detail,
        workflow,
        recordId,
        inputs,
        attempts: 0,
      };
      await oweRun(transaction, owed, now + FIRST_PAUSE_MS);
      sequel.owed.push(owed);
      notes.push(`It asks for a run of "${workflow}".`);
    } else {
      const { id: userId, team, otherTeams } = actor.user;
      const data = JSON.stringify(message.body);
      const event = {
        digest: eventDigest(use.event, use.key),
        team,
        otherTeams,
        userId,
        idempotencyKey: digest,
        data,
        receivedAt: now,
      };
      await lockEvent(transaction, event.digest);
      await insertEventIfNew(transaction, event);
      sequel.runIds.push(...(await wakeWaitsFor(transaction, event.digest, now)));
      notes.push(`It is the event "${use.event}".`);
    }
  }

  await core.activity.write(transaction, authorOf(actor), {
    action: 'receiveCallback',
    label: `received a callback from "${name}"`,
    detail: `${detail} ${notes.join(' ') || 'No route matches it.'}`,
  });

  return sequel;
}

/** A signed callback that cannot be taken is logged, and is not acknowledged, so that its sender tries again. */
async function admit(core: Core, name: string, webhook: Webhook, raw: RawCallback): Promise<Callback> {
  try {
    const message = messageOf(raw, webhook);
    const actor = await actorOfWebhook(core.store, name, webhook.runAs);

    return { name, webhook, actor, message, id: idOf(message, raw.bytes, webhook) };
  } catch (error) {
    await core.activity.note(senderOf(name), unusedEntry(name, toSafeError(error).message));

    throw hasCode(error, 'unprocessable') ? new CountersignError('unavailable', error.message) : error;
  }
}

/** Once this resolves, the callback is stored and nothing can lose it. */
export async function receiveCallback(core: Core, name: string, raw: RawCallback): Promise<void> {
  const webhook = own(core.settings.webhooks, name);
  if (!webhook) throw new CountersignError('not_found', 'The settings have no webhook of this name.');

  if (!isSigned(raw, webhook, core.now())) {
    core.log.warn(
      { webhook: name },
      'A callback was refused for its signature. Check the secret, and the clock',
    );

    throw new CountersignError('unauthenticated', 'The signature is missing, wrong or stale.');
  }

  const callback = await admit(core, name, webhook, raw);
  const { runIds, owed } = await core.store.transaction((transaction) => keep(core, transaction, callback));

  // The chores do whatever is left of this.
  await Promise.all([fireFor(core, runIds.slice(0, WOKEN_AT_ONCE)), startOwed(core, owed)]).catch(
    (err: unknown) =>
      core.log.warn({ err, webhook: name }, 'A callback is stored, and will be acted on later'),
  );
}
