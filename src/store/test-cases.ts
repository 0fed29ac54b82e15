import type { SavedCase } from '../definition/test-case.ts';
import type { Sql, Transaction } from './sql.ts';

export async function listTestCases(sql: Sql, workflowId: string): Promise<SavedCase[]> {
  const rows = await sql.all<{ body: string }>(
    'select body from test_cases where workflow_id = ? order by id',
    workflowId,
  );

  return rows.map(({ body }) => JSON.parse(body));
}

export async function insertTestCaseIfNew(
  sql: Transaction,
  workflowId: string,
  testCase: SavedCase,
  isDrafted = false,
): Promise<boolean> {
  const rows = await sql.all(
    'insert into test_cases (workflow_id, name, body, is_drafted) values (?, ?, ?, ?) on conflict do nothing returning id',
    workflowId,
    testCase.name,
    JSON.stringify(testCase),
    Number(isDrafted),
  );

  return rows.length > 0;
}

export async function deleteTestCase(sql: Transaction, workflowId: string, name: string): Promise<boolean> {
  return (
    (
      await sql.all(
        'delete from test_cases where workflow_id = ? and name = ? returning id',
        workflowId,
        name,
      )
    ).length > 0
  );
}

/** An assistant's cases are its own to replace until they are published. */
export async function deleteDraftedCases(sql: Transaction, workflowId: string): Promise<void> {
  await sql.all('delete from test_cases where workflow_id = ? and is_drafted = 1', workflowId);
}

export async function keepDraftedCases(sql: Transaction, workflowId: string): Promise<void> {
  await sql.all('update test_cases set is_drafted = 0 where workflow_id = ?', workflowId);
}

export async function replaceTestCase(
  sql: Transaction,
  workflowId: string,
  testCase: SavedCase,
): Promise<void> {
  await sql.all(
    'update test_cases set body = ?, is_drafted = 0 where workflow_id = ? and name = ?',
    JSON.stringify(testCase),
    workflowId,
    testCase.name,
  );
}
