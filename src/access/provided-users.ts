import { SYSTEM } from '../audit/log.ts';
import { CountersignError } from '../errors.ts';
import { findBinding, hasIdentityAt, insertIdentity, setLapsed } from '../store/identities.ts';
import { lock } from '../store/migrate.ts';
import { deleteSecondFactor } from '../store/second-factors.ts';
import { updateEmail, updatePasswordHash } from '../store/sign-in.ts';
import type { Transaction } from '../store/sql.ts';
import { findUser, findUserByEmail, type User, updateUser } from '../store/users.ts';
import { type Accounts, addUserWithin, endSessionsAndLinks, isEmail, normalEmail } from './accounts.ts';
import type { Claims } from './identity-provider.ts';

type Standing = Pick<User, 'level' | 'role' | 'team'>;

/** A refusal is an outcome, because the disabling that may come with it must be committed. */
export type Admission = { user: User; refusal?: undefined } | { user?: User; refusal: string };

const NO_GROUP = 'None of your groups has access to Countersign. Ask an admin.';
const DISABLED = 'Your account is disabled. Ask an admin.';

function standingOf({ settings }: Accounts, { groups }: Claims): Standing | undefined {
  return Object.entries(settings.signIn.oidc?.groups ?? {}).find(([name]) => groups.includes(name))?.[1];
}

async function lapse(accounts: Accounts, transaction: Transaction, user: User): Promise<void> {
  await updateUser(transaction, { ...user, disabledAt: accounts.now() });
  await endSessionsAndLinks(transaction, user.id);
  await setLapsed(transaction, user.id, true);
  await accounts.activity.write(transaction, SYSTEM, {
    action: 'disableUser',
    label: `disabled user ${user.id}, who is in no mapped group`,
  });
}

/** An address is taken over only when it is verified and nobody else has it. */
async function emailFor(transaction: Transaction, user: User, claims: Claims): Promise<string> {
  const email = normalEmail(claims.email ?? '');
  const isFree = claims.isEmailVerified && isEmail(email) && !(await findUserByEmail(transaction, email));

  return isFree ? email : user.email;
}

async function bringUpToDate(
  { activity }: Accounts,
  transaction: Transaction,
  user: User,
  claims: Claims,
  standing: Standing,
): Promise<User> {
  const email = await emailFor(transaction, user, claims);
  const updated = { ...user, ...standing, email, disabledAt: null };
  const before = { level: user.level, role: user.role, team: user.team };
  const log = activity.write.bind(activity, transaction, SYSTEM);
  await updateUser(transaction, updated);

  if (user.disabledAt !== null) {
    await setLapsed(transaction, user.id, false);
    await log({ action: 'enableUser', label: `enabled user ${user.id}, who is in a mapped group again` });
  }
  if (before.level !== standing.level || before.role !== standing.role || before.team !== standing.team) {
    const changes = [{ collection: '', before, after: standing }];
    await log({ action: 'editUser', label: `changed user ${user.id} to match their groups`, changes });
  }
  if (email !== user.email) {
    await updateEmail(transaction, user.id, email);
    await log({
      action: 'editUser',
      label: `changed the email address of user ${user.id} to match the provider's`,
    });
  }

  return updated;
}

/** From here on only the provider lets the user in. */
async function bind(
  { activity }: Accounts,
  transaction: Transaction,
  user: User,
  claims: Claims,
): Promise<void> {
  await insertIdentity(transaction, claims, user.id);
  await updatePasswordHash(transaction, user.id, null);
  await deleteSecondFactor(transaction, user.id);
  await endSessionsAndLinks(transaction, user.id);
  await activity.write(transaction, SYSTEM, {
    action: 'bindUser',
    label: `bound user ${user.id} to the identity provider ${claims.issuer}`,
  });
}

async function admitNewcomer(
  accounts: Accounts,
  transaction: Transaction,
  claims: Claims,
  standing: Standing,
): Promise<Admission> {
  const email = normalEmail(claims.email ?? '');
  if (!isEmail(email))
    return { refusal: 'The identity provider gave no email address for you. Ask an admin.' };

  const existing = await findUserByEmail(transaction, email);
  if (existing) {
    if (!claims.isEmailVerified)
      return {
        refusal:
          'An account has your email address, and the identity provider has not verified that it is yours.',
      };
    if (existing.isService || (await hasIdentityAt(transaction, claims.issuer, existing.id)))
      return { refusal: 'Your email address belongs to another account. Ask an admin.' };
    if (existing.disabledAt !== null) return { user: existing, refusal: DISABLED };
  }

  const user =
    existing ?? (await addUserWithin(accounts, transaction, SYSTEM, { email, ...standing, tags: {} }));
  await bind(accounts, transaction, user, claims);

  return { user: await bringUpToDate(accounts, transaction, user, claims, standing) };
}

/** Makes, updates or disables the user whom the provider has vouched for. */
export async function admit(
  accounts: Accounts,
  transaction: Transaction,
  claims: Claims,
): Promise<Admission> {
  await lock(transaction, 'users');
  const standing = standingOf(accounts, claims);
  const binding = await findBinding(transaction, claims);
  if (!binding)
    return standing ? admitNewcomer(accounts, transaction, claims, standing) : { refusal: NO_GROUP };

  const user = await findUser(transaction, binding.userId);
  if (!user) throw new CountersignError('internal', 'The identity has no user.');
  if (user.disabledAt !== null && !binding.hasLapsed) return { user, refusal: DISABLED };
  if (standing) return { user: await bringUpToDate(accounts, transaction, user, claims, standing) };

  if (user.disabledAt === null) await lapse(accounts, transaction, user);

  return { user, refusal: NO_GROUP };
}
