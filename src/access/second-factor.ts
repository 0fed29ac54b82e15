import { CountersignError, hasCode } from '../errors.ts';
import { lock } from '../store/migrate.ts';
import {
  deleteRecoveryCodeIfPresent,
  findSecondFactor,
  listRecoveryHashes,
  markRecoveredSession,
  replaceSecondFactor,
  usePeriodIfLater,
} from '../store/second-factors.ts';
import type { Sql, Transaction } from '../store/sql.ts';
import type { User } from '../store/users.ts';
import type { Accounts } from './accounts.ts';
import type { Actor } from './actor.ts';
import { attempts, countAttempt, giveAttemptBack } from './attempts.ts';
import { hashOfRecoveryCode, periodOfCode, recoveryCodesFrom } from './codes.ts';
import { boundKey, decrypt, encrypt } from './encryption.ts';
import { inBrowser, openSession, type Session } from './sessions.ts';
import { hashOfSecret } from './tokens.ts';

/** For so long, setting the same authenticator up again shows its recovery codes again. */
const REPEAT_MS = 3_600_000;

export interface KeyedAccounts extends Accounts {
  secret: Buffer;
}

/** One that is being set up, with a code that it shows. */
export interface Authenticator {
  secret: string;
  code: string;
}

export interface Proof {
  /** From the user's authenticator, or one of their recovery codes. */
  code?: string;
  authenticator?: Authenticator;
}

/** How somebody got past the second factor. */
interface Passage {
  usedCode?: 'app' | 'recovery';
  /** If an authenticator was set up on the way. */
  recoveryCodes?: string[];
}

function keyOf({ secret }: KeyedAccounts, userId: number): Buffer {
  return boundKey(secret, 'second factor', userId);
}

/** A transaction in which a code is used. The attempt is counted outside it, where a refusal cannot undo that. */
export async function throttlingCode<Result>(
  accounts: Accounts,
  { userId, code }: { userId?: number; code?: string },
  work: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  if (userId === undefined || code === undefined) return accounts.store.transaction(work);

  const rates = [attempts('code', `user ${userId}`, 5)];
  await countAttempt(accounts, rates);

  try {
    return await accounts.store.transaction(async (transaction) => {
      await giveAttemptBack(transaction, rates);

      return work(transaction);
    });
  } catch (error) {
    if (hasCode(error, 'wrong_code')) {
      await accounts.activity.note(inBrowser(userId), {
        action: 'useCode',
        label: 'gave a wrong one-time code',
      });
      accounts.activity.recorded.add(error);
    }
    throw error;
  }
}

/** Throws unless the code is right and unused. Returns nothing for a user who has no second factor and gave no code. */
export async function useCode(
  accounts: KeyedAccounts,
  transaction: Transaction,
  userId: number,
  code: string | undefined,
): Promise<Passage['usedCode']> {
  await lock(transaction, `second factor ${userId}`);
  const sealed = (await findSecondFactor(transaction, userId))?.sealed;
  if (code === undefined) {
    if (sealed) throw new CountersignError('code_required', 'Give the code from your authenticator app.');

    return undefined;
  }

  const secret = sealed && decrypt<string>(keyOf(accounts, userId), sealed);
  const period = secret ? periodOfCode(secret, code, accounts.now()) : undefined;
  if (period !== undefined && (await usePeriodIfLater(transaction, userId, period))) return 'app';

  if (!(await deleteRecoveryCodeIfPresent(transaction, userId, hashOfRecoveryCode(userId, code))))
    throw new CountersignError('wrong_code', 'The code is wrong or has been used. Try the next one.');
  await accounts.activity.write(transaction, inBrowser(userId), {
    action: 'useCode',
    label: 'used a recovery code',
  });

  return 'recovery';
}

/** Returns the new recovery codes, which are stored only as hashes. */
export async function addAuthenticator(
  accounts: KeyedAccounts,
  transaction: Transaction,
  userId: number,
  { secret, code }: Authenticator,
): Promise<string[]> {
  const lastPeriod = periodOfCode(secret, code, accounts.now());
  if (lastPeriod === undefined)
    throw new CountersignError(
      'invalid_input',
      "That is not the new key's code. Check the key, and the device's clock.",
    );

  const setAt = accounts.now();
  const recoveryCodes = recoveryCodesFrom(boundKey(keyOf(accounts, userId), secret, setAt));
  await replaceSecondFactor(transaction, userId, {
    sealed: encrypt(keyOf(accounts, userId), secret),
    lastPeriod,
    setAt,
    recoveryHashes: recoveryCodes.map((each) => hashOfRecoveryCode(userId, each)),
  });

  return recoveryCodes;
}

/** After a double press or a lost reply: the unused recovery codes of an authenticator that has just been set up. */
export async function codesIfRepeated(
  accounts: KeyedAccounts,
  transaction: Transaction,
  userId: number,
  { secret }: Authenticator,
): Promise<string[] | undefined> {
  await lock(transaction, `second factor ${userId}`);
  const factor = await findSecondFactor(transaction, userId);
  if (!factor || accounts.now() - factor.setAt > REPEAT_MS) return undefined;

  const key = keyOf(accounts, userId);
  if (hashOfSecret(decrypt<string>(key, factor.sealed) ?? '') !== hashOfSecret(secret)) return undefined;

  const unused = await listRecoveryHashes(transaction, userId);

  return recoveryCodesFrom(boundKey(key, secret, factor.setAt)).filter((code) =>
    unused.includes(hashOfRecoveryCode(userId, code)),
  );
}

/** Stands between a password or a link and its session. */
export async function passSecondFactor(
  accounts: KeyedAccounts,
  transaction: Transaction,
  userId: number,
  { code, authenticator }: Proof,
): Promise<Passage> {
  const shownBefore = authenticator && (await codesIfRepeated(accounts, transaction, userId, authenticator));
  if (shownBefore) return { recoveryCodes: shownBefore };

  const usedCode = await useCode(accounts, transaction, userId, code);
  if (!authenticator) {
    if (usedCode || accounts.settings.signIn.secondFactor === 'optional') return { usedCode };

    throw new CountersignError('authenticator_required', 'Set up an authenticator app to sign in.');
  }

  const recoveryCodes = await addAuthenticator(accounts, transaction, userId, authenticator);
  await accounts.activity.write(transaction, inBrowser(userId), {
    action: 'setSecondFactor',
    label: 'set up a second factor',
  });

  return { usedCode, recoveryCodes };
}

/** A session that a recovery code opened may replace the phone with no further code: that may have been the last. */
export async function openSessionAfter(
  accounts: Accounts,
  transaction: Transaction,
  user: User,
  label: string,
  { usedCode, recoveryCodes }: Passage,
): Promise<Session> {
  const session = await openSession(accounts, transaction, user, label);
  if (usedCode === 'recovery' && !recoveryCodes) await markRecoveredSession(transaction, user.id, session.id);

  return { ...session, recoveryCodes };
}

export async function cameByRecoveryCode(sql: Sql, { user, tokenId }: Actor): Promise<boolean> {
  return tokenId !== null && (await findSecondFactor(sql, user.id))?.recoveredSessionId === tokenId;
}
