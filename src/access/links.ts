import { randomBytes } from 'node:crypto';
import { type Author, SYSTEM } from '../audit/log.ts';
import { CountersignError } from '../errors.ts';
import {
  deleteLinkIfPresent,
  deleteLinksOf,
  findLinkIfValid,
  insertLink,
  type LinkPurpose,
} from '../store/links.ts';
import { lock } from '../store/migrate.ts';
import { hasAnyUser } from '../store/sign-in.ts';
import type { Transaction } from '../store/sql.ts';
import { findUserIfActive, type User } from '../store/users.ts';
import { type Accounts, addUserWithin } from './accounts.ts';
import { hashPassword } from './passwords.ts';
import { inBrowser, openSession, replacePassword, type Session } from './sessions.ts';
import { hashOfSecret } from './tokens.ts';

export interface Site extends Accounts {
  /** The public address, with no trailing slash. */
  url(): string;
}

export interface IssuedLink {
  url: string;
  expiresAt: number;
}

export interface Redemption {
  secret: string;
  password?: string;
  /** For the first admin. */
  profile?: Pick<User, 'email' | 'role' | 'team'>;
}

const HOUR_MS = 3_600_000;
const LIFETIME_HOURS: Record<LinkPurpose, number> = {
  'first-admin': 1,
  invitation: 7 * 24,
  reset: 24,
  'sign-in': 1,
};

function deadLink(): CountersignError {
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

  if (userId !== null && purpose !== 'sign-in') await deleteLinksOf(transaction, userId);
  await insertLink(transaction, hashOfSecret(secret), { purpose, userId, expiresAt }, site.now());
  await site.activity.write(transaction, author, {
    action: 'createLink',
    label: `created the ${purpose} link${userId === null ? '' : ` of user ${userId}`}`,
  });

  return { url: `${site.url()}/link#${secret}`, expiresAt };
}

/** Signs the user in once, with no password. */
export function createSignInLink(site: Site, userId: number): Promise<string> {
  return site.store.transaction(
    async (transaction) => (await issueLink(site, transaction, SYSTEM, { purpose: 'sign-in', userId })).url,
  );
}

export async function createFirstAdminLinkIfNoUser(site: Site): Promise<string | undefined> {
  if (await hasAnyUser(site.store)) return undefined;

  const link = await site.store.transaction((transaction) =>
    issueLink(site, transaction, SYSTEM, { purpose: 'first-admin', userId: null }),
  );

  return link.url;
}

/** Says what a link is for, and leaves it usable. */
export async function readLink(
  { store, now }: Accounts,
  secret: string,
): Promise<{ purpose: LinkPurpose; user?: User }> {
  const link = await findLinkIfValid(store, hashOfSecret(secret), now());
  if (!link) throw deadLink();

  const user = link.userId === null ? undefined : await findUserIfActive(store, link.userId, null);
  if (link.userId === null ? await hasAnyUser(store) : !user) throw deadLink();

  return { purpose: link.purpose, user };
}

async function addFirstAdmin(
  accounts: Accounts,
  transaction: Transaction,
  profile: Redemption['profile'],
): Promise<User> {
  if (!profile) throw new CountersignError('invalid_input', 'Give an email address, a role and a team.');

  await lock(transaction, 'users');
  if (await hasAnyUser(transaction)) throw deadLink();

  return addUserWithin(accounts, transaction, SYSTEM, { ...profile, level: 'admin', tags: {} });
}

/** A refusal, such as a password that is too short, leaves the link usable. */
export async function redeemLink(accounts: Accounts, redemption: Redemption): Promise<Session> {
  const { secret, password = '', profile } = redemption;
  const link = await readLink(accounts, secret);
  const passwordHash = link.purpose === 'sign-in' ? undefined : await hashPassword(password);

  return accounts.store.transaction(async (transaction) => {
    if (!(await deleteLinkIfPresent(transaction, hashOfSecret(secret)))) throw deadLink();

    const user = link.user ?? (await addFirstAdmin(accounts, transaction, profile));
    if (passwordHash) {
      await replacePassword(transaction, user.id, passwordHash);
      await accounts.activity.write(transaction, inBrowser(user.id), {
        action: 'changePassword',
        label: 'chose a password',
      });
    }

    return openSession(accounts, transaction, user, `signed in with their ${link.purpose} link`);
  });
}
