import { z } from 'zod';
import type { Collection } from '../../definition/catalog.ts';
import { DIFFERENCES } from '../../definition/differences.ts';
import type { Form } from '../../definition/form.ts';
import { ENDINGS } from '../../definition/test-case.ts';
import { valueSchema, valuesSchema } from '../../definition/value.ts';
import type { Workflow, workflowSchema } from '../../definition/workflow.ts';
import { form } from './fields.ts';

/** Only the server knows every kind of step, so it alone looks inside a definition: see `checked-inputs.ts`. */
export const draft = z.unknown().describe('A workflow as in a file, which may be unfinished') as z.ZodType<
  Workflow,
  Workflow
>;

export const finished = z.unknown() as z.ZodType<Workflow, z.input<typeof workflowSchema>>;

const names = z.array(z.string());
const onCollection = z.object({ name: z.string(), collection: z.string() });

export const editorContext = z.object({
  collections: z.array(z.unknown() as z.ZodType<Collection, Collection>),
  segments: z.record(z.string(), names),
  teams: names,
  inboxes: names,
  roles: names,
  calendars: names,
  connectors: names,
  httpConnectors: names,
  hasEmail: z.boolean(),
  /** An action that computes its form has none here. */
  actions: z.array(onCollection.extend({ idempotent: z.boolean(), form: form.optional() })),
  workflows: z.array(onCollection.extend({ inputs: (z.unknown() as z.ZodType<Form, Form>).optional() })),
  hasReceipts: z.boolean(),
  hasModel: z.boolean(),
  needsSecondManager: z.boolean(),
});

export const draftSummary = z.object({
  id: z.string(),
  name: z.string(),
  collectionName: z.string(),
  file: z.string().nullable(),
  version: z.number().nullable(),
  /** Goes up with every change of the draft. A change names the revision that it started from. */
  revision: z.number(),
  isArchived: z.boolean(),
  isAutomated: z.boolean(),
  hasUnpublishedChanges: z.boolean(),
  publishAskedBy: z.string().nullable().describe('Set while it waits for a second manager to publish it'),
  draftedBy: z.string().nullable().describe('Set if an assistant has worked on what is unpublished'),
});

export const draftDetail = draftSummary.extend({ definition: draft });

export const walk = z.object({
  status: z.enum(ENDINGS),
  path: names,
  output: valueSchema.optional(),
  figures: z.array(z.object({ stepIndex: z.number(), title: z.string(), values: valuesSchema })),
  needs: z.array(
    z.object({
      stepName: z.string(),
      stepIndex: z.number(),
      type: z.string(),
      kind: z.enum(['question', 'call', 'event', 'time']),
      title: z.string(),
      prompt: z.string().optional(),
      options: names.optional(),
      form: form.optional(),
      suggested: z.object({ values: valuesSchema.optional() }).optional(),
      call: z.object({ name: z.string(), connector: z.string().optional(), values: valuesSchema }).optional(),
      secondsLeft: z.number().optional(),
    }),
  ),
  misfit: z.string().optional(),
});

export const impact = z.object({
  weakened: z
    .array(z.object({ stepId: z.string(), message: z.string() }))
    .describe('Approvals that weaken, or may'),
  parked: z.array(z.object({ stepId: z.string(), title: z.string(), count: z.number() })),
  comparedRuns: z.number(),
  runs: z
    .array(
      z.object({
        runId: z.number(),
        recordId: z.string(),
        differences: z.array(z.object({ kind: z.enum(DIFFERENCES), message: z.string() })),
      }),
    )
    .describe('Those of the recent runs that would have gone otherwise, or of which that cannot be told'),
});
