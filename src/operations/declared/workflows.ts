import { z } from 'zod';
import { shownTriggersSchema, triggersSchema } from '../../definition/triggers/all.ts';
import type { Schedule } from '../../definition/triggers/schedule.ts';
import type { Watch } from '../../definition/triggers/watch.ts';
import { valueSchema, valuesSchema } from '../../definition/value.ts';
import { operation } from '../operation.ts';
import {
  form,
  idempotencyKey,
  inputs,
  nothing,
  pageOf,
  paging,
  recordId,
  recordIdIfAny,
  runIdAsText,
  timestamp,
  workflowId,
} from './fields.ts';
import { preview, runReceipt } from './run-shapes.ts';

function standing<Options>() {
  return z
    .object({
      options: z.unknown() as z.ZodType<Options>,
      /** A schedule's times, in words. */
      when: z.string().optional(),
      /** The next due time, or the watch's next look. */
      nextAt: timestamp.nullable(),
      lastFiredAt: timestamp.nullable(),
      /** Runs that wait for their turn under the limits. */
      owedRuns: z.number(),
      isFailing: z.boolean(),
      warning: z.string().optional(),
      lastError: z.string().nullable(),
      lastErrorAt: timestamp.nullable(),
    })
    .optional();
}

export const workflow = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string().optional(),
  collectionName: z.string(),
  version: z.number(),
  file: z.string().nullable(),
  visible: z.boolean(),
  teams: z.array(z.string()).optional(),
  segments: z.array(z.string()).optional(),
  inputs: form.optional(),
  triggers: shownTriggersSchema,
  standings: z.object({ schedule: standing<Schedule>(), watch: standing<Watch>() }).optional(),
  /** Why it cannot be started, if it cannot. */
  problem: z.string().optional(),
  webhookUrl: z.string().optional(),
  createdAt: timestamp,
});

export const browseWorkflows = operation({
  name: 'browseWorkflows',
  summary: 'List workflows; with a collection and a record, those that you can start on it',
  method: 'GET',
  path: '/api/workflows',
  access: 'person',
  input: z.object({ collectionName: z.string().optional(), recordId: recordId.optional(), ...paging }),
  output: pageOf(workflow),
});

export const getWorkflow = operation({
  name: 'getWorkflow',
  summary: 'Read a workflow',
  method: 'GET',
  path: '/api/workflows/:id',
  access: 'person',
  input: z.object({ id: workflowId }),
  output: workflow,
});

export const updateTriggers = operation({
  name: 'updateTriggers',
  summary: "Change some of a workflow's triggers",
  method: 'PATCH',
  path: '/api/workflows/:id/triggers',
  access: 'manage-workflows',
  input: triggersSchema.extend({ id: workflowId }),
  output: workflow,
  audit: { type: 'write', label: ({ id }) => `change the triggers of the workflow ${id}` },
});

export const getTriggerChoices = operation({
  name: 'getTriggerChoices',
  summary: "Name the segments and service users that a workflow's schedule or watch can use",
  method: 'GET',
  path: '/api/workflows/:id/trigger-choices',
  access: 'manage-workflows',
  input: z.object({ id: workflowId }),
  output: z.object({ segments: z.array(z.string()), serviceUsers: z.array(z.string()) }),
});

export const setWorkflowVisibility = operation({
  name: 'setWorkflowVisibility',
  summary: 'Show or hide a workflow in the web app',
  method: 'PUT',
  path: '/api/workflows/:id/visibility',
  access: 'edit-workflows',
  input: z.strictObject({ id: workflowId, visible: z.boolean() }),
  output: workflow,
  audit: { type: 'write', label: ({ id }) => `show or hide the workflow ${id}` },
});

export const replaceWebhookUrl = operation({
  name: 'replaceWebhookUrl',
  summary: 'Generate a new webhook URL; the old one stops working at once',
  method: 'POST',
  path: '/api/workflows/:id/webhook-url',
  access: 'manage-workflows',
  input: z.object({ id: workflowId }),
  output: z.object({ webhookUrl: z.string() }),
  audit: { type: 'write', label: ({ id }) => `replace the webhook URL of the workflow ${id}` },
});

export const startRun = operation({
  name: 'startRun',
  summary: 'Start a workflow on a record by hand',
  method: 'POST',
  path: '/api/workflows/:id/runs',
  status: 202,
  access: 'person',
  input: z.strictObject({
    id: workflowId,
    recordId: recordIdIfAny,
    inputs,
    idempotencyKey: idempotencyKey.optional(),
  }),
  output: runReceipt,
  numericRunId: true,
  audit: { type: 'write', label: ({ id }) => `start the workflow ${id}` },
});

export const previewRun = operation({
  name: 'previewRun',
  summary: 'See what a manual start would do',
  method: 'POST',
  path: '/api/workflows/:id/preview',
  access: 'person',
  input: z.strictObject({ id: workflowId, recordId: recordIdIfAny, inputs }),
  output: preview,
  audit: { type: 'read', label: ({ id }) => `previewed the workflow ${id}` },
});

export const callWebhook = operation({
  name: 'callWebhook',
  summary: 'Start a workflow from an outside system',
  method: 'POST',
  path: '/api/webhooks/workflow/:signedId',
  status: 202,
  access: 'webhook',
  input: z.object({
    signedId: z.string(),
    record_id: recordIdIfAny,
    inputs: valuesSchema.optional(),
    idempotencyKey: idempotencyKey.optional().describe('Sent as the header Idempotency-Key'),
  }),
  output: z.object({ runId: runIdAsText }),
  numericRunId: true,
  audit: { type: 'write', label: () => 'call a webhook' },
});

export const sendEvent = operation({
  name: 'sendEvent',
  summary: 'Send an event to the runs that wait for its name and key',
  method: 'POST',
  path: '/api/webhooks/event/:name',
  status: 202,
  access: 'webhook',
  input: z.strictObject({
    name: z.string().min(1).max(200),
    key: z
      .union([z.string().max(1000), z.number()])
      .transform(String)
      .default(''),
    data: valueSchema.default(null),
    idempotencyKey: idempotencyKey.optional().describe('Sent as the header Idempotency-Key'),
  }),
  output: nothing,
  audit: { type: 'write', label: () => 'send an event' },
});
