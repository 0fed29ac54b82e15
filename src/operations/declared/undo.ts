import { z } from 'zod';
import { operation } from '../operation.ts';
import { conflict, notUndone } from './approvals.ts';
import { change, runId } from './fields.ts';

export const undo = operation({
  name: 'undo',
  summary: 'Ask for the writes of a run, or of one activity entry, to be taken back',
  method: 'POST',
  path: '/api/undo',
  status: 201,
  access: 'person',
  input: z.strictObject({
    runId: runId.optional(),
    activityId: z.int().positive().optional(),
    reason: z.string().trim().min(1).max(2000).describe('Shown to the approvers'),
  }),
  output: z.object({
    approvalRequestId: z.string(),
    url: z.string(),
    changes: z.array(change),
    conflicts: z.array(conflict),
    notUndone: z.array(notUndone),
  }),
  audit: { type: 'write', label: () => 'ask for an undo' },
});
