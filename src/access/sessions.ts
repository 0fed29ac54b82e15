import type { Author } from '../audit/log.ts';
import { CountersignError } from '../errors.ts';
import { deleteLinksOf } from '../store/links.ts';
import { expireSessions, updatePasswordHash } from '../store/sign-in.ts';
import type { Transaction } from '../store/sql.ts';
import type { User } from '../store/users.ts';
import type { Accounts } from './accounts.ts';
import type { Actor } from './actor.ts';
import { issueToken } from './tokens.ts';

export const SESSION_SECONDS = 14 * 86_400;

export interface Session {
  id: number;
  user: User;
  secret: string;
  /** If a second factor was set up on the way in. */
  recoveryCodes?: string[];
}

export function inBrowser(userId: number): Author {
  return { channel: 'web', userId, client: null };
}

export async function openSession(
  accounts: Accounts,
  transaction: Transaction,
  user: User,
  label: string,
  seconds = SESSION_SECONDS,
): Promise<Session> {
  if (user.isService) throw new CountersignError('forbidden', 'A service user cannot sign in.');

  const now = accounts.now();
  const request = { userId: user.id, kind: 'session', expiresAt: now + seconds * 1000 } as const;
  const { token, secret } = await issueToken(transaction, request, now);
  await accounts.activity.write(transaction, inBrowser(user.id), { action: 'signIn', label });

  return { id: token.id, user, secret };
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
