import type { Level } from '../vocabulary.ts';
import type { Sql, Transaction } from './sql.ts';

export interface User {
  id: number;
  email: string;
  level: Level;
  role: string;
  /** Their first team. */
  team: string;
  otherTeams?: string[];
  tags: Record<string, string>;
  disabledAt: number | null;
  /** Runs act as such a user, who cannot sign in or approve. */
  isService?: true;
}

export type Membership = Pick<User, 'team' | 'otherTeams'>;
export type UserRow = Omit<User, 'tags' | 'otherTeams' | 'isService'> & {
  tags: string;
  otherTeams: string;
  isService: number;
};
export type NewUser = Omit<User, 'id' | 'disabledAt'> & { passwordHash?: string };

export const USER_COLUMNS =
  'users.id, users.email, users.level, users.role, users.team, users.other_teams, users.tags, users.disabled_at, users.is_service';

export function teamsOf({ team, otherTeams = [] }: Membership): string[] {
  return [team, ...otherTeams];
}

export function memberOf([team = '', ...others]: string[]): Required<Membership> {
  return { team, otherTeams: [...new Set(others)].filter((other) => other !== team) };
}

export function otherTeamsColumn({ otherTeams = [] }: Membership): string {
  return JSON.stringify(otherTeams);
}

export function toUser({
  id,
  email,
  level,
  role,
  team,
  otherTeams,
  tags,
  disabledAt,
  isService,
}: UserRow): User {
  return {
    id,
    email,
    level,
    role,
    team,
    otherTeams: JSON.parse(otherTeams),
    tags: JSON.parse(tags),
    disabledAt,
    ...(isService === 1 && { isService: true }),
  };
}

export async function insertUserIfNew(
  sql: Transaction,
  user: NewUser,
  now: number,
): Promise<User | undefined> {
  const rows = await sql.all<UserRow>(
    `insert into users (email, level, role, team, other_teams, tags, password_hash, is_service, created_at)
     values (?, ?, ?, ?, ?, ?, ?, ?, ?)
     on conflict (email) do nothing returning id, email, level, role, team, other_teams, tags, disabled_at, is_service`,
    user.email,
    user.level,
    user.role,
    user.team,
    otherTeamsColumn(user),
    JSON.stringify(user.tags),
    user.passwordHash ?? null,
    user.isService ? 1 : 0,
    now,
  );

  return rows.map(toUser)[0];
}

export async function findUser(sql: Sql, id: number): Promise<User | undefined> {
  return (await sql.all<UserRow>(`select ${USER_COLUMNS} from users where id = ?`, id)).map(toUser)[0];
}

export async function findUserByEmail(sql: Sql, email: string): Promise<User | undefined> {
  return (await sql.all<UserRow>(`select ${USER_COLUMNS} from users where email = ?`, email)).map(toUser)[0];
}

/** Nobody, if the user is disabled or the token has been revoked. */
export async function findUserIfActive(
  sql: Sql,
  id: number,
  tokenId: number | null,
): Promise<User | undefined> {
  const rows = await sql.all<UserRow>(
    `select ${USER_COLUMNS} from users where id = ? and disabled_at is null
     and not exists (select 1 from tokens where tokens.id = ? and revoked_at is not null)`,
    id,
    tokenId,
  );

  return rows.map(toUser)[0];
}

export async function listUsers(sql: Sql): Promise<User[]> {
  return (await sql.all<UserRow>(`select ${USER_COLUMNS} from users order by email`)).map(toUser);
}

export async function updateUser(sql: Transaction, user: User): Promise<void> {
  await sql.all(
    'update users set level = ?, role = ?, team = ?, other_teams = ?, tags = ?, disabled_at = ? where id = ?',
    user.level,
    user.role,
    user.team,
    otherTeamsColumn(user),
    JSON.stringify(user.tags),
    user.disabledAt,
    user.id,
  );
}
