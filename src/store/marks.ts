import type { Sql, Transaction } from './sql.ts';

/**
 * Numbers that the store remembers about itself: the last entry written without a proof, and the identity of
 * a PostgreSQL store's tables.
 */
export type Mark = 'unproven-until' | 'tables';

export async function findMark(sql: Sql, name: Mark): Promise<number | undefined> {
  return (await sql.all<{ value: number }>('select value from marks where name = ?', name))[0]?.value;
}

export async function setMark(sql: Transaction, name: Mark, value: number): Promise<void> {
  await sql.all(
    'insert into marks (name, value) values (?, ?) on conflict (name) do update set value = excluded.value',
    name,
    value,
  );
}
