import { z } from 'zod';
import { valueSchema } from '../../definition/value.ts';
import { RUN_STATUSES } from '../../machine/run.ts';
import { MAX_BATCH } from '../../vocabulary.ts';
import { FAR_REACHING, operation } from '../operation.ts';
import { inputs, recordId, waitSeconds, workflowId } from './fields.ts';
import { filtersAsInList, segment } from './records.ts';
import { BASE, overMcp, requestKey } from './workflow-tools.ts';

export const triggerWorkflowBatch = operation({
  name: 'triggerWorkflowBatch',
  summary: 'Start a workflow on many records, as an assistant',
  method: 'POST',
  path: `${BASE}/:workflowId/batch`,
  status: 202,
  access: overMcp('triggerWorkflowBatch', 'mcp:action'),
  input: z
    .strictObject({
      workflowId,
      recordIds: z.array(recordId).min(1).max(MAX_BATCH).optional(),
      segment,
      filters: filtersAsInList,
      inputs,
      idempotencyKey: requestKey,
      waitSeconds,
    })
    .refine(
      (input) => [input.recordIds, input.segment, input.filters].filter(Boolean).length === 1,
      'Give exactly one of recordIds, segment and filters',
    ),
  output: z.object({
    runs: z.array(
      z.object({
        recordId: z.string(),
        runId: z.string(),
        status: z.enum(RUN_STATUSES),
        output: valueSchema.optional(),
      }),
    ),
    refused: z.array(z.object({ recordId: z.string(), reason: z.string() })),
  }),
  audit: {
    type: 'write',
    label: (input) => `call triggerWorkflowBatch with the workflow ${input.workflowId}`,
  },
  listing: {
    title: 'Start a workflow on many records',
    description:
      'As triggerWorkflow, for each record that exactly one of recordIds, segment or filters names. Those that cannot ' +
      'start come back in refused. A batch past the limits starts nothing.',
    annotations: FAR_REACHING,
  },
});
