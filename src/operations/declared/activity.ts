import { z } from 'zod';
import { ACTIVITY_STATUSES, CHANNELS } from '../../vocabulary.ts';
import { operation, READ_ONLY } from '../operation.ts';
import { change, cursor, nothing, pageOf, paging, period, recordId, runId, timestamp } from './fields.ts';
import { collectionName, name, timeZone } from './records.ts';
import { changedValue } from './run-shapes.ts';

const activityFilter = {
  userId: z.int().optional(),
  client: z.string().optional(),
  channel: z.enum(CHANNELS).optional(),
  type: z.enum(['read', 'write']).optional(),
  collectionName: z.string().optional(),
  recordId: recordId.optional(),
  earlierRows: z
    .boolean()
    .optional()
    .describe('With recordId: also the entries of deleted rows that had this id'),
  runId: runId.optional(),
  from: z.iso.datetime({ offset: true }).optional(),
  to: z.iso.datetime({ offset: true }).optional(),
};

export const activityEntry = z.object({
  id: z.number(),
  label: z.string(),
  action: z.string(),
  type: z.enum(['read', 'write']),
  status: z.enum(ACTIVITY_STATUSES),
  channel: z.enum(CHANNELS),
  userId: z.number().nullable(),
  userEmail: z.string().optional(),
  client: z.string().nullable(),
  proposedBy: z.string().optional().describe('The assistant that asked for what a person decided here'),
  collectionName: z.string().nullable(),
  recordIds: z.array(z.string()),
  runId: z.number().nullable(),
  approvalRequestId: z.number().nullable(),
  detail: z.string().nullable(),
  createdAt: timestamp,
  changes: z.array(change).optional(),
  isUndoable: z
    .literal(true)
    .optional()
    .describe('It wrote rows, and nobody has asked for that to be undone'),
  undo: z
    .object({ approvalRequestId: z.number(), isOpen: z.boolean() })
    .optional()
    .describe('The request that takes it back'),
  changedOutside: z
    .array(
      z.object({
        field: z.string(),
        written: changedValue.shape.before,
        found: changedValue.shape.after,
        foundByEntryId: z.number().nullable().describe("Null if it is today's value"),
      }),
    )
    .optional()
    .describe(
      "In one record's history: values that this entry wrote, and that then changed outside Countersign",
    ),
  isDamaged: z.literal(true).optional().describe('Its records or values were altered, and cannot be read'),
});

export const listActivity = operation({
  name: 'listActivity',
  summary: 'List the activity log, as far as your role may read the records that it names',
  method: 'GET',
  path: '/api/activity',
  access: 'person',
  input: z.object({ ...activityFilter, ...paging }),
  output: pageOf(activityEntry),
});

export const listActivityEntries = operation({
  name: 'listActivityEntries',
  summary: 'List the activity log in brief, as the tool `listActivity` does',
  method: 'GET',
  path: '/api/activity/entries',
  access: { tool: 'listActivity', scopes: ['mcp:read'] },
  input: z.strictObject({
    user: z.union([name, z.int()]).transform(String).optional().describe('An email address, or me'),
    collectionName: collectionName.optional(),
    ...period,
    timeZone,
    changesOnly: z.boolean().optional().describe('Leave out reads and refusals'),
    cursor,
  }),
  output: z.object({
    entries: z.array(
      activityEntry.extend({
        rowCount: z.number().optional().describe('Set if only its first rows are listed'),
      }),
    ),
    nextCursor: z.string().nullable(),
    note: z.string().optional(),
  }),
  audit: { type: 'read', label: () => 'read the activity log' },
  listing: {
    title: 'List activity',
    description:
      'Lists who did what through Countersign, newest first, with the values before and after. A proposal is no write until approved.',
    annotations: READ_ONLY,
  },
});

export const listRecordChanges = operation({
  name: 'listRecordChanges',
  summary: 'List who did what to one record, newest first',
  method: 'GET',
  path: '/api/data/changes',
  access: { tool: 'listRecordChanges', scopes: ['mcp:read'] },
  input: z.strictObject({ collectionName, recordId, cursor }),
  output: z.object({
    changes: z.array(activityEntry),
    nextCursor: z.string().nullable(),
    note: z.string().optional(),
  }),
  audit: { type: 'read', label: (input) => `read the changes of a record of "${input.collectionName}"` },
  listing: {
    title: "List a record's changes",
    description:
      'Lists who changed a record through Countersign, when, and from what to what, newest first. Changes that ' +
      'other programs made have no entry, but changedOutside marks those to a value that an entry wrote.',
    annotations: READ_ONLY,
  },
});

export const getRecordStamp = operation({
  name: 'getRecordStamp',
  summary: 'Get a value that differs once Countersign has changed a record',
  method: 'GET',
  path: '/api/data/stamp',
  access: 'person',
  input: z.strictObject({ collectionName, recordId }),
  output: z.object({ stamp: z.string() }),
});

export const getAuditStatus = operation({
  name: 'getAuditStatus',
  summary: "Verify the activity log's seal; a long log answers `checking` until that is done",
  method: 'GET',
  path: '/api/activity/status',
  access: 'person',
  input: nothing,
  output: z.object({
    state: z.enum(['verified', 'broken', 'checking']),
    checkedAt: timestamp.optional(),
    verifiedEntries: z.number().optional(),
    unsealedEntries: z.number().optional(),
    problem: z.string().optional(),
    entryId: z.number().optional(),
    entryIds: z.array(z.number()).optional(),
    checkpoint: z.string().nullable().optional(),
  }),
});
