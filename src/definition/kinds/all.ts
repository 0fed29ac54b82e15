import { z } from 'zod';
import { change } from './change.ts';
import { condition } from './condition.ts';
import { email } from './email.ts';
import { end } from './end.ts';
import { escalation } from './escalation.ts';
import { forEach } from './for-each.ts';
import { getData } from './get-data.ts';
import { guideline } from './guideline.ts';
import { http } from './http.ts';
import type { Description } from './kind.ts';
import { loadRelatedRecord } from './load-related-record.ts';
import { mcpServer } from './mcp-server.ts';
import { parallel } from './parallel.ts';
import { query } from './query.ts';
import { subWorkflow } from './sub-workflow.ts';
import { triggerAction } from './trigger-action.ts';
import { updateData } from './update-data.ts';
import { wait } from './wait.ts';

/** In the order of the editor's palette. */
const KINDS = [
  getData,
  loadRelatedRecord,
  query,
  updateData,
  change,
  triggerAction,
  mcpServer,
  http,
  email,
  guideline,
  condition,
  escalation,
  wait,
  parallel,
  subWorkflow,
  forEach,
  end,
];

type Schema = (typeof KINDS)[number]['schema'];

export const stepSchema = z.discriminatedUnion(
  'type',
  KINDS.map(({ schema }) => schema) as [Schema, ...Schema[]],
);

export type Step = z.output<Schema>;
export type StepType = Step['type'];

export const STEP_TYPES: StepType[] = KINDS.map(({ schema }) => schema.shape.type.value);

const KIND_BY_TYPE = new Map<string, unknown>(KINDS.map((kind) => [kind.schema.shape.type.value, kind]));

/** A page that was loaded before the server's upgrade still draws a kind that it does not know. */
const UNKNOWN_KIND: unknown = {
  ...guideline,
  name: 'Step',
  icon: 'workflow',
  keys: {},
  mode: { default: 'auto' },
};

/** Its functions take only a step of that same type. */
export function kindOf({ type }: { type: string }): Description<Step> {
  return (KIND_BY_TYPE.get(type) ?? UNKNOWN_KIND) as Description<Step>;
}
