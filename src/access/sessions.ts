import type { Author } from '../audit/log.ts';
import { CountersignError } from '../errors.ts';
import { deleteLinksOf } from '../store/links.ts';
import { countHit, type Rate } from '../store/rate-windows.ts';
import { expireSessions, findPasswordHash, uncountHit, updatePasswordHash } from '../store/sign-in.ts';
import type { Transaction } from '../store/sql.ts';
import { findUserByEmail, type User } from '../store/users.ts';
import { type Accounts, normalEmail } from './accounts.ts';
import type { Actor } from './actor.ts';
import { hashPassword, passwordMatches } from './passwords.ts';
import { hashOfSecret, issueToken } from './tokens.ts';

export const SESSION_SECONDS = 14 * 86_400;

const ATTEMPT_WINDOW_MS = 15 * 60_000;

export interface Session {
  user: User;
  secret: string;
}

export function inBrowser(userId: number): Author {
  return { channel: 'web', userId, client: null };
}

export async function openSession(
  accounts: Accounts,
  transaction: Transaction,
  user: User,
  label: string,
): Promise<Session> {
  if (user.isService) throw new CountersignError('forbidden', 'A service user cannot sign in.');

  const now = accounts.now();
  const request = { userId: user.id, kind: 'session', expiresAt: now + SESSION_SECONDS * 1000 } as const;
  const { secret } = await issueToken(transaction, request, now);
  await accounts.activity.write(transaction, inBrowser(user.id), { action: 'signIn', label });

  return { user, secret };
}

function attempts(subject: string, limit: number): Rate {
  return {
    name: `password:${hashOfSecret(subject)}`,
    limit,
    windowMs: ATTEMPT_WINDOW_MS,
    what: 'wrong passwords',
  };
}

/** Counted before the password is checked, so that parallel guesses count too. A right one is given back. */
function countAttempt({ store, now }: Accounts, rates: Rate[]): Promise<void> {
  return store.transaction(async (transaction) => {
    for (const rate of rates) {
      // Throwing rolls the counts back, so that a throttled caller cannot fill the store with new names.
      const refusal = await countHit(transaction, rate, now());
      if (refusal) throw refusal;
    }
  });
}

export async function signIn(
  accounts: Accounts,
  { email, password, address }: { email: string; password: string; address: string },
): Promise<Session> {
  const { store, activity } = accounts;
  const account = normalEmail(email);
  // The narrowest comes first, so one address alone cannot lock an account for everybody.
  const rates = [
    attempts(`pair ${address} ${account}`, 10),
    attempts(`address ${address}`, 100),
    attempts(`account ${account}`, 50),
  ];
  await countAttempt(accounts, rates);

  const user = await findUserByEmail(store, account);
  const stored = user && (await findPasswordHash(store, user.id));
  const refusal = new CountersignError('unauthenticated', 'The email address or the password is wrong.');

  if (!(await passwordMatches(password, stored)) || !user || user.disabledAt !== null) {
    if (user) await activity.note(inBrowser(user.id), { action: 'signIn', label: 'tried to sign in' });
    throw refusal;
  }

  return store.transaction(async (transaction) => {
    // The password may have been replaced while it was being checked.
    if ((await findPasswordHash(transaction, user.id)) !== stored) throw refusal;
    for (const { name } of rates) await uncountHit(transaction, name);

    return openSession(accounts, transaction, user, 'signed in');
  });
}

export function signOut(accounts: Accounts, author: Author, { user, tokenId }: Actor): Promise<void> {
  return accounts.store.transaction(async (transaction) => {
    await expireSessions(transaction, { userId: user.id, id: tokenId ?? undefined });
    await accounts.activity.write(transaction, author, { action: 'signOut', label: 'signed out' });
  });
}

/** Whoever knew the old password, or holds a link that would replace it, is shut out. */
export async function replacePassword(
  transaction: Transaction,
  userId: number,
  hash: string,
  keptSessionId?: number,
): Promise<void> {
  await updatePasswordHash(transaction, userId, hash);
  await expireSessions(transaction, { userId, exceptId: keptSessionId });
  await deleteLinksOf(transaction, userId);
}

/** Someone who came in by a sign-in link has no password yet, and so none to give. */
export async function changePassword(
  accounts: Accounts,
  author: Author,
  { user, tokenId, credential }: Actor,
  { currentPassword = '', newPassword }: { currentPassword?: string; newPassword: string },
): Promise<void> {
  const rate = attempts(`user ${user.id}`, 10);
  await countAttempt(accounts, [rate]);

  const stored = await findPasswordHash(accounts.store, user.id);
  const isProven = stored ? await passwordMatches(currentPassword, stored) : credential === 'session';
  if (!isProven) throw new CountersignError('forbidden', 'The current password is wrong.');

  const hash = await hashPassword(newPassword);

  await accounts.store.transaction(async (transaction) => {
    await uncountHit(transaction, rate.name);
    await replacePassword(transaction, user.id, hash, tokenId ?? undefined);
    await accounts.activity.write(transaction, author, {
      action: 'changePassword',
      label: 'changed their password',
    });
  });
}
