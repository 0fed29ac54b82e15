import type { Author } from '../audit/log.ts';
import type { Settings } from '../config/settings.ts';
import { type DirectoryGroup, type DirectoryUser, listDirectoryGroups } from '../store/directory.ts';
import { updateEmail } from '../store/sign-in.ts';
import type { Sql, Transaction } from '../store/sql.ts';
import { findUserByEmail, type User, updateUser } from '../store/users.ts';
import { type Accounts, isEmail } from './accounts.ts';

export type Standing = Pick<User, 'level' | 'role' | 'team'>;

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

/** What the first of the person's mapped groups gives. `claimed` comes from `leftToClaims`. */
export async function standingOf(
  settings: Settings,
  sql: Sql,
  person: DirectoryUser | undefined,
  claimed: string[],
): Promise<Standing | undefined> {
  const provisioned = person ? namesOf(await listDirectoryGroups(sql, { memberId: person.id })) : [];
  const [first] = mappedAmong(settings, [...claimed, ...provisioned]);

  return first === undefined ? undefined : settings.signIn.oidc?.groups[first];
}

export async function followStanding(
  { activity }: Accounts,
  transaction: Transaction,
  author: Author,
  user: User,
  after: Standing,
): Promise<User> {
  const before = { level: user.level, role: user.role, team: user.team };
  if (before.level === after.level && before.role === after.role && before.team === after.team) return user;

  await updateUser(transaction, { ...user, ...after });
  await activity.write(transaction, author, {
    action: 'editUser',
    label: `changed user ${user.id} to match their groups`,
    changes: [{ collection: '', before, after }],
  });

  return { ...user, ...after };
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
