import type { Sql, Transaction } from './sql.ts';

/** Each user whose password was chosen with a link that an admin was shown, with that admin. */
export function listPasswordHolders(sql: Sql): Promise<{ userId: number; adminId: number }[]> {
  return sql.all('select user_id, admin_id from password_holders');
}

/** Whoever may hold the admin's own password may have been the one who was shown the link. */
export async function addPasswordHolder(sql: Transaction, userId: number, adminId: number): Promise<void> {
  await sql.all(
    `insert into password_holders (user_id, admin_id)
     select cast(? as bigint), id from users
     where id = ? or id in (select admin_id from password_holders where user_id = ?)
     on conflict do nothing`,
    userId,
    adminId,
    adminId,
  );
}

export async function deletePasswordHolders(sql: Transaction, userId: number): Promise<void> {
  await sql.all('delete from password_holders where user_id = ?', userId);
}
