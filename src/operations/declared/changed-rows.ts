import { z } from 'zod';
import { MAX_WRITES } from '../../definition/writes.ts';
import { operation } from '../operation.ts';
import { change, cursor, pageOf, runId } from './fields.ts';

const paging = { limit: z.int().min(1).max(MAX_WRITES).default(50), cursor };

export const listRunChanges = operation({
  name: 'listRunChanges',
  summary: 'List all the rows that a step proposes or has written',
  method: 'GET',
  path: '/api/runs/:id/changes',
  access: 'person',
  input: z.strictObject({ id: runId, stepIndex: z.int().min(0), ...paging }),
  output: pageOf(change),
});

export const listApprovalChanges = operation({
  name: 'listApprovalChanges',
  summary: 'List all the rows of a proposed change',
  method: 'GET',
  path: '/api/approvals/:id/changes',
  access: 'person',
  input: z.strictObject({
    id: z.int().positive(),
    revision: z.int().min(0).optional().describe('The revision that you saw'),
    ...paging,
  }),
  output: pageOf(change),
});
