import { authorOf } from '../audit/log.ts';
import { CountersignError } from '../errors.ts';
import { deleteSecondFactor } from '../store/second-factors.ts';
import { expireSessions, findPasswordHash } from '../store/sign-in.ts';
import type { Accounts } from './accounts.ts';
import type { Actor } from './actor.ts';
import { attempts, countAttempt, giveAttemptBack } from './attempts.ts';
import { assertMayHavePassword } from './password-rules.ts';
import { hashPassword, passwordMatches } from './passwords.ts';
import {
  type Authenticator,
  addAuthenticator,
  cameByRecoveryCode,
  codesIfRepeated,
  type KeyedAccounts,
  throttlingCode,
  useCode,
} from './second-factor.ts';
import { replacePassword } from './sessions.ts';

/** Someone who came in by a sign-in link has no password yet, and so none to give. */
async function provePassword(accounts: Accounts, { user, credential }: Actor, password = ''): Promise<void> {
  const { settings, store } = accounts;
  await assertMayHavePassword(settings, store, user);

  const rates = [attempts('password', `user ${user.id}`, 10)];
  await countAttempt(accounts, rates);

  const stored = await findPasswordHash(store, user.id);
  const isProven = stored ? await passwordMatches(password, stored) : credential === 'session';
  if (!isProven) throw new CountersignError('forbidden', 'The current password is wrong.');

  await store.transaction((transaction) => giveAttemptBack(transaction, rates));
}

export async function changePassword(
  accounts: Accounts,
  actor: Actor,
  { currentPassword, newPassword }: { currentPassword?: string; newPassword: string },
): Promise<void> {
  await provePassword(accounts, actor, currentPassword);
  const hash = await hashPassword(newPassword);

  await accounts.store.transaction(async (transaction) => {
    await assertMayHavePassword(accounts.settings, transaction, actor.user);
    await replacePassword(transaction, actor.user.id, hash, actor.tokenId ?? undefined);
    await accounts.activity.write(transaction, authorOf(actor), {
      action: 'changePassword',
      label: 'changed their password',
    });
  });
}

/** Returns the recovery codes. Replacing a second factor takes a code of the old one, now or at this sign-in. */
export async function setSecondFactor(
  accounts: KeyedAccounts,
  actor: Actor,
  { password, code, authenticator }: { password: string; code?: string; authenticator: Authenticator },
): Promise<string[]> {
  const userId = actor.user.id;
  await provePassword(accounts, actor, password);

  return throttlingCode(accounts, { userId, code }, async (transaction) => {
    const shownBefore = await codesIfRepeated(accounts, transaction, userId, authenticator);
    if (shownBefore) return shownBefore;

    const isRecovering = code === undefined && (await cameByRecoveryCode(transaction, actor));
    const hadOne = isRecovering || (await useCode(accounts, transaction, userId, code));
    const recoveryCodes = await addAuthenticator(accounts, transaction, userId, authenticator);
    await expireSessions(transaction, { userId, exceptId: actor.tokenId ?? undefined });
    await accounts.activity.write(transaction, authorOf(actor), {
      action: 'setSecondFactor',
      label: hadOne ? 'replaced their second factor' : 'set up a second factor',
    });

    return recoveryCodes;
  });
}

export async function removeSecondFactor(
  accounts: KeyedAccounts,
  actor: Actor,
  { password, code }: { password: string; code: string },
): Promise<void> {
  const userId = actor.user.id;
  if (accounts.settings.signIn.secondFactor === 'required')
    throw new CountersignError('conflict', 'This server requires a second factor. You can replace yours.');
  await provePassword(accounts, actor, password);

  await throttlingCode(accounts, { userId, code }, async (transaction) => {
    await useCode(accounts, transaction, userId, code);
    await deleteSecondFactor(transaction, userId);
    await accounts.activity.write(transaction, authorOf(actor), {
      action: 'removeSecondFactor',
      label: 'removed their second factor',
    });
  });
}
