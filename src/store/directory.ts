import { type Sql, type Transaction, where } from './sql.ts';

/** What the identity provider has sent over SCIM. */
interface Provisioned {
  id: string;
  /** Unique. A person's is kept in lower case. */
  name: string;
  externalId: string | null;
  createdAt: number;
  updatedAt: number;
}

export type DirectoryGroup = Provisioned;

export interface DirectoryUser extends Provisioned {
  email: string;
  isActive: boolean;
  /** Null until they are in a mapped group, since a user needs a role and a team. */
  userId: number | null;
  /** As they were sent. */
  attributes: Record<string, unknown>;
}

type UserRow = Omit<DirectoryUser, 'isActive' | 'attributes'> & { isActive: number; attributes: string };
export type DirectoryKey = Partial<Record<'id' | 'name' | 'externalId' | 'email', string>> & {
  userId?: number;
};

function matching({ id, name, externalId, email, userId }: DirectoryKey) {
  return where(
    ['id = ?', id],
    ['name = ?', name],
    ['external_id = ?', externalId],
    ['email = ?', email],
    ['user_id = ?', userId],
  );
}

export async function listDirectoryUsers(sql: Sql, key: DirectoryKey): Promise<DirectoryUser[]> {
  const { text, parameters } = matching(key);
  const rows = await sql.all<UserRow>(
    `select id, name, external_id, email, is_active, user_id, attributes, created_at, updated_at
     from directory_users where ${text} order by created_at, id`,
    ...parameters,
  );

  return rows.map((row) => ({
    ...row,
    isActive: row.isActive === 1,
    attributes: JSON.parse(row.attributes),
  }));
}

export async function findDirectoryUser(sql: Sql, key: DirectoryKey): Promise<DirectoryUser | undefined> {
  return (await listDirectoryUsers(sql, key))[0];
}

export async function upsertDirectoryUser(sql: Transaction, person: DirectoryUser): Promise<void> {
  await sql.all(
    `insert into directory_users (id, name, external_id, email, is_active, user_id, attributes, created_at, updated_at)
     values (?, ?, ?, ?, ?, ?, ?, ?, ?)
     on conflict (id) do update set name = excluded.name, external_id = excluded.external_id, email = excluded.email,
       is_active = excluded.is_active, user_id = excluded.user_id, attributes = excluded.attributes,
       updated_at = excluded.updated_at`,
    person.id,
    person.name,
    person.externalId,
    person.email,
    person.isActive ? 1 : 0,
    person.userId,
    JSON.stringify(person.attributes),
    person.createdAt,
    person.updatedAt,
  );
}

export async function deleteDirectoryUser(sql: Transaction, id: string): Promise<void> {
  await sql.all('delete from directory_members where member_id = ?', id);
  await sql.all('delete from directory_users where id = ?', id);
}

export function listDirectoryGroups(
  sql: Sql,
  { id, memberId }: { id?: string; memberId?: string } = {},
): Promise<DirectoryGroup[]> {
  const { text, parameters } = where(
    ['id = ?', id],
    ['id in (select group_id from directory_members where member_id = ?)', memberId],
  );

  return sql.all<DirectoryGroup>(
    `select id, name, external_id, created_at, updated_at from directory_groups where ${text} order by created_at, id`,
    ...parameters,
  );
}

export async function upsertDirectoryGroup(sql: Transaction, group: DirectoryGroup): Promise<void> {
  await sql.all(
    `insert into directory_groups (id, name, external_id, created_at, updated_at) values (?, ?, ?, ?, ?)
     on conflict (id) do update
     set name = excluded.name, external_id = excluded.external_id, updated_at = excluded.updated_at`,
    group.id,
    group.name,
    group.externalId,
    group.createdAt,
    group.updatedAt,
  );
}

export async function deleteDirectoryGroup(sql: Transaction, id: string): Promise<void> {
  await sql.all('delete from directory_members where group_id = ?', id);
  await sql.all('delete from directory_groups where id = ?', id);
}

export async function listMemberIds(sql: Sql, groupId: string): Promise<string[]> {
  const rows = await sql.all<{ memberId: string }>(
    'select member_id from directory_members where group_id = ? order by member_id',
    groupId,
  );

  return rows.map(({ memberId }) => memberId);
}

/** Whether there is such a person. */
export async function insertMemberIfKnown(sql: Transaction, groupId: string, id: string): Promise<boolean> {
  const rows = await sql.all(
    'insert into directory_members (group_id, member_id) select ?, id from directory_users where id = ? returning member_id',
    groupId,
    id,
  );

  return rows.length > 0;
}

export async function deleteMember(sql: Transaction, groupId: string, id: string): Promise<void> {
  await sql.all('delete from directory_members where group_id = ? and member_id = ?', groupId, id);
}
