import { z } from 'zod';
import { filterSchema } from './filter.ts';
import { valueSchema, valuesSchema } from './value.ts';

export const MAX_STEPS_PER_WORKFLOW = 500;
export const MAX_SUB_WORKFLOW_DEPTH = 5;

const name = z.string().min(1).max(200);
const stepId = z.string().min(1).max(100);

export const formFieldSchema = z.strictObject({
  type: z.enum(['string', 'number', 'boolean', 'date']).default('string'),
  required: z.boolean().default(false),
  enum: z
    .array(z.union([z.string(), z.number()]))
    .min(1)
    .optional(),
  label: z.string().optional(),
  description: z.string().optional(),
});

const form = z.record(z.string().min(1), formFieldSchema);

const common = {
  id: stepId,
  title: z.string().optional(),
  prompt: z.string().optional(),
  mode: z.enum(['auto', 'confirm', 'manual']).optional(),
  next: stepId.optional(),
  on: stepId.optional(),
  automaticCompletion: z.boolean().optional(),
  ai: z.boolean().optional(),
  assistantMayAnswer: z.boolean().optional(),
  otherPerson: z.boolean().optional(),
  onDecline: stepId.optional(),
  due: z
    .string()
    .regex(/^[1-9]\d{0,4}[smhdw]$/, 'Write a number and a unit (s, m, h, d or w), such as 2d')
    .optional(),
  onOverdue: stepId.optional(),
};

const option = z.strictObject({ answer: name, when: z.string().optional(), next: stepId.optional() });

export const stepSchema = z.discriminatedUnion('type', [
  z.strictObject({ ...common, type: z.literal('get-data'), fields: z.array(z.string()).min(1).optional() }),
  z.strictObject({
    ...common,
    type: z.literal('load-related-record'),
    relation: name,
    filter: filterSchema.optional(),
  }),
  // `fields` names what the step leaves open for a person, an assistant or the model to fill in.
  z.strictObject({
    ...common,
    type: z.literal('update-data'),
    set: valuesSchema.optional(),
    fields: z.array(z.string()).optional(),
  }),
  z.strictObject({
    ...common,
    type: z.literal('trigger-action'),
    action: name,
    values: valuesSchema.optional(),
  }),
  z.strictObject({
    ...common,
    type: z.literal('mcp-server'),
    connector: name,
    tool: name,
    arguments: valuesSchema.optional(),
    idempotent: z.boolean().optional(),
  }),
  z.strictObject({ ...common, type: z.literal('guideline'), form: form.optional() }),
  z.strictObject({ ...common, type: z.literal('condition'), options: z.array(option).min(1).max(50) }),
  z.strictObject({ ...common, type: z.literal('escalation'), inbox: name }),
  z.strictObject({ ...common, type: z.literal('sub-workflow'), workflow: name }),
  z.strictObject({ ...common, type: z.literal('end'), output: valueSchema.optional() }),
]);

export const triggersSchema = z.strictObject({
  manual: z.boolean().optional(),
  webhook: z.boolean().optional(),
  mcp: z.boolean().optional(),
  fallbackInbox: name.nullable().optional(),
});

export const workflowSchema = z.strictObject({
  id: z.guid().optional(),
  name,
  description: z.string().max(2000).optional(),
  collection: name,
  teams: z.array(name).optional(),
  segments: z.array(name).optional(),
  visible: z.boolean().optional(),
  inputs: form.optional(),
  triggers: triggersSchema.optional(),
  steps: z.array(stepSchema).min(1).max(MAX_STEPS_PER_WORKFLOW),
});

export type Workflow = z.output<typeof workflowSchema>;
export type Step = z.output<typeof stepSchema>;
export type StepType = Step['type'];
export type StepOf<Type extends StepType> = Extract<Step, { type: Type }>;
export type Mode = NonNullable<Step['mode']>;
export type Triggers = z.output<typeof triggersSchema>;
