import type { ActivityLog, Author } from '../audit/log.ts';
import type { Settings } from '../config/settings.ts';
import { CountersignError } from '../errors.ts';
import { findDisabling, updateDisabling } from '../store/disabling.ts';
import { deleteLinksOf } from '../store/links.ts';
import { expireSessions } from '../store/sign-in.ts';
import type { Transaction } from '../store/sql.ts';
import { revokeTokensOf } from '../store/tokens.ts';
import type { User } from '../store/users.ts';
import type { Lapse } from '../vocabulary.ts';

interface Keeper {
  settings: Settings;
  activity: ActivityLog;
  now(): number;
}

/** Each completes "The user …". */
const CAUSES: Record<Lapse, string> = {
  'no-group': 'is in no mapped group',
  disowned: 'is no longer accepted by the identity provider',
  deactivated: 'was deactivated by the identity provider',
};

/** Otherwise whoever holds an old cookie or link would be back in as soon as the user is enabled again. */
export async function endSessionsAndLinks(transaction: Transaction, userId: number): Promise<void> {
  await expireSessions(transaction, { userId });
  await deleteLinksOf(transaction, userId);
}

/** The identity provider's say. Null withdraws its objection, and leaves an admin's standing. */
export async function setLapse(
  { activity, now }: Keeper,
  transaction: Transaction,
  author: Author,
  user: User,
  lapse: Lapse | null,
): Promise<User> {
  const before = await findDisabling(transaction, user.id);
  if (before.lapse === lapse) return user;

  const disabledAt = await updateDisabling(transaction, user.id, { ...before, lapse }, now());
  const log = activity.write.bind(activity, transaction, author);

  if (lapse) {
    await endSessionsAndLinks(transaction, user.id);
    await log({ action: 'disableUser', label: `disabled user ${user.id}, who ${CAUSES[lapse]}` });
  } else if (disabledAt === null) {
    await log({ action: 'enableUser', label: `enabled user ${user.id}, who is in a mapped group again` });
  }

  return { ...user, disabledAt };
}

/** An admin's say. No group at the identity provider undoes it. */
export async function shutOut(
  { activity, now }: Keeper,
  transaction: Transaction,
  author: Author,
  user: User,
): Promise<User> {
  const before = await findDisabling(transaction, user.id);
  if (before.isShutOut) return user;

  const disabledAt = await updateDisabling(transaction, user.id, { ...before, isShutOut: true }, now());
  await endSessionsAndLinks(transaction, user.id);
  await activity.write(transaction, author, { action: 'disableUser', label: `disabled user ${user.id}` });

  return { ...user, disabledAt };
}

/**
 * Undoes `shutOut`. Only the command line overrules the identity provider, as the way back in when that is broken,
 * and then the user's tokens do not come back with them.
 */
export async function letIn(
  { activity, settings, now }: Keeper,
  transaction: Transaction,
  author: Author,
  user: User,
): Promise<User> {
  const before = await findDisabling(transaction, user.id);
  const lapse = author.channel === 'cli' || !settings.signIn.oidc ? null : before.lapse;
  if (lapse && !before.isShutOut) {
    throw new CountersignError(
      'conflict',
      `${user.email} ${CAUSES[lapse]}. Give them access there, and they are enabled again.`,
    );
  }
  if (!before.isShutOut && !before.lapse) return user;

  const isOverruled = lapse !== before.lapse;
  const disabledAt = await updateDisabling(transaction, user.id, { isShutOut: false, lapse }, now());
  if (isOverruled) await revokeTokensOf(transaction, user.id, now());
  await activity.write(transaction, author, {
    action: 'enableUser',
    label: `enabled user ${user.id}${isOverruled ? ', and revoked their tokens' : ''}`,
    detail: lapse ? `The user ${CAUSES[lapse]}, and so stays disabled.` : undefined,
  });

  return { ...user, disabledAt };
}
