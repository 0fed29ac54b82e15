import { CountersignError, hasCode } from '../errors.ts';
import { lock } from '../store/migrate.ts';
import {
  deleteRecoveryCodeIfPresent,
  findSealedAuthenticator,
  replaceSecondFactor,
  usePeriodIfLater,
} from '../store/second-factors.ts';
import type { Transaction } from '../store/sql.ts';
import type { Accounts } from './accounts.ts';
import { attempts, countAttempt, giveAttemptBack } from './attempts.ts';
import { hashOfRecoveryCode, newRecoveryCodes, periodOfCode } from './codes.ts';
import { boundKey, decrypt, encrypt } from './encryption.ts';
import { inBrowser } from './sessions.ts';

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

/** Throws unless the code is right and unused. Returns false for a user who has no second factor and gave no code. */
export async function useCode(
  accounts: KeyedAccounts,
  transaction: Transaction,
  userId: number,
  code: string | undefined,
): Promise<boolean> {
  await lock(transaction, `second factor ${userId}`);
  const sealed = await findSealedAuthenticator(transaction, userId);
  if (code === undefined) {
    if (sealed) throw new CountersignError('code_required', 'Give the code from your authenticator app.');

    return false;
  }

  const secret = sealed && decrypt<string>(keyOf(accounts, userId), sealed);
  const period = secret ? periodOfCode(secret, code, accounts.now()) : undefined;
  if (period !== undefined && (await usePeriodIfLater(transaction, userId, period))) return true;

  if (!(await deleteRecoveryCodeIfPresent(transaction, userId, hashOfRecoveryCode(userId, code))))
    throw new CountersignError('wrong_code', 'The code is wrong or has been used. Try the next one.');
  await accounts.activity.write(transaction, inBrowser(userId), {
    action: 'useCode',
    label: 'used a recovery code',
  });

  return true;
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

  const recoveryCodes = newRecoveryCodes();
  await replaceSecondFactor(transaction, userId, {
    sealed: encrypt(keyOf(accounts, userId), secret),
    lastPeriod,
    recoveryHashes: recoveryCodes.map((each) => hashOfRecoveryCode(userId, each)),
  });

  return recoveryCodes;
}

/** Stands between a password or a link and its session. Returns recovery codes if an authenticator was set up. */
export async function passSecondFactor(
  accounts: KeyedAccounts,
  transaction: Transaction,
  userId: number,
  { code, authenticator }: Proof,
): Promise<string[] | undefined> {
  const hasPassed = await useCode(accounts, transaction, userId, code);
  if (!authenticator) {
    if (hasPassed || accounts.settings.signIn.secondFactor === 'optional') return undefined;

    throw new CountersignError('authenticator_required', 'Set up an authenticator app to sign in.');
  }

  const recoveryCodes = await addAuthenticator(accounts, transaction, userId, authenticator);
  await accounts.activity.write(transaction, inBrowser(userId), {
    action: 'setSecondFactor',
    label: 'set up a second factor',
  });

  return recoveryCodes;
}
