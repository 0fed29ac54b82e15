import type { Author } from '../audit/log.ts';
import { issuerOf } from '../config/sign-in-settings.ts';
import { CountersignError } from '../errors.ts';
import {
  type DirectoryGroup,
  type DirectoryUser,
  deleteDirectoryGroup,
  deleteDirectoryUser,
  deleteMember,
  findDirectoryUser,
  insertMemberIfKnown,
  listDirectoryGroups,
  listMemberIds,
  upsertDirectoryGroup,
  upsertDirectoryUser,
} from '../store/directory.ts';
import { findDisabling } from '../store/disabling.ts';
import { findBinding, updateClaimedGroups } from '../store/identities.ts';
import { findPasswordHash } from '../store/sign-in.ts';
import type { Transaction } from '../store/sql.ts';
import { findUser, findUserByEmail, type User } from '../store/users.ts';
import { type Accounts, addUserWithin } from './accounts.ts';
import { setLapse } from './disabling.ts';
import { followEmail, followStanding, leftToClaims, mappedAmong, namesOf, standingOf } from './groups.ts';

/** One request of the identity provider's, in a transaction that holds the lock on users. */
export interface Provisioning {
  accounts: Accounts;
  transaction: Transaction;
  author: Author;
}

/** A claim that SCIM has taken over is forgotten, or it would count again once SCIM deletes the group. */
async function claimedBy({ accounts, transaction }: Provisioning, person: DirectoryUser): Promise<string[]> {
  const { oidc } = accounts.settings.signIn;
  if (!oidc || person.userId === null) return [];

  const binding = await findBinding(transaction, { issuer: issuerOf(oidc), userId: person.userId });
  if (!binding) return [];

  const claimed = await leftToClaims(transaction, person, binding.claimedGroups);
  await updateClaimedGroups(transaction, binding, claimed);

  return claimed;
}

async function userOf({ transaction }: Provisioning, { userId }: DirectoryUser): Promise<User | undefined> {
  return userId === null ? undefined : findUser(transaction, userId);
}

/**
 * Brings the person's user into line. Groups arrive after their members, so having none disables only somebody who
 * `wasMember` of a mapped one.
 */
async function follow(provisioning: Provisioning, person: DirectoryUser, wasMember = false): Promise<void> {
  const { accounts, transaction, author } = provisioning;
  const standing = await standingOf(
    accounts.settings,
    transaction,
    person,
    await claimedBy(provisioning, person),
  );
  let user = await userOf(provisioning, person);

  if (!user) {
    // An admin may have added them since SCIM sent them.
    user = await userToAdopt(provisioning, person);
    if (!user && standing && person.isActive)
      user = await addUserWithin(accounts, transaction, author, {
        email: person.email,
        ...standing,
        tags: {},
      });
    if (!user) return;

    await upsertDirectoryUser(transaction, { ...person, userId: user.id });
  }

  // Whoever can change the address of a user with a password can have their reset link.
  if (!(await findPasswordHash(transaction, user.id)))
    user = await followEmail(accounts, transaction, author, user, person.email);
  if (standing) user = await followStanding(accounts, transaction, author, user, standing);

  const { lapse } = await findDisabling(transaction, user.id);
  if (!person.isActive) await setLapse(accounts, transaction, author, user, 'deactivated');
  // A provider tells SCIM nothing of a suspension, so only a sign-in ends `disowned`.
  else if (lapse !== 'disowned' && (standing || wasMember || lapse))
    await setLapse(accounts, transaction, author, user, standing ? null : 'no-group');
}

async function userToAdopt({ transaction }: Provisioning, person: DirectoryUser): Promise<User | undefined> {
  const user = await findUserByEmail(transaction, person.email);
  if (user && (user.isService || (await findDirectoryUser(transaction, { userId: user.id }))))
    throw new CountersignError('conflict', `${person.email} belongs to another account.`);

  return user;
}

function note({ accounts, transaction, author }: Provisioning, label: string): Promise<unknown> {
  return accounts.activity.write(transaction, author, { action: 'provision', label: `${label} over SCIM` });
}

export async function savePerson(provisioning: Provisioning, person: DirectoryUser): Promise<void> {
  const { transaction } = provisioning;
  for (const key of [{ name: person.name }, { email: person.email }]) {
    const holder = await findDirectoryUser(transaction, key);
    if (holder && holder.id !== person.id)
      throw new CountersignError('conflict', `There is already a user ${key.name ?? key.email}.`);
  }

  const namesake = person.userId === null ? undefined : await findUserByEmail(transaction, person.email);
  if (namesake && namesake.id !== person.userId)
    throw new CountersignError('conflict', `${person.email} belongs to another account.`);

  await upsertDirectoryUser(transaction, person);
  await note(provisioning, `sent the person ${person.id}`);
  await follow(provisioning, person);
}

/** Their user stays, disabled, since the activity log and runs name it. */
export async function removePerson(provisioning: Provisioning, person: DirectoryUser): Promise<void> {
  await follow(provisioning, { ...person, isActive: false });
  await deleteDirectoryUser(provisioning.transaction, person.id);
  await note(provisioning, `deleted the person ${person.id}`);
}

async function regroup(provisioning: Provisioning, ids: string[], wasMember: boolean): Promise<void> {
  for (const id of ids) {
    const person = await findDirectoryUser(provisioning.transaction, { id });
    if (person) await follow(provisioning, person, wasMember);
  }
}

function mappingOf({ accounts }: Provisioning, group: DirectoryGroup | undefined): string | undefined {
  return group && mappedAmong(accounts.settings, namesOf([group]))[0];
}

export async function saveGroup(
  provisioning: Provisioning,
  group: DirectoryGroup,
  memberIds: string[],
): Promise<void> {
  const { transaction } = provisioning;
  const groups = await listDirectoryGroups(transaction);
  if (groups.some(({ id, name }) => id !== group.id && name.toLowerCase() === group.name.toLowerCase()))
    throw new CountersignError('conflict', `There is already a group "${group.name}".`);

  const [before, after] = [new Set(await listMemberIds(transaction, group.id)), new Set(memberIds)];
  const left = [...before].filter((id) => !after.has(id));
  const joined = [...after].filter((id) => !before.has(id));

  await upsertDirectoryGroup(transaction, group);
  for (const id of left) await deleteMember(transaction, group.id, id);
  for (const id of joined) {
    if (!(await insertMemberIfKnown(transaction, group.id, id)))
      throw new CountersignError('invalid_input', `There is no user with the id "${id}".`);
  }
  await note(
    provisioning,
    `sent the group "${group.name}", which ${joined.length} joined and ${left.length} left,`,
  );

  const earlier = mappingOf(
    provisioning,
    groups.find(({ id }) => id === group.id),
  );
  const current = mappingOf(provisioning, group);
  if (earlier !== undefined) await regroup(provisioning, earlier === current ? left : [...before], true);
  if (current !== undefined) await regroup(provisioning, earlier === current ? joined : [...after], false);
}

export async function removeGroup(provisioning: Provisioning, group: DirectoryGroup): Promise<void> {
  await saveGroup(provisioning, group, []);
  await deleteDirectoryGroup(provisioning.transaction, group.id);
  await note(provisioning, `deleted the group "${group.name}"`);
}
