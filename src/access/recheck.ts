import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Logger } from 'pino';
import { SYSTEM } from '../audit/log.ts';
import { issuerOf, type OidcSettings } from '../config/sign-in-settings.ts';
import { dueMs } from '../definition/graph.ts';
import { CountersignError } from '../errors.ts';
import {
  type Binding,
  beginAskingIfUnchanged,
  findBinding,
  type Identity,
  recordAsking,
} from '../store/identities.ts';
import { lock } from '../store/migrate.ts';
import type { Signals } from '../store/signals.ts';
import type { Transaction } from '../store/sql.ts';
import { findUserIfActive } from '../store/users.ts';
import { DAY_MS } from '../vocabulary.ts';
import type { Actor } from './actor.ts';
import { setLapse } from './disabling.ts';
import { boundKey, decrypt, encrypt } from './encryption.ts';
import type { Grant, Verification } from './identity-provider.ts';
import { admit } from './provided-users.ts';
import type { KeyedAccounts } from './second-factor.ts';

const UNVOUCHED_MS = 7 * DAY_MS;
/** A call waits this long for the provider's answer, and then goes on without. */
const PATIENCE_MS = 3000;
/** After this, the server that was asking is taken to have died. */
const ASKING_MS = 60_000;
const POLL_MS = 25;

export type Rechecker = KeyedAccounts & { log: Logger; signals: Signals };

/** The library's errors carry tokens and claims, so only their texts and OAuth codes are logged. */
export function reasonsOf(thrown: unknown): unknown[] {
  if (!(thrown instanceof Error)) return [];

  return [thrown.message, ...('error' in thrown ? [thrown.error] : []), ...reasonsOf(thrown.cause)];
}

function keyOf({ secret }: KeyedAccounts, { issuer, subject }: Identity): Buffer {
  return boundKey(secret, 'provider grant', issuer, subject);
}

/** Notes that the provider has just been asked, and what to ask it with next time. */
export function keepGrant(
  accounts: KeyedAccounts,
  transaction: Transaction,
  identity: Identity,
  grant: Grant | undefined,
): Promise<void> {
  return recordAsking(
    transaction,
    identity,
    grant ? encrypt(keyOf(accounts, identity), grant) : null,
    accounts.now(),
  );
}

async function verify(
  site: Rechecker,
  oidc: OidcSettings,
  binding: Binding,
): Promise<Verification | undefined> {
  const grant = binding.sealedGrant && decrypt<Grant>(keyOf(site, binding), binding.sealedGrant);
  // One that runs out on its way would be refused, and that would be taken for the provider's word on the person.
  if (!grant || (grant.expiresAt ?? Infinity) <= site.now() + ASKING_MS) return undefined;

  const { askAgain } = await import('./identity-provider.ts');

  return askAgain(oidc, binding.subject, grant, site.now());
}

async function ask(site: Rechecker, oidc: OidcSettings, binding: Binding): Promise<void> {
  const { userId } = binding;
  const answer = await verify(site, oidc, binding);
  if (answer?.kind === 'unanswered')
    site.log.warn(
      { userId, reasons: reasonsOf(answer.cause) },
      'The identity provider could not be asked about a user',
    );

  await site.store.transaction(async (transaction) => {
    await lock(transaction, 'users');
    // A sign-in or a recovery link has come between, and has the later word.
    if ((await findBinding(transaction, binding))?.askedAt !== binding.askedAt) return;

    await keepGrant(site, transaction, binding, answer?.kind === 'disowned' ? undefined : answer?.grant);
    const before = await findUserIfActive(transaction, userId, null);
    if (!before || !answer || answer.kind === 'unanswered') return;

    const { user, refusal } =
      answer.kind === 'disowned'
        ? { user: await setLapse(site, transaction, SYSTEM, before, 'disowned'), refusal: undefined }
        : await admit(site, transaction, oidc, answer.claims);
    if (refusal) site.log.warn({ userId, refusal }, 'The identity provider did not vouch for a user');
    if (!isDeepStrictEqual(user, before)) transaction.afterCommit(() => site.signals.refreshPages());
  });
}

/** One call asks, on whichever server, since a refresh token may work only once. The others wait with it. */
async function askOnce(site: Rechecker, oidc: OidcSettings, binding: Binding): Promise<Binding | undefined> {
  const isBeingAsked = binding.askingSince !== null && site.now() - binding.askingSince < ASKING_MS;
  if (
    !isBeingAsked &&
    (await site.store.transaction((each) => beginAskingIfUnchanged(each, binding, site.now())))
  ) {
    const asking = ask(site, oidc, binding).catch((err: unknown) =>
      site.log.error({ err, userId: binding.userId }, "The identity provider's answer could not be stored"),
    );
    await Promise.race([asking, delay(PATIENCE_MS, undefined, { ref: false })]);

    return findBinding(site.store, binding);
  }

  for (let waitedMs = 0; ; waitedMs += POLL_MS) {
    const latest = await findBinding(site.store, binding);
    if (!latest?.askingSince || Math.max(waitedMs, site.now() - latest.askingSince) >= PATIENCE_MS)
      return latest;

    await delay(POLL_MS);
  }
}

/** The caller as they stand once the provider has been asked, if that was due. Nobody, if it has let them go. */
export async function rechecked(site: Rechecker, actor: Actor): Promise<Actor | undefined> {
  const { oidc } = site.settings.signIn;
  const found = oidc && (await findBinding(site.store, { issuer: issuerOf(oidc), userId: actor.user.id }));
  if (!oidc || !found) return actor;

  const isDue = Math.abs(site.now() - found.askedAt) >= dueMs(oidc.recheck);
  const binding = isDue ? await askOnce(site, oidc, found) : found;
  // Read again even if nothing was due: another call may have finished asking since the caller was read.
  const user = await findUserIfActive(site.store, actor.user.id, actor.tokenId);
  if (!user) return undefined;

  if (binding && actor.credential !== 'session' && site.now() - binding.vouchedAt >= UNVOUCHED_MS) {
    throw new CountersignError(
      'unauthenticated',
      `This token is paused, because the identity provider has not vouched for ${user.email} in seven days. It works again once they have signed in to Countersign.`,
    );
  }

  return { ...actor, user };
}
