import { z } from 'zod';
import { operation, READ_ONLY } from '../operation.ts';
import { form, workflowId } from './fields.ts';
import { BASE, overMcp } from './workflow-tools.ts';

export const outlinedStep = z.object({
  id: z.string(),
  title: z.string(),
  type: z.string(),
  effect: z.enum(['changes records', 'acts outside']).optional(),
  runsWorkflow: z.string().optional(),
  needs: z.string().optional().describe('Who must answer it, if anybody'),
  branches: z.array(z.object({ kind: z.string(), answer: z.string().optional(), to: z.string() })),
});

export const describeWorkflow = operation({
  name: 'describeWorkflow',
  summary: "Outline a workflow's steps, as an assistant",
  method: 'GET',
  path: `${BASE}/:workflowId/outline`,
  access: overMcp('describeWorkflow', 'mcp:read'),
  input: z.strictObject({ workflowId }),
  output: z.object({
    workflowId: z.string(),
    name: z.string(),
    description: z.string().optional(),
    collectionName: z.string(),
    segments: z.array(z.string()),
    inputs: form.optional(),
    steps: z.array(outlinedStep),
    subWorkflows: z.array(z.object({ name: z.string(), steps: z.array(outlinedStep) })).optional(),
  }),
  audit: { type: 'read', label: (input) => `read the outline of the workflow ${input.workflowId}` },
  listing: {
    title: 'Describe a workflow',
    description:
      "Outlines a workflow's steps and branches, the segments that it runs on, and where it needs whom.",
    annotations: READ_ONLY,
  },
});
