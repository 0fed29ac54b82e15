import type { Level } from '../vocabulary.ts';
import type { Sql, Transaction } from './sql.ts';

export interface User {
  id: number;
  email: string;
  level: Level;
  role: string;
  team: string;
  tags: Record<string, string>;
  disabledAt: number | null;
  /** Runs act as such a user, who cannot sign in or approve. */
  isService?: true;
}

export type UserRow = Omit<User, 'tags' | 'isService'> & { tags: string; isService: number };
export type NewUser = Omit<User, 'id' | 'disabledAt'> & { passwordHash?: string };

export const USER_COLUMNS =
  'users.id, users.email, users.level, users.role, users.team, users.tags, users.disabled_at, users.is_service';

export function toUser({ id, email, level, role, team, tags, disabledAt, isService }: UserRow): User {
  return {
    id,
    email,
    level,
    role,
    team,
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
    `insert into users (email, level, role, team, tags, password_hash, is_service, created_at)
     values (?, ?, ?, ?, ?, ?, ?, ?)
     on conflict (email) do nothing returning id, email, level, role, team, tags, disabled_at, is_service`,
    user.email,
    user.level,
    user.role,
    user.team,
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
    'update users set level = ?, role = ?, team = ?, tags = ?, disabled_at = ? where id = ?',
    user.level,
    user.role,
    user.team,
    JSON.stringify(user.tags),
    user.disabledAt,
    user.id,
  );
}
