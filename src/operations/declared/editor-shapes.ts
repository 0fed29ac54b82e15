import { z } from 'zod';
import type { Collection } from '../../definition/catalog.ts';
import { type Workflow, workflowSchema } from '../../definition/workflow.ts';
import { form } from './fields.ts';

const UNFINISHED = ['too_small', 'invalid_format'];

/** Has the shape of a workflow, but a text or a list in it may still be empty or half typed. */
export const draft = z
  .unknown()
  .superRefine((value, context) => {
    for (const { code, path, message } of workflowSchema.safeParse(value).error?.issues ?? []) {
      if (!UNFINISHED.includes(code)) context.addIssue({ code: 'custom', path, message });
    }
  })
  .describe('A workflow as in a file, which may be unfinished') as z.ZodType<Workflow, Workflow>;

const names = z.array(z.string());
const onCollection = z.object({ name: z.string(), collection: z.string() });

export const editorContext = z.object({
  collections: z.array(z.unknown() as z.ZodType<Collection, Collection>),
  segments: z.record(z.string(), names),
  teams: names,
  inboxes: names,
  connectors: names,
  /** An action that computes its form has none here. */
  actions: z.array(onCollection.extend({ idempotent: z.boolean(), form: form.optional() })),
  workflows: z.array(onCollection),
  hasReceipts: z.boolean(),
  hasModel: z.boolean(),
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
});

export const draftDetail = draftSummary.extend({ definition: draft });
