import { CountersignError } from '../errors.ts';
import { findPasswordHash } from '../store/sign-in.ts';
import { findUserByEmail } from '../store/users.ts';
import { normalEmail } from './accounts.ts';
import { attempts, countAttempt, fromAddress, giveAttemptBack } from './attempts.ts';
import { assertPasswordsOn } from './password-rules.ts';
import { passwordMatches } from './passwords.ts';
import {
  type KeyedAccounts,
  openSessionAfter,
  type Proof,
  passSecondFactor,
  throttlingCode,
} from './second-factor.ts';
import { inBrowser, type Session } from './sessions.ts';

export async function signIn(
  accounts: KeyedAccounts,
  { email, password, address, ...proof }: { email: string; password: string; address: string } & Proof,
): Promise<Session> {
  const { settings, store, activity } = accounts;
  assertPasswordsOn(settings);

  const account = normalEmail(email);
  const ofAccount = attempts('password', `account ${account}`, 50);
  // The narrowest comes first, so one address alone cannot lock an account for everybody.
  const rates = [
    fromAddress(ofAccount, address, 10),
    attempts('password', `address ${address}`, 100),
    ofAccount,
  ];
  await countAttempt(accounts, rates);

  const user = await findUserByEmail(store, account);
  const stored = user && (await findPasswordHash(store, user.id));
  const refusal = new CountersignError('unauthenticated', 'The email address or the password is wrong.');

  if (!(await passwordMatches(password, stored)) || !user || user.disabledAt !== null) {
    if (user) await activity.note(inBrowser(user.id), { action: 'signIn', label: 'tried to sign in' });
    throw refusal;
  }
  await store.transaction((transaction) => giveAttemptBack(transaction, rates));

  return throttlingCode(accounts, { userId: user.id, code: proof.code }, async (transaction) => {
    // The password may have been replaced while it was being checked.
    if ((await findPasswordHash(transaction, user.id)) !== stored) throw refusal;

    const passage = await passSecondFactor(accounts, transaction, user.id, proof);
    const label = proof.code === undefined ? 'signed in' : 'signed in with a one-time code';

    return openSessionAfter(accounts, transaction, user, label, passage);
  });
}
