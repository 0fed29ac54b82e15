import { SYSTEM } from '../audit/log.ts';
import type { OidcSettings } from '../config/sign-in-settings.ts';
import { CountersignError } from '../errors.ts';
import { type DirectoryUser, findDirectoryUser, upsertDirectoryUser } from '../store/directory.ts';
import { findDisabling } from '../store/disabling.ts';
import {
  findBinding,
  hasIdentityAt,
  insertIdentity,
  recordVouching,
  updateClaimedGroups,
} from '../store/identities.ts';
import { lock } from '../store/migrate.ts';
import { deletePasswordHolders } from '../store/password-holders.ts';
import { deleteSecondFactor } from '../store/second-factors.ts';
import { updatePasswordHash } from '../store/sign-in.ts';
import type { Transaction } from '../store/sql.ts';
import { findUser, findUserByEmail, type User } from '../store/users.ts';
import { type Accounts, addUserWithin, isEmail, normalEmail } from './accounts.ts';
import { type Claims, whyNoGroups } from './claims.ts';
import { endSessionsAndLinks, setLapse } from './disabling.ts';
import { followEmail, followStanding, leftToClaims, mappedAmong, standingOf } from './groups.ts';

/** A refusal is an outcome, because the disabling that may come with it must be committed. */
export type Admission = { user: User; refusal?: undefined } | { user?: User; refusal: string };

const NO_GROUP = 'None of your groups has access to Countersign. Ask an admin.';
const DISABLED = 'Your account is disabled. Ask an admin.';

async function groupsOf(
  { settings }: Accounts,
  transaction: Transaction,
  person: DirectoryUser | undefined,
  { groups = [] }: Claims,
) {
  const claimed = await leftToClaims(transaction, person, mappedAmong(settings, groups));

  return { claimed, standing: await standingOf(settings, transaction, person, claimed) };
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
  await deletePasswordHolders(transaction, user.id);
  await deleteSecondFactor(transaction, user.id);
  await endSessionsAndLinks(transaction, user.id);
  await activity.write(transaction, SYSTEM, {
    action: 'bindUser',
    label: `bound user ${user.id} to the identity provider ${claims.issuer}`,
  });
}

async function bringUpToDate(
  accounts: Accounts,
  transaction: Transaction,
  oidc: OidcSettings,
  known: User,
  claims: Claims,
): Promise<Admission> {
  if ((await findDisabling(transaction, known.id)).lapse === 'deactivated')
    return { user: known, refusal: DISABLED };

  const person = await findDirectoryUser(transaction, { userId: known.id });
  const { claimed, standing } = await groupsOf(accounts, transaction, person, claims);
  if (!standing && !claims.groups) return { user: known, refusal: whyNoGroups(oidc, claims) };

  await updateClaimedGroups(transaction, claims, claimed);
  let user = await setLapse(accounts, transaction, SYSTEM, known, standing ? null : 'no-group');
  if (!standing) return { user, refusal: NO_GROUP };

  await recordVouching(transaction, claims, accounts.now());
  user = await followStanding(accounts, transaction, SYSTEM, user, standing);
  // Where SCIM gives the address too, the two would take turns at changing it.
  if (claims.isEmailVerified && !person)
    user = await followEmail(accounts, transaction, SYSTEM, user, normalEmail(claims.email ?? ''));

  return user.disabledAt === null ? { user } : { user, refusal: DISABLED };
}

async function findByExternalId(
  transaction: Transaction,
  claims: Claims,
): Promise<DirectoryUser | undefined> {
  for (const externalId of claims.externalIds) {
    const person = await findDirectoryUser(transaction, { externalId });
    if (person) return person;
  }

  return undefined;
}

async function admitNewcomer(
  accounts: Accounts,
  transaction: Transaction,
  oidc: OidcSettings,
  claims: Claims,
): Promise<Admission> {
  const identified = await findByExternalId(transaction, claims);
  const email = identified?.email ?? normalEmail(claims.email ?? '');
  if (!isEmail(email))
    return { refusal: 'The identity provider gave no email address for you. Ask an admin.' };

  const person = identified ?? (await findDirectoryUser(transaction, { email }));
  const { standing } = await groupsOf(accounts, transaction, person, claims);
  if (!standing) return { refusal: claims.groups ? NO_GROUP : whyNoGroups(oidc, claims) };

  const existing = await (person?.userId
    ? findUser(transaction, person.userId)
    : findUserByEmail(transaction, email));
  if ((existing || person) && !identified && !claims.isEmailVerified)
    return {
      refusal:
        'An account has your email address, and the identity provider has not verified that it is yours.',
    };
  if (person?.isActive === false) return { user: existing, refusal: DISABLED };

  if (existing) {
    if (existing.isService || (await hasIdentityAt(transaction, claims.issuer, existing.id)))
      return { refusal: 'Your email address belongs to another account. Ask an admin.' };

    const { isShutOut, lapse } = await findDisabling(transaction, existing.id);
    if (isShutOut || lapse === 'deactivated') return { user: existing, refusal: DISABLED };
  }

  const user =
    existing ?? (await addUserWithin(accounts, transaction, SYSTEM, { email, ...standing, tags: {} }));
  if (person) await upsertDirectoryUser(transaction, { ...person, userId: user.id });
  await bind(accounts, transaction, user, claims);

  return bringUpToDate(accounts, transaction, oidc, user, claims);
}

/** Makes, updates or disables the user whom the claims are about. */
export async function admit(
  accounts: Accounts,
  transaction: Transaction,
  oidc: OidcSettings,
  claims: Claims,
): Promise<Admission> {
  await lock(transaction, 'users');
  const binding = await findBinding(transaction, claims);
  if (!binding) return admitNewcomer(accounts, transaction, oidc, claims);

  const user = await findUser(transaction, binding.userId);
  if (!user) throw new CountersignError('internal', 'The identity has no user.');

  return bringUpToDate(accounts, transaction, oidc, user, claims);
}
