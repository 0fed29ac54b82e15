import type { Sql, Transaction } from './sql.ts';

export async function insertMcpTask(sql: Transaction, id: string, runId: number): Promise<void> {
  await sql.all('insert into mcp_tasks (id, run_id) values (?, ?)', id, runId);
}

export async function findMcpTask(
  sql: Sql,
  id: string,
): Promise<{ runId: number; ending: string | null } | undefined> {
  const query = 'select run_id, ending from mcp_tasks where id = ?';

  return (await sql.all<{ runId: number; ending: string | null }>(query, id))[0];
}

export async function endMcpTaskIfOpen(sql: Transaction, id: string, ending: string): Promise<void> {
  await sql.all('update mcp_tasks set ending = ? where id = ? and ending is null', ending, id);
}
