import { lock } from './migrate.ts';
import { IS_REQUEST } from './runs.ts';
import { jsonTexts, type Sql, type Transaction } from './sql.ts';
import { listUsers, memberOf, teamsOf, updateUser } from './users.ts';

/** What the settings name, and the store refers to by that name. */
export const NAME_KINDS = ['inbox', 'role', 'team'] as const;

export type NameKind = (typeof NAME_KINDS)[number];

export interface NameInUse {
  kind: NameKind;
  name: string;
  holder: 'run' | 'user';
  count: number;
  /** The id of the oldest run, or the first of the users' emails. */
  example: string;
}

/** By active runs and enabled users. */
export function listNamesInUse(sql: Sql): Promise<NameInUse[]> {
  const ofUsers = (kind: NameKind, names: string): string =>
    `select '${kind}', name, 'user', count(*), min(email) from (${names}) as held where disabled_at is null group by name`;
  const roles = 'select role as name, email, disabled_at from users';
  const teams = `select team as name, email, disabled_at from users
    union all select value, email, disabled_at from users, ${jsonTexts(sql, 'other_teams')}`;

  return sql.all(
    `select 'inbox' as kind, inbox as name, 'run' as holder, count(*) as count, cast(min(id) as text) as example from (
       select id, inbox from runs where ended_at is null union select run_id, inbox from waits
     ) as parked where inbox is not null group by inbox
     union all select 'team', team, 'run', count(*), cast(min(id) as text) from runs
       where ended_at is null and not ${IS_REQUEST} group by team
     union all ${ofUsers('role', roles)} union all ${ofUsers('team', teams)}`,
  );
}

/** A run whose runtime has it in hand is left as it is: that runtime's next save would undo the change. */
const RENAMINGS: Record<NameKind, string[]> = {
  inbox: [
    `update runs set inbox = case when inbox = :old then :new else inbox end, epoch = epoch + 1
     where state <> 'held' and (inbox = :old or id in (select run_id from waits where inbox = :old)) returning id`,
    'update waits set inbox = :new where inbox = :old',
    'update outbox set inbox = :new where inbox = :old',
    'update workflows set fallback_inbox = :new where fallback_inbox = :old',
  ],
  role: ['update users set role = :new where role = :old returning id'],
  team: [
    'update runs set team = :new where team = :old returning id',
    "update outbox set inbox = 'team:' || :new where inbox = 'team:' || :old",
  ],
};

async function renameTeamOfUsers(sql: Transaction, from: string, to: string): Promise<number> {
  await lock(sql, 'users');
  const members = (await listUsers(sql)).filter((user) => teamsOf(user).includes(from));

  for (const user of members)
    await updateUser(sql, { ...user, ...memberOf(teamsOf(user).map((team) => (team === from ? to : team))) });

  return members.length;
}

/** Returns how many users and runs were moved. */
export async function renameEverywhere(
  sql: Transaction,
  kind: NameKind,
  from: string,
  to: string,
): Promise<number> {
  let moved = kind === 'team' ? await renameTeamOfUsers(sql, from, to) : 0;

  for (const statement of RENAMINGS[kind]) {
    const parameters = (statement.match(/:old|:new/g) ?? []).map((mark) => (mark === ':old' ? from : to));
    moved += (await sql.all(statement.replace(/:old|:new/g, '?'), ...parameters)).length;
  }

  return moved;
}
