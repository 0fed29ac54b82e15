import { z } from 'zod';
import { formSchema } from './form.ts';
import { type Step, type StepType, stepSchema } from './kinds/all.ts';
import { name } from './kinds/common-keys.ts';
import { triggersSchema } from './triggers/all.ts';

export type { Mode } from './kinds/common-keys.ts';
export type { Step, StepType };

export const MAX_STEPS_PER_WORKFLOW = 500;
export const MAX_SUB_WORKFLOW_DEPTH = 5;

export const workflowSchema = z.strictObject({
  id: z.guid().optional(),
  name,
  description: z.string().max(2000).optional(),
  /** Empty for a workflow that runs on no record. */
  collection: z.string().max(200).default(''),
  teams: z.array(name).optional(),
  segments: z.array(name).optional(),
  visible: z.boolean().optional(),
  inputs: formSchema.optional(),
  triggers: triggersSchema.optional(),
  steps: z.array(stepSchema).min(1).max(MAX_STEPS_PER_WORKFLOW),
});

export type Workflow = z.output<typeof workflowSchema>;
export type StepOf<Type extends StepType> = Extract<Step, { type: Type }>;

/** What a version or a draft holds: the id and the triggers belong to the workflow and outlive its versions. */
export function definitionOf({ id: _id, triggers: _triggers, ...definition }: Workflow): Workflow {
  return definition;
}
