import { z } from 'zod';
import { HARMLESS, operation } from '../operation.ts';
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

export const proposeUndo = operation({
  name: 'proposeUndo',
  summary: 'The same as `undo`, and open to assistants',
  method: 'POST',
  status: 201,
  input: undo.input,
  audit: undo.audit,
  path: '/api/approvals/undo',
  access: { tool: 'proposeUndo', scopes: ['mcp:action'] },
  output: undo.output.extend({ mayDecide: z.array(z.string()) }),
  listing: {
    title: 'Propose an undo',
    description:
      'Drafts the change that takes back what an ended run (runId) or one write (activityId, from listActivity) ' +
      'did to records. A person approves it at url. Emails and outside calls stay, and are listed in notUndone.',
    annotations: HARMLESS,
    hasCard: true,
  },
});
