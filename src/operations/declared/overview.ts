import { z } from 'zod';
import { operation, READ_ONLY } from '../operation.ts';
import { cursor, nothing, pageOf, recordId, timestamp, workflowId } from './fields.ts';
import { collectionName, name, permissions } from './records.ts';

export const getOverview = operation({
  name: 'getOverview',
  summary: 'Say who you are, and what you can reach',
  method: 'GET',
  path: '/api/overview',
  access: { tool: 'getOverview', scopes: ['mcp:read'] },
  input: nothing,
  output: z.object({
    user: z.object({
      id: z.number(),
      email: z.string(),
      level: z.string(),
      role: z.string(),
      team: z.string(),
      teams: z.array(z.string()),
    }),
    inboxes: z.array(z.object({ name: z.string(), count: z.number(), hasMore: z.boolean() })),
    collections: z.array(z.object({ name: z.string(), can: permissions, segments: z.array(z.string()) })),
    now: timestamp,
  }),
  audit: { type: 'read', label: () => 'read the overview' },
  listing: {
    title: 'Get an overview',
    description:
      'Start here: the person you act for, their inboxes, and the collections with what they can do on each.',
    annotations: READ_ONLY,
  },
});

export const task = z.object({
  kind: z.enum(['run', 'approval']),
  runId: z.string().optional(),
  stepIndex: z.number().optional(),
  approvalRequestId: z.string().optional(),
  title: z.string(),
  status: z.enum(['waiting', 'failed']),
  workflowName: z.string().optional(),
  actionName: z.string().optional(),
  collectionName: z.string(),
  recordId: z.string().optional(),
  recordLabel: z.string().optional(),
  inbox: z.string().optional(),
  assignee: z.string().optional(),
  since: timestamp,
  dueAt: timestamp.optional(),
  isOverdue: z.boolean(),
  isApproval: z.boolean(),
  isBranch: z.boolean().optional(),
  url: z.string(),
});

export const listTasks = operation({
  name: 'listTasks',
  summary: 'List the runs and approval requests in your inboxes, oldest first',
  method: 'GET',
  path: '/api/tasks',
  access: { tool: 'listTasks', scopes: ['mcp:read'] },
  input: z.strictObject({ inbox: name.optional(), overdue: z.boolean().optional(), cursor }),
  output: z.object({ tasks: z.array(task), nextCursor: z.string().nullable() }),
  audit: { type: 'read', label: () => 'listed tasks' },
  listing: {
    title: 'List tasks',
    description:
      "Lists the runs and approval requests that wait in the person's inboxes, oldest first. They handle each at its url. You can read only the runs that listWorkflowRuns has.",
    annotations: READ_ONLY,
  },
});

export const searchTasks = operation({
  name: 'searchTasks',
  summary: 'Search, filter and sort what waits in your inboxes',
  method: 'GET',
  path: '/api/inbox',
  access: 'person',
  input: z.strictObject({
    inbox: name.optional(),
    workflowId: workflowId.optional(),
    show: z.enum(['mine', 'overdue', 'failed', 'approvals', 'requested']).optional(),
    search: name.optional(),
    order: z.enum(['oldest', 'newest', 'due']).default('oldest'),
    cursor: z
      .string()
      .regex(/^\d{1,15}(-\d{1,16})?$/, 'must be the nextCursor of the page before')
      .optional(),
  }),
  output: pageOf(
    task.extend({
      ownersLabel: z
        .string()
        .optional()
        .describe('For a record with no name: that of one which it refers to'),
      hasVoted: z.boolean().optional().describe('You have approved it, and it waits for others'),
    }),
  ),
});

export const listRecordTasks = operation({
  name: 'listRecordTasks',
  summary: 'List the open tasks on a record and on its related records',
  method: 'GET',
  path: '/api/record-tasks',
  access: 'person',
  input: z.strictObject({ collectionName, recordId, cursor }),
  output: pageOf(task),
});
