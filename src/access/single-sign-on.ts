import type { Logger } from 'pino';
import type { OidcSettings } from '../config/sign-in-settings.ts';
import { CountersignError } from '../errors.ts';
import { attempts, countAttempt, giveAttemptBack } from './attempts.ts';
import type { Claims } from './claims.ts';
import { boundKey, decrypt, encrypt } from './encryption.ts';
import type { Attempt, Grant } from './identity-provider.ts';
import { admit } from './provided-users.ts';
import { keepGrant, reasonsOf } from './recheck.ts';
import type { KeyedAccounts } from './second-factor.ts';
import { openSession, type Session } from './sessions.ts';

export const ATTEMPT_SECONDS = 15 * 60;

/** Where the provider cannot be asked again, this is how long a session can outlast its word. */
const SESSION_SECONDS = 12 * 3600;

/** The browser holds each attempt, so that only the browser that began one can finish it, at any replica. */
export interface Visitor {
  address: string;
  /** The public address, under the name by which this browser knows the server. */
  siteUrl(): string;
  keepAttempt(state: string, sealed: string): void;
  takeAttempt(state: string): string | undefined;
}

type Site = KeyedAccounts & { log: Logger };

export function requireOidc({ settings }: Pick<Site, 'settings'>): OidcSettings {
  if (settings.signIn.oidc) return settings.signIn.oidc;

  throw new CountersignError('not_found', 'This server has no single sign-on.');
}

function keyOf({ secret }: Site, state: string): Buffer {
  return boundKey(secret, 'single sign-on', state);
}

/** Returns the provider's page that the browser must visit. */
export async function beginSingleSignOn(
  site: Site,
  visitor: Visitor,
  anotherAccount?: boolean,
): Promise<string> {
  const { beginAttempt } = await import('./identity-provider.ts');
  const redirectUri = `${visitor.siteUrl()}/sign-in/callback`;
  const { url, attempt } = await beginAttempt(requireOidc(site), { redirectUri, anotherAccount });

  const sealed = encrypt(keyOf(site, attempt.state), {
    ...attempt,
    expiresAt: site.now() + ATTEMPT_SECONDS * 1000,
  });
  visitor.keepAttempt(attempt.state, sealed.toString('base64url'));

  return url;
}

async function refuse(site: Site, message: string, userId: number | null = null): Promise<never> {
  await site.activity.note(
    { channel: 'web', userId, client: null },
    { action: 'signIn', label: 'tried to sign in through the identity provider', detail: message },
  );

  throw new CountersignError('forbidden', message);
}

async function claimsIn(
  site: Site,
  oidc: OidcSettings,
  visitor: Visitor,
  answer: URLSearchParams,
): Promise<{ claims: Claims; grant: Grant | undefined }> {
  const state = answer.get('state') ?? '';
  const sealed = Buffer.from(visitor.takeAttempt(state) ?? '', 'base64url');
  const attempt = decrypt<Attempt & { expiresAt: number }>(keyOf(site, state), sealed);
  if (!attempt || attempt.expiresAt <= site.now())
    return refuse(site, 'This sign-in has expired, or was begun in another browser. Try again.');

  const { finishAttempt } = await import('./identity-provider.ts');

  return finishAttempt(oidc, attempt, answer, site.now()).catch((thrown: unknown) => {
    site.log.warn({ reasons: reasonsOf(thrown) }, 'A sign-in through the identity provider failed');

    return refuse(site, "The identity provider did not confirm who you are. The server's log says why.");
  });
}

/** `query` is that of the address to which the provider sent the browser back. */
export async function finishSingleSignOn(site: Site, visitor: Visitor, query: string): Promise<Session> {
  const oidc = requireOidc(site);
  const rates = [attempts('provider', visitor.address, 100)];
  await countAttempt(site, rates);

  const { claims, grant } = await claimsIn(site, oidc, visitor, new URLSearchParams(query));
  const outcome = await site.store.transaction(async (transaction) => {
    const admission = await admit(site, transaction, oidc, claims);
    if (admission.refusal !== undefined) return admission;

    await keepGrant(site, transaction, claims, grant);
    await giveAttemptBack(transaction, rates);

    return openSession(
      site,
      transaction,
      admission.user,
      'signed in through the identity provider',
      SESSION_SECONDS,
    );
  });

  if ('refusal' in outcome) {
    const { refusal, user } = outcome;
    site.log.warn({ userId: user?.id, refusal }, 'A sign-in through the identity provider was refused');

    return refuse(site, refusal, user?.id);
  }
  if (grant?.type !== 'refresh') {
    site.log.warn(
      { userId: outcome.user.id },
      'The identity provider gave no refresh token, so it cannot be asked about this user for long. Allow the client refresh tokens there',
    );
  }

  return outcome;
}
