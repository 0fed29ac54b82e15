import { z } from 'zod';
import { valuesSchema } from '../../definition/value.ts';
import { MAX_WRITES } from '../../definition/writes.ts';
import { CHANNELS, REQUEST_STATUSES } from '../../vocabulary.ts';
import { HARMLESS, operation, READ_ONLY } from '../operation.ts';
import {
  change,
  changeSummary,
  comment,
  pageOf,
  paging,
  person,
  recordId,
  timestamp,
  waitSeconds,
} from './fields.ts';
import { filtersAsInList, name } from './records.ts';
import { changedValue, rowLabels, tally } from './run-shapes.ts';

const status = z.enum(REQUEST_STATUSES);
const id = z.int().positive();
const approvalRequestId = z
  .union([z.string(), z.number()])
  .transform(Number)
  .pipe(z.int('must be as it was returned').positive());

export const conflict = z
  .object({
    collectionName: z.string(),
    recordId: z.string(),
    field: z.string(),
    written: changedValue.shape.before,
    current: changedValue.shape.after,
  })
  .describe('A value that has changed since, and is left alone');

export const notUndone = z.object({ activityId: z.number(), label: z.string() });

const undoTerms = z.object({
  activityIds: z.array(z.number()),
  conflicts: z.array(conflict),
  notUndone: z.array(notUndone),
  approvers: z
    .array(
      z.object({
        count: z.number(),
        inbox: z.string().optional(),
        team: z.string().optional(),
        roles: z.array(z.string()).optional(),
        approves: z.string().optional(),
      }),
    )
    .describe('Whom the original needed. If nobody, one person who may make the writes decides'),
  approvedBy: z.array(z.string()),
});

export const approval = z.object({
  id: z.number(),
  status,
  collectionName: z.string(),
  title: z.string(),
  url: z.string(),
  actionName: z.string().describe('Empty for a proposed change'),
  changes: z.array(change).optional().describe('The rows of a proposed change that you may read'),
  changeSummary,
  recordIds: z.array(z.string()),
  recordLabel: z.string().optional().describe('The name of the record, if there is just one'),
  values: valuesSchema,
  files: z.array(
    z.object({
      field: z.string(),
      name: z.string(),
      mimeType: z.string(),
      size: z.number(),
      sha256: z.string().optional(),
      fileHandle: z.string().optional(),
    }),
  ),
  reasoning: z.string().nullable(),
  requestedBy: person.optional(),
  channel: z.enum(CHANNELS),
  client: z.string().nullable(),
  createdAt: timestamp,
  decidedBy: person.optional(),
  decidedAt: timestamp.nullable(),
  comment: z.string().nullable(),
  message: z.string().nullable().describe('What the action answered, or why it failed'),
  revision: z
    .number()
    .describe('How often the request was put again: its records had changed, or a rule asked'),
  changed: z.array(changedValue).optional(),
  undo: undoTerms.optional().describe('Set if it takes back earlier writes'),
  rule: z.string().optional().describe('The rule that wants it approved'),
  approval: tally.optional().describe('Whom that rule asks, and who has agreed'),
  whyNotApprove: z.string().optional(),
});

export const listApprovals = operation({
  name: 'listApprovals',
  summary: 'List your own approval requests, and those that your role may approve',
  method: 'GET',
  path: '/api/approvals',
  access: 'person',
  input: z.object({
    id: id.optional(),
    status: status.optional(),
    mine: z.boolean().optional().describe('Only your own'),
    ...paging,
  }),
  output: pageOf(approval.extend({ rowLabels })),
});

export const tryApproval = operation({
  name: 'tryApproval',
  summary: 'Ask whether the database would refuse a proposed change that you may approve. Nothing is kept',
  method: 'POST',
  path: '/api/approvals/:id/trial',
  access: 'person',
  input: z.strictObject({ id }),
  output: z.object({ refusal: z.string().optional() }),
});

export const decideApproval = operation({
  name: 'decideApproval',
  summary: 'Approve a request, which runs its action or writes its change, or reject it',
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

export const getApproval = operation({
  name: 'getApproval',
  summary: 'Read an approval request',
  method: 'GET',
  path: '/api/approvals/:approvalRequestId',
  access: { tool: 'getApproval', scopes: ['mcp:read'] },
  input: z.strictObject({ approvalRequestId, waitSeconds }),
  output: approval.extend({
    mayDecide: z.array(z.string()).optional().describe('While it is pending: who can approve it'),
  }),
  audit: { type: 'read', label: (input) => `read the approval request ${input.approvalRequestId}` },
  listing: {
    title: 'Read an approval request',
    description:
      'Tells you what became of a request, by its approvalRequestId: who may decide it, or who did and ' +
      'why. Only the status completed means that it was done.',
    annotations: READ_ONLY,
    hasCard: true,
  },
});

export const proposeChange = operation({
  name: 'proposeChange',
  summary: 'Draft a change, for a person to approve',
  method: 'POST',
  path: '/api/approvals',
  status: 201,
  access: { tool: 'proposeChange', scopes: ['mcp:action'] },
  input: z.strictObject({
    writes: z
      .array(
        z.strictObject({
          create: name.optional(),
          update: name.optional(),
          delete: name.optional(),
          id: recordId.optional(),
          where: filtersAsInList,
          as: name.optional(),
          set: valuesSchema.optional(),
          increment: valuesSchema.optional(),
        }),
      )
      .min(1)
      .max(MAX_WRITES),
    reason: z.string().trim().min(1).max(2000).describe('Shown to the approver'),
  }),
  output: z.object({
    approvalRequestId: z.string(),
    url: z.string(),
    mayDecide: z.array(z.string()),
    changeSummary,
    changes: z.array(change),
  }),
  audit: { type: 'write', label: () => 'propose a change' },
  listing: {
    title: 'Propose a change',
    description:
      'Drafts a change and writes nothing. A person sees the rows at url, and one click writes them, all or none. ' +
      'Each write is {create: COLLECTION, set}, {update: COLLECTION, id, set or increment} or {delete: COLLECTION, id}. ' +
      'In place of id, where (a filter) takes every record that matches, up to 10,000. ' +
      `A created row with as: NAME can be named in a later set as "\${{ created.NAME.FIELD }}".`,
    annotations: HARMLESS,
    hasCard: true,
  },
});

export const withdrawApproval = operation({
  name: 'withdrawApproval',
  summary: 'Withdraw a pending request of your own',
  method: 'POST',
  path: '/api/approvals/:approvalRequestId/withdraw',
  access: { tool: 'withdrawApproval', scopes: ['mcp:action'] },
  input: z.strictObject({ approvalRequestId }),
  output: z.object({ approvalRequestId: z.string(), status, url: z.string() }),
  audit: { type: 'write', label: (input) => `withdraw the approval request ${input.approvalRequestId}` },
  listing: {
    title: 'Withdraw an approval request',
    description:
      "Takes back one of the person's pending requests. It then counts as rejected. For a run, use abortWorkflowRun.",
    annotations: HARMLESS,
  },
});
