import { SYSTEM } from '../audit/log.ts';
import { CountersignError } from '../errors.ts';
import { deleteIdentitiesOf } from '../store/identities.ts';
import { deleteLinkIfPresent } from '../store/links.ts';
import { lock } from '../store/migrate.ts';
import { addPasswordHolder, deletePasswordHolders } from '../store/password-holders.ts';
import { deleteSecondFactor } from '../store/second-factors.ts';
import { hasAnyUser } from '../store/sign-in.ts';
import { deleteSlackLink } from '../store/slack-links.ts';
import type { Transaction } from '../store/sql.ts';
import { revokeTokensOf } from '../store/tokens.ts';
import type { User } from '../store/users.ts';
import { type Accounts, addUserWithin } from './accounts.ts';
import { liftLockOut } from './attempts.ts';
import { deadLink, readLink } from './links.ts';
import { assertMayHavePassword } from './password-rules.ts';
import { hashPassword } from './passwords.ts';
import {
  type KeyedAccounts,
  openSessionAfter,
  type Proof,
  passSecondFactor,
  throttlingCode,
} from './second-factor.ts';
import { inBrowser, replacePassword, type Session } from './sessions.ts';
import { hashOfSecret } from './tokens.ts';

export interface Redemption extends Proof {
  secret: string;
  password?: string;
  /** For the first admin. */
  profile?: Pick<User, 'email' | 'role' | 'team'>;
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

async function clearOtherProofs(
  { activity }: Accounts,
  transaction: Transaction,
  userId: number,
): Promise<void> {
  const log = activity.write.bind(activity, transaction, inBrowser(userId));

  if (await deleteSecondFactor(transaction, userId))
    await log({ action: 'removeSecondFactor', label: 'cleared their second factor with a recovery link' });
  if (await deleteIdentitiesOf(transaction, userId))
    await log({ action: 'unbindUser', label: 'left the identity provider with a recovery link' });
}

/** Whoever had the old password may have made one, connected an assistant or linked Slack. */
async function revokeTokens(
  { activity, now }: Accounts,
  transaction: Transaction,
  userId: number,
): Promise<void> {
  if (await deleteSlackLink(transaction, userId)) {
    const label = 'had their Slack account unlinked by a password reset';
    await activity.write(transaction, inBrowser(userId), { action: 'unlinkSlack', label });
  }

  const count = await revokeTokensOf(transaction, userId, now());
  if (count === 0) return;

  await activity.write(transaction, inBrowser(userId), {
    action: 'revokeToken',
    label: `had their tokens and assistants revoked by a password reset, ${count} in all`,
  });
}

/** A refusal, such as a password that is too short or a missing code, leaves the link usable. */
export async function redeemLink(accounts: KeyedAccounts, redemption: Redemption): Promise<Session> {
  const { secret, password = '', profile, ...proof } = redemption;
  const link = await readLink(accounts, secret);
  const passwordHash = link.purpose === 'sign-in' ? undefined : await hashPassword(password);

  return throttlingCode(accounts, { userId: link.user?.id, code: proof.code }, async (transaction) => {
    if (!(await deleteLinkIfPresent(transaction, hashOfSecret(secret)))) throw deadLink();

    const user = link.user ?? (await addFirstAdmin(accounts, transaction, profile));
    if (link.purpose === 'recovery') await clearOtherProofs(accounts, transaction, user.id);
    const passage = await passSecondFactor(accounts, transaction, user.id, proof);

    if (passwordHash) {
      if (link.purpose !== 'recovery') await assertMayHavePassword(accounts.settings, transaction, user);
      await replacePassword(transaction, user.id, passwordHash);
      await liftLockOut(transaction, user);
      await accounts.activity.write(transaction, inBrowser(user.id), {
        action: 'changePassword',
        label: 'chose a password',
        detail: link.shownTo === null ? undefined : `User ${link.shownTo} was shown the link.`,
      });
      if (link.shownTo === null) await deletePasswordHolders(transaction, user.id);
      // A code shows that it is whoever had the account before.
      else if (!passage.usedCode) await addPasswordHolder(transaction, user.id, link.shownTo);
      if (link.purpose === 'reset' || link.purpose === 'recovery')
        await revokeTokens(accounts, transaction, user.id);
    }

    return openSessionAfter(
      accounts,
      transaction,
      user,
      `signed in with their ${link.purpose} link`,
      passage,
    );
  });
}
