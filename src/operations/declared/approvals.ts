import { z } from 'zod';
import { valuesSchema } from '../../definition/value.ts';
import { CHANNELS } from '../../vocabulary.ts';
import { operation } from '../operation.ts';
import { comment, pageOf, paging, person, timestamp } from './fields.ts';
import { changedValue } from './run-shapes.ts';

const status = z.enum(['pending', 'running', 'completed', 'failed', 'unknown', 'rejected']);
const id = z.int().positive();

export const approval = z.object({
  id: z.number(),
  status,
  collectionName: z.string(),
  actionName: z.string(),
  recordIds: z.array(z.string()),
  recordLabel: z.string().optional().describe('The name of the record, if there is just one'),
  values: valuesSchema,
  files: z.array(z.object({ field: z.string(), name: z.string(), mimeType: z.string(), size: z.number() })),
  reasoning: z.string().nullable(),
  requestedBy: person.optional(),
  channel: z.enum(CHANNELS),
  client: z.string().nullable(),
  createdAt: timestamp,
  decidedBy: person.optional(),
  decidedAt: timestamp.nullable(),
  comment: z.string().nullable(),
  message: z.string().nullable().describe('What the action answered, or why it failed'),
  revision: z.number().describe('How often the records were found changed, and the request put again'),
  changed: z.array(changedValue).optional(),
  whyNotApprove: z.string().optional(),
});

export const listApprovals = operation({
  name: 'listApprovals',
  summary: 'List your own approval requests, and those that your role may approve',
  method: 'GET',
  path: '/api/approvals',
  access: 'person',
  input: z.object({ status: status.optional(), ...paging }),
  output: pageOf(approval),
});

export const decideApproval = operation({
  name: 'decideApproval',
  summary: 'Approve a request, which runs its action, or reject it',
  method: 'POST',
  path: '/api/approvals/:id/decision',
  access: 'person',
  input: z.strictObject({
    id,
    decision: z.enum(['approve', 'reject']),
    comment,
    revision: z.int().min(0).optional().describe('The revision that you saw'),
  }),
  output: approval,
  audit: { type: 'write', label: (input) => `${input.decision} the approval request ${input.id}` },
});
