import { MAX_SAVED_CASES } from '../definition/test-case.ts';
import { CountersignError } from '../errors.ts';
import type { Transaction } from '../store/sql.ts';
import { listTestCases } from '../store/test-cases.ts';

/** Called after cases were added, in the transaction that it then rolls back. */
export async function assertCasesFit(transaction: Transaction, workflowId: string): Promise<void> {
  if ((await listTestCases(transaction, workflowId)).length > MAX_SAVED_CASES)
    throw new CountersignError('too_large', `A workflow has at most ${MAX_SAVED_CASES} saved cases.`);
}
