import { isDeepStrictEqual } from 'node:util';
import { type Author, authorOf } from '../audit/log.ts';
import { CountersignError } from '../errors.ts';
import { deleteLinksOf } from '../store/links.ts';
import { lock } from '../store/migrate.ts';
import { deleteSecondFactor } from '../store/second-factors.ts';
import { expireSessions, findPasswordHash, updateEmail } from '../store/sign-in.ts';
import type { Sql } from '../store/sql.ts';
import { listTokens } from '../store/tokens.ts';
import {
  findUser,
  findUserByEmail,
  findUserIfActive,
  memberOf,
  type NewUser,
  teamsOf,
  type User,
  updateUser,
} from '../store/users.ts';
import {
  type Accounts,
  addUserWithin,
  assertRoleAndTeamExist,
  emailTaken,
  readEmail,
  standingInLog,
} from './accounts.ts';
import { type Actor, refusedIdentity } from './actor.ts';
import { letIn, shutOut } from './disabling.ts';
import { type IssuedLink, issueLink, type Site } from './links.ts';
import { assertMayHavePassword, assertPasswordsOn } from './password-rules.ts';

type Profile = Pick<User, 'level' | 'role' | 'tags'> & { teams: string[] };
/** The user as an admin saw them. */
type Expected = Partial<Profile> & { team?: string };

function isAsExpected(user: User, expected: Expected): boolean {
  const actual = { ...user, teams: teamsOf(user) };

  return isDeepStrictEqual({ ...actual, ...expected }, actual);
}

function profileInLog(user: User) {
  return { ...standingInLog(user), tags: user.tags };
}

async function requireUserById(sql: Sql, id: number): Promise<User> {
  const user = await findUser(sql, id);
  if (!user) throw new CountersignError('not_found', 'There is no such user.');

  return user;
}

export function requireEnabled(user: User): User {
  if (user.disabledAt !== null) throw new CountersignError('conflict', `${user.email} is disabled.`);

  return user;
}

export async function requireEnabledUser(sql: Sql, id: number): Promise<User> {
  return requireEnabled(await requireUserById(sql, id));
}

export function inviteUser(
  site: Site,
  author: Author,
  newUser: NewUser,
): Promise<{ user: User; link: IssuedLink }> {
  assertPasswordsOn(site.settings);

  return site.store.transaction(async (transaction) => {
    const user = await addUserWithin(site, transaction, author, newUser);

    return {
      user,
      link: await issueLink(site, transaction, author, { purpose: 'invitation', userId: user.id }),
    };
  });
}

/** Someone who never chose a password is invited again. Earlier links of theirs stop working. */
export function createPasswordLink(
  site: Site,
  author: Author,
  userId: number,
): Promise<{ user: User; link: IssuedLink }> {
  return site.store.transaction(async (transaction) => {
    const user = await requireEnabledUser(transaction, userId);
    await assertMayHavePassword(site.settings, transaction, user);

    const purpose = (await findPasswordHash(transaction, userId)) ? 'reset' : 'invitation';
    await deleteLinksOf(transaction, userId);

    return { user, link: await issueLink(site, transaction, author, { purpose, userId }) };
  });
}

/** Only for somebody who has not come in yet. The links that went to the other address stop working. */
export function correctInvitation(
  site: Site,
  author: Author,
  userId: number,
  typed: string,
): Promise<{ user: User; link: IssuedLink }> {
  const email = readEmail(typed);

  return site.store.transaction(async (transaction) => {
    await lock(transaction, 'users');
    const user = await requireEnabledUser(transaction, userId);
    await assertMayHavePassword(site.settings, transaction, user);
    await deleteLinksOf(transaction, userId);

    if (
      (await findPasswordHash(transaction, userId)) ||
      (await listTokens(transaction, { userId })).length > 0
    )
      throw new CountersignError(
        'conflict',
        `${user.email} has been in use, so its address stays. Disable it, and invite the right one.`,
      );
    if (email !== user.email && (await findUserByEmail(transaction, email))) throw emailTaken(email);

    await updateEmail(transaction, userId, email);
    await site.activity.write(transaction, author, {
      action: 'editUser',
      label: `corrected the address of user ${userId}`,
    });

    return {
      user: { ...user, email },
      link: await issueLink(site, transaction, author, { purpose: 'invitation', userId }),
    };
  });
}

/** An admin always remains: nobody steps down or disables themselves, and two cannot remove each other at once. */
export function editUser(
  accounts: Accounts,
  actor: Actor,
  id: number,
  { disabled, expected, ...profile }: Partial<Profile> & { disabled?: boolean; expected?: Expected },
): Promise<User> {
  return accounts.store.transaction(async (transaction) => {
    await lock(transaction, 'users');
    const admin = await findUserIfActive(transaction, actor.user.id, actor.tokenId);
    if (admin?.level !== 'admin') throw refusedIdentity();

    const before = await requireUserById(transaction, id);
    if (expected && !isAsExpected(before, expected)) {
      throw new CountersignError(
        'conflict',
        'Somebody has changed this user meanwhile, so nothing was saved. Open them again to see how they stand.',
      );
    }

    const { level = before.level, role = before.role, teams = teamsOf(before), tags = before.tags } = profile;
    const after: User = { ...before, level, role, ...memberOf(teams), tags };

    if (id === admin.id && (disabled || level !== 'admin')) {
      throw new CountersignError('conflict', 'Only another admin can disable you or lower your level.');
    }
    if (profile.role !== undefined || profile.teams !== undefined)
      assertRoleAndTeamExist(accounts.settings, after);

    await updateUser(transaction, after);

    if (JSON.stringify(profileInLog(before)) !== JSON.stringify(profileInLog(after))) {
      const changes = [{ collection: '', before: profileInLog(before), after: profileInLog(after) }];
      await accounts.activity.write(transaction, authorOf(actor), {
        action: 'editUser',
        label: `changed user ${id}`,
        changes,
      });
    }

    return disabled === undefined
      ? after
      : (disabled ? shutOut : letIn)(accounts, transaction, authorOf(actor), after);
  });
}

/** For a lost phone, on which the user may still be signed in. */
export function clearSecondFactor(accounts: Accounts, actor: Actor, id: number): Promise<User> {
  if (id === actor.user.id || id === actor.madeBy)
    throw new CountersignError(
      'conflict',
      'Change your own second factor under Account, or ask another admin.',
    );

  return accounts.store.transaction(async (transaction) => {
    const user = await requireUserById(transaction, id);
    await lock(transaction, `second factor ${id}`);
    if (!(await deleteSecondFactor(transaction, id))) return user;

    await expireSessions(transaction, { userId: id });
    await accounts.activity.write(transaction, authorOf(actor), {
      action: 'clearSecondFactor',
      label: `cleared the second factor of user ${id}`,
    });

    return user;
  });
}
