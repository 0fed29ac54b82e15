import { z } from 'zod';
import type { Workflow } from '../../definition/workflow.ts';
import { operation, READ_ONLY } from '../operation.ts';
import { period, workflowId } from './fields.ts';

const counts = { started: z.number(), finished: z.number(), aborted: z.number() };

const stepFigures = z.object({
  stepId: z.string(),
  title: z.string(),
  asked: z.number(),
  approved: z.number().describe('Answered in any way but by declining'),
  declined: z.number(),
  waiting: z.number(),
  overdue: z.number(),
  waitSeconds: z
    .object({ p50: z.number().nullable(), p90: z.number().nullable() })
    .describe('From a question to its answer. Null while none has been answered'),
});

export const getWorkflowStats = operation({
  name: 'getWorkflowStats',
  summary: "Count each workflow's runs, and say how long its steps waited for people",
  method: 'GET',
  path: '/api/reports/workflows',
  access: { tool: 'getWorkflowStats', scopes: ['mcp:read'] },
  input: z.strictObject({ ...period, workflowId: workflowId.optional() }),
  output: z.object({
    unit: z.enum(['day', 'month']).describe('The length of the periods in `volume`'),
    items: z.array(
      z.object({
        workflowId: z.string(),
        name: z.string(),
        ...counts,
        active: z.number(),
        volume: z.array(z.object({ period: z.iso.date(), ...counts })),
        steps: z.array(stepFigures),
      }),
    ),
  }),
  audit: { type: 'read', label: () => 'read the report on workflows' },
  listing: {
    title: 'Report on workflows',
    description:
      'Counts the runs of each workflow that started in a period, and for each step that asks people: how long ' +
      'answers took (waitSeconds), how many were declined, and how many are waiting or overdue now. Proposals are not in it.',
    annotations: READ_ONLY,
  },
});

export const getWorkflowDiagram = operation({
  name: 'getWorkflowDiagram',
  summary: "Read enough of a workflow's current version to draw it",
  method: 'GET',
  path: '/api/workflows/:id/diagram',
  access: 'person',
  input: z.strictObject({ id: workflowId }),
  output: z.object({ definition: z.unknown() as z.ZodType<Workflow> }),
});
