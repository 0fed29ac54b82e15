import { z } from 'zod';
import { valuesSchema } from '../../definition/value.ts';
import { HARMLESS, operation } from '../operation.ts';
import { workflowId } from './fields.ts';
import { overMcp } from './workflow-tools.ts';

const problem = z.object({
  in: z.enum(['yaml', 'tests']),
  line: z.number(),
  severity: z.literal('warning').optional(),
  message: z.string(),
  suggestion: z.string().optional(),
});

export const draftWorkflow = operation({
  name: 'draftWorkflow',
  summary: 'Save a draft of a workflow, check it and run its cases; or read the guide to writing one',
  method: 'POST',
  path: '/api/editor/drafts',
  access: overMcp('draftWorkflow', 'mcp:draft'),
  input: z.strictObject({
    yaml: z.string().optional().describe('The whole workflow'),
    tests: z
      .union([z.string(), z.array(valuesSchema).transform((cases) => JSON.stringify(cases, null, 1))])
      .optional()
      .describe('Its test cases, as a YAML list. Left out, those sent before are run'),
    workflowId: workflowId.optional().describe('The workflow to change. Alone, it returns its yaml'),
  }),
  output: z.object({
    guide: z.string().optional(),
    workflowId: z.string().optional(),
    url: z.string().optional(),
    yaml: z.string().optional(),
    problems: z.array(problem).optional(),
    cases: z
      .array(
        z.object({
          name: z.string(),
          status: z.enum(['passed', 'failed', 'not-run']),
          message: z.string().optional(),
        }),
      )
      .optional(),
    next: z.string().optional().describe('What to do now'),
  }),
  audit: { type: 'write', label: () => 'draft a workflow' },
  listing: {
    title: 'Draft a workflow',
    description:
      'Call it first with no arguments, for the guide to the language and to this project. Then send yaml and ' +
      'tests: it saves a draft, checks it and runs the cases, with every write rolled back. Mend what comes back ' +
      'and send it again with workflowId. It never publishes: a person does, at url.',
    annotations: HARMLESS,
  },
});
