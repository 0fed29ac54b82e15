import { z } from 'zod';
import type { ActivityLog, Author } from '../audit/log.ts';
import type { Settings } from '../config/settings.ts';
import type { Values } from '../definition/value.ts';
import { CountersignError } from '../errors.ts';
import { lock } from '../store/migrate.ts';
import type { Sql, Store, Transaction } from '../store/sql.ts';
import { listTokens, markTokenRevoked, type Token } from '../store/tokens.ts';
import {
  findUser,
  findUserByEmail,
  insertUserIfNew,
  listUsers,
  type Membership,
  type NewUser,
  teamsOf,
  type User,
} from '../store/users.ts';
import { letIn, shutOut } from './disabling.ts';
import { mayHold } from './levels.ts';
import { issueToken, type TokenRequest } from './tokens.ts';

/** Enough to manage users and tokens, with or without a running server. */
export interface Accounts {
  settings: Settings;
  store: Store;
  activity: ActivityLog;
  now(): number;
}

export function normalEmail(email: string): string {
  return email.trim().normalize().toLowerCase();
}

export function isEmail(text: string): boolean {
  return z.email({ pattern: z.regexes.unicodeEmail }).safeParse(text).success;
}

export function readEmail(typed: string): string {
  const email = normalEmail(typed);
  if (!isEmail(email)) throw new CountersignError('invalid_input', `"${typed}" is not an email address.`);

  return email;
}

export function emailTaken(email: string): CountersignError {
  return new CountersignError('conflict', `There is already a user ${email}.`);
}

export function assertRoleAndTeamExist(settings: Settings, user: Pick<User, 'role'> & Membership): void {
  for (const [what, name, known] of [
    ['role', user.role, Object.keys(settings.roles)],
    ...teamsOf(user).map((team) => ['team', team, Object.keys(settings.teams)] as const),
  ] as const) {
    if (known.includes(name)) continue;

    throw new CountersignError(
      'invalid_input',
      `countersign.yaml has no ${what} "${name}". It has: ${known.join(', ') || 'none'}.`,
    );
  }
}

/** As the activity log has it, with `teams` only where there are several. */
export function standingInLog(user: Pick<User, 'level' | 'role'> & Membership): Values {
  const { level, role, team, otherTeams = [] } = user;

  return { level, role, team, ...(otherTeams.length > 0 && { teams: teamsOf(user) }) };
}

export async function addUserWithin(
  accounts: Accounts,
  transaction: Transaction,
  author: Author,
  newUser: NewUser,
): Promise<User> {
  const email = readEmail(newUser.email);
  assertRoleAndTeamExist(accounts.settings, newUser);

  const user = await insertUserIfNew(transaction, { ...newUser, email }, accounts.now());
  if (!user) throw emailTaken(email);

  const teams = teamsOf(user)
    .map((team) => `the team "${team}"`)
    .join(' and ');
  const label = `added ${user.isService ? 'service ' : ''}user ${user.id} with the level ${user.level}, the role "${user.role}" and ${teams}`;
  await accounts.activity.write(transaction, author, { action: 'addUser', label });

  return user;
}

export function addUser(accounts: Accounts, author: Author, newUser: NewUser): Promise<User> {
  return accounts.store.transaction((transaction) => addUserWithin(accounts, transaction, author, newUser));
}

export async function requireUser({ store }: Accounts, email: string): Promise<User> {
  const user = await findUserByEmail(store, normalEmail(email));
  if (!user) throw new CountersignError('not_found', `There is no user ${email}.`);

  return user;
}

export function setUserDisabled(
  accounts: Accounts,
  author: Author,
  user: User,
  isDisabled: boolean,
): Promise<void> {
  return accounts.store.transaction(async (transaction) => {
    await lock(transaction, 'users');
    await (isDisabled ? shutOut : letIn)(accounts, transaction, author, user);
  });
}

async function assertMayProvision(
  { settings }: Accounts,
  transaction: Transaction,
  userId: number,
): Promise<void> {
  if (!settings.signIn.oidc)
    throw new CountersignError(
      'conflict',
      'SCIM maps groups as "signIn.oidc.groups" does. Set up "signIn.oidc" first.',
    );
  if ((await findUser(transaction, userId))?.level !== 'admin')
    throw new CountersignError('forbidden', 'A SCIM token manages users, so only an admin can have one.');
}

async function assertMayHold(transaction: Transaction, { userId, scopes = [] }: TokenRequest): Promise<void> {
  const user = await findUser(transaction, userId);
  const refused = user && scopes.find((scope) => !mayHold(user, scope));
  if (refused)
    throw new CountersignError('forbidden', `The scope ${refused} needs a level that edits workflows.`);
}

export function createToken(
  accounts: Accounts,
  author: Author,
  request: TokenRequest,
): Promise<{ token: Token; secret: string }> {
  return accounts.store.transaction(async (transaction) => {
    if (request.kind === 'scim') await assertMayProvision(accounts, transaction, request.userId);
    await assertMayHold(transaction, request);

    const issued = await issueToken(transaction, request, accounts.now());
    const label = `created the ${request.kind} token ${issued.token.id} for user ${request.userId}`;
    await accounts.activity.write(transaction, author, { action: 'createToken', label });

    return issued;
  });
}

/** With `ownerId`, only a token of that user. */
export function revokeToken(accounts: Accounts, author: Author, id: number, ownerId?: number): Promise<void> {
  return accounts.store.transaction(async (transaction) => {
    const [token] = await listTokens(transaction, { id, userId: ownerId });
    if (!token) throw new CountersignError('not_found', `There is no token ${id}.`);

    await markTokenRevoked(transaction, id, accounts.now());
    const label = `revoked the ${token.kind} token ${id} of user ${token.userId}`;
    await accounts.activity.write(transaction, author, { action: 'revokeToken', label });
  });
}

export async function emailsById(sql: Sql): Promise<Map<number, string>> {
  return new Map((await listUsers(sql)).map(({ id, email }) => [id, email]));
}
