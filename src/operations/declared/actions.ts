import { z } from 'zod';
import { FORM_TYPES } from '../../definition/form-schema.ts';
import { valueSchema, valuesSchema } from '../../definition/value.ts';
import { FAR_REACHING, operation, READ_ONLY } from '../operation.ts';
import { comment, fieldRules, idempotencyKey, recordId } from './fields.ts';
import { collectionName, MAX_RECORD_IDS, name } from './records.ts';

const call = {
  collectionName,
  actionName: name.describe('From describeCollection'),
  recordIds: z
    .array(recordId)
    .max(MAX_RECORD_IDS)
    .nullable()
    .default(null)
    .describe('One id; several for a bulk action; null for a global one'),
  values: valuesSchema.optional().describe("Values for the action's form, by field name"),
};

export const getActionForm = operation({
  name: 'getActionForm',
  summary: "Read an action's form, given the values so far",
  method: 'POST',
  path: '/api/actions/form',
  access: { tool: 'getActionForm', scopes: ['mcp:read'] },
  input: z.strictObject(call),
  output: z.object({
    fields: z.array(
      z.object({
        name: z.string(),
        type: z.enum(FORM_TYPES),
        isRequired: z.boolean(),
        enumValues: z.array(z.union([z.string(), z.number()])).optional(),
        label: z.string().optional(),
        description: z.string().optional(),
        ...fieldRules,
        value: valueSchema.optional(),
        problem: z.string().optional().describe('Why the given value was not accepted'),
      }),
    ),
    canExecute: z.boolean(),
    requiredFields: z.array(z.string()).describe('Required fields that still lack a valid value'),
    skippedFields: z.array(z.string()).describe('Given values that the form has no field for'),
    needsApproval: z.boolean(),
  }),
  audit: { type: 'read', label: (input) => `read the form of the action "${input.actionName}"` },
  listing: {
    title: "Read an action's form",
    description:
      'Returns the fields of the form of an action, and changes nothing. More fields can appear as values are filled in, so call it again with ' +
      'your values until canExecute is true, then call executeAction. A field of type file takes the fileHandle of ' +
      'requestActionFileUpload.',
    annotations: READ_ONLY,
  },
});

export const executeAction = operation({
  name: 'executeAction',
  summary: 'Run an action, or ask for its approval',
  method: 'POST',
  path: '/api/actions/execute',
  access: { tool: 'executeAction', scopes: ['mcp:action', 'mcp:write'] },
  input: z.strictObject({
    ...call,
    reasoning: comment.describe('Why you run it. Shown to the person who approves it'),
    idempotencyKey: idempotencyKey.optional().describe('A repeat with it runs nothing again'),
  }),
  output: z.object({
    success: z.boolean().optional(),
    approvalRequestId: z.string().optional(),
    message: z.string(),
  }),
  audit: { type: 'write', label: (input) => `run the action "${input.actionName}"` },
  listing: {
    title: 'Run an action',
    description:
      'Runs an action (a function that the company wrote, such as a refund) on records. It can change data and reach ' +
      'outside systems. Check the values with getActionForm first. If the result has approvalRequestId, the action ' +
      'has not run: it waits for a person to approve it, which you cannot do. Do not call again: getApproval follows it.',
    annotations: FAR_REACHING,
  },
});
