import { isDeepStrictEqual } from 'node:util';
import type { Author } from '../audit/log.ts';
import type { Settings } from '../config/settings.ts';
import { type DirectoryGroup, type DirectoryUser, listDirectoryGroups } from '../store/directory.ts';
import { updateEmail } from '../store/sign-in.ts';
import type { Sql, Transaction } from '../store/sql.ts';
import { findUserByEmail, type Membership, memberOf, type User, updateUser } from '../store/users.ts';
import { type Accounts, isEmail, standingInLog } from './accounts.ts';

export type Standing = Pick<User, 'level' | 'role'> & Required<Membership>;

/** Those of the names that the settings map, in the settings' order. */
export function mappedAmong({ signIn }: Settings, names: unknown[]): string[] {
  return Object.keys(signIn.oidc?.groups ?? {}).filter((name) => names.includes(name));
}

/** Entra's claims name a group by its id, which SCIM sends as `externalId`. */
export function namesOf(groups: DirectoryGroup[]): unknown[] {
  return groups.flatMap(({ name, externalId }) => [name, externalId]);
}

/** For a person whom SCIM has sent, SCIM decides on the groups that it has sent, and their claims on the rest. */
export async function leftToClaims(
  sql: Sql,
  person: DirectoryUser | undefined,
  claimed: string[],
): Promise<string[]> {
  const pushed = person && claimed.length > 0 ? namesOf(await listDirectoryGroups(sql)) : [];

  return claimed.filter((name) => !pushed.includes(name));
}

/** The level and role of the first of the person's mapped groups, and the teams of all. `claimed` comes from `leftToClaims`. */
export async function standingOf(
  settings: Settings,
  sql: Sql,
  person: DirectoryUser | undefined,
  claimed: string[],
): Promise<Standing | undefined> {
  const provisioned = person ? namesOf(await listDirectoryGroups(sql, { memberId: person.id })) : [];
  const groups = mappedAmong(settings, [...claimed, ...provisioned]).flatMap(
    (name) => settings.signIn.oidc?.groups[name] ?? [],
  );
  const [first] = groups;

  return first && { ...first, ...memberOf(groups.map(({ team }) => team)) };
}

export async function followStanding(
  { activity }: Accounts,
  transaction: Transaction,
  author: Author,
  user: User,
  standing: Standing,
): Promise<User> {
  const [before, after] = [standingInLog(user), standingInLog(standing)];
  if (isDeepStrictEqual(before, after)) return user;

  await updateUser(transaction, { ...user, ...standing });
  await activity.write(transaction, author, {
    action: 'editUser',
    label: `changed user ${user.id} to match their groups`,
    changes: [{ collection: '', before, after }],
  });

  return { ...user, ...standing };
}

/** An address is taken over only when nobody else has it. */
export async function followEmail(
  { activity }: Accounts,
  transaction: Transaction,
  author: Author,
  user: User,
  email: string,
): Promise<User> {
  if (!isEmail(email) || (await findUserByEmail(transaction, email))) return user;

  await updateEmail(transaction, user.id, email);
  await activity.write(transaction, author, {
    action: 'editUser',
    label: `changed the email address of user ${user.id} to match the provider's`,
  });

  return { ...user, email };
}
