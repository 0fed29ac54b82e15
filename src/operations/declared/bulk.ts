import { z } from 'zod';
import { BULK_ACTIONS, MAX_BULK_RUNS } from '../../vocabulary.ts';
import { operation } from '../operation.ts';
import { comment, runId } from './fields.ts';
import { runFilter } from './runs.ts';

export const steerRuns = operation({
  name: 'steerRuns',
  summary: 'Retry or abort many runs, or move them to the current version',
  method: 'POST',
  path: '/api/runs/bulk',
  access: 'person',
  input: z.strictObject({
    action: z.enum(BULK_ACTIONS),
    filter: runFilter
      .extend({ runIds: z.array(runId).max(MAX_BULK_RUNS).optional() })
      .refine(
        ({ runIds, ...rest }) => !runIds || Object.values(rest).every((value) => value === undefined),
        'must have either runIds or other filters',
      ),
    dryRun: z.boolean().default(false).describe('Say what would be done, and do nothing'),
    reason: comment.describe('For an abort'),
  }),
  output: z.object({
    done: z.array(z.number()),
    refused: z.array(z.object({ runId: z.number(), reason: z.string() })),
  }),
  audit: { type: 'write', label: ({ action }) => `${action} runs in bulk` },
});
