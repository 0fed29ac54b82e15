import { randomBytes } from 'node:crypto';
import { type Author, SYSTEM } from '../audit/log.ts';
import { CountersignError } from '../errors.ts';
import { findLinkIfValid, insertLink, type LinkPurpose } from '../store/links.ts';
import { hasAnyUser } from '../store/sign-in.ts';
import type { Transaction } from '../store/sql.ts';
import { findUserIfActive, type User } from '../store/users.ts';
import { HOUR_MS } from '../vocabulary.ts';
import type { Accounts } from './accounts.ts';
import { assertPasswordsOn } from './password-rules.ts';
import { hashOfSecret } from './tokens.ts';

export interface Site extends Accounts {
  /** The public address, with no trailing slash. */
  url(): string;
}

export interface IssuedLink {
  purpose: LinkPurpose;
  url: string;
  /** What the store knows it by. */
  hash: string;
  expiresAt: number;
}

const LIFETIME_HOURS: Record<LinkPurpose, number> = {
  'first-admin': 1,
  invitation: 7 * 24,
  reset: 24,
  recovery: 1,
  'sign-in': 1,
};

export function deadLink(): CountersignError {
  return new CountersignError('not_found', 'This link has expired or has been used. Ask for a new one.');
}

/** The secret is in the fragment, which browsers send to no server, proxy or link scanner. */
export async function issueLink(
  site: Site,
  transaction: Transaction,
  author: Author,
  { purpose, userId }: { purpose: LinkPurpose; userId: number | null },
): Promise<IssuedLink> {
  const secret = randomBytes(32).toString('base64url');
  const expiresAt = site.now() + LIFETIME_HOURS[purpose] * HOUR_MS;
  const hash = hashOfSecret(secret);

  await insertLink(transaction, hash, { purpose, userId, expiresAt }, site.now());
  await site.activity.write(transaction, author, {
    action: 'createLink',
    label: `created the ${purpose} link${userId === null ? '' : ` of user ${userId}`}`,
  });

  return { purpose, url: `${site.url()}/link#${secret}`, hash, expiresAt };
}

/** Signs the user in once, with no password. */
export function createSignInLink(site: Site, userId: number): Promise<string> {
  return site.store.transaction(
    async (transaction) => (await issueLink(site, transaction, SYSTEM, { purpose: 'sign-in', userId })).url,
  );
}

export async function createFirstAdminLinkIfNoUser(site: Site): Promise<string | undefined> {
  if (!site.settings.signIn.passwords || (await hasAnyUser(site.store))) return undefined;

  const link = await site.store.transaction((transaction) =>
    issueLink(site, transaction, SYSTEM, { purpose: 'first-admin', userId: null }),
  );

  return link.url;
}

/** Says what a link is for, and leaves it usable. */
export async function readLink(
  { settings, store, now }: Accounts,
  secret: string,
): Promise<{ purpose: LinkPurpose; user?: User; shownTo: number | null }> {
  const link = await findLinkIfValid(store, hashOfSecret(secret), now());
  if (!link) throw deadLink();
  if (link.purpose !== 'sign-in') assertPasswordsOn(settings);

  const user = link.userId === null ? undefined : await findUserIfActive(store, link.userId, null);
  if (link.userId === null ? await hasAnyUser(store) : !user) throw deadLink();

  return { purpose: link.purpose, user, shownTo: link.shownTo ?? null };
}
