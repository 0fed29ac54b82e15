import { z } from 'zod';
import { valuesSchema } from '../../definition/value.ts';
import type { Workflow } from '../../definition/workflow.ts';
import { RUN_STATUSES } from '../../machine/run.ts';
import { TRIGGER_TYPES } from '../../vocabulary.ts';
import { operation } from '../operation.ts';
import {
  change,
  changeSummary,
  comment,
  form,
  nothing,
  pageOf,
  paging,
  period,
  person,
  recordId,
  runId,
  timestamp,
  waitSeconds,
  withoutNul,
  workflowId,
} from './fields.ts';
import { changedValue, historyEntry, reply, rowLabels, run, tally, vote, WIRE_STATES } from './run-shapes.ts';

export const listedRun = run.extend({
  workflowName: z.string(),
  /** Where the run stands for this caller. The inbox, the assignee and a detail's `task` are this entry's. */
  stepIndex: z.number(),
  /** A name for the record, if it has one and the caller may read it. */
  recordLabel: z.string().optional(),
  startedBy: person.optional(),
  client: z.string().nullable(),
  inbox: z.string().nullable(),
  assignee: person.optional(),
  parkedAt: timestamp.nullable(),
  dueAt: timestamp.nullable(),
});

const call = z.object({
  name: z.string(),
  connector: z.string().optional(),
  values: valuesSchema,
  /** Of an email in Markdown: its body as it is sent. */
  html: z.string().optional(),
});

const effect = z.object({
  change: change.optional(),
  changes: z.array(change).optional(),
  changeSummary,
  call: call.optional(),
});

const stepDetail = historyEntry.extend({
  enteredAt: timestamp,
  /** The `stepIndex` of the sub-workflow step that this entry ran inside. */
  frame: z.number().optional(),
  /** Absent on the run's first thread. A branch is named by the `stepIndex` of its first entry. */
  thread: z.number().optional(),
  /** Whether a thread stands at this entry, and if it is paused for a time, until when. */
  isCurrent: z.boolean(),
  wakeAt: timestamp.optional(),
  answeredBy: person.optional(),
  votes: z.array(vote).optional(),
  mayRevise: z.boolean(),
  /** Whether it wrote or called something, which no revision or abort undoes. */
  performed: z.boolean(),
  /** It was passed over, since an earlier entry had done it. */
  isSkipped: z.boolean().optional(),
  /** True when the keys below are left out because the caller may not read their records. */
  isWithheld: z.boolean(),
  title: z.string().optional(),
  record: z.object({ collection: z.string(), id: z.string(), label: z.string().optional() }).optional(),
  result: valuesSchema.optional(),
  ...effect.shape,
  /** Its question as it was shown, what that proposed if it was not performed, and why it was asked again. */
  prompt: z.string().optional(),
  proposed: effect.optional(),
  changed: z.array(changedValue).optional(),
  comment: z.string().optional(),
  reasoning: z.string().optional(),
});

const task = z.object({
  stepIndex: z.number(),
  kind: z.enum(['confirm', 'choice', 'record', 'form', 'escalation', 'approval', 'reconnect', 'go-ahead']),
  title: z.string(),
  prompt: z.string().optional(),
  options: z.array(z.string()).optional(),
  candidates: z
    .array(z.object({ id: z.string(), label: z.string().optional(), values: valuesSchema }))
    .optional(),
  form: form.optional(),
  suggested: z.object({ answer: z.string().optional(), values: valuesSchema.optional() }).optional(),
  /** What confirming would write or call. `before` also holds the fields that `form` leaves open. */
  change: change.optional(),
  /** For a `change` step, in place of `change`. */
  changes: z.array(change).optional(),
  changeSummary,
  call: call.optional(),
  /** A vote with another answer or other values than `suggested` replaces the `votes` so far. */
  approval: tally.optional(),
  /** The rule that asks for `approval`, where that is not the step's own. */
  rule: z.string().optional(),
  remindAt: timestamp.optional(),
  /** Who else may answer: from `at` on, or else already. */
  escalation: z
    .object({ inbox: z.string().optional(), roles: z.array(z.string()).optional(), at: timestamp.optional() })
    .optional(),
  /** For `reconnect`: the connector to sign in to again. */
  connector: z.string().optional(),
  /** For `reconnect`: whose sign-in the run waits for. */
  signsIn: person.optional(),
  /** Why it is asked again. */
  changed: z.array(changedValue).optional(),
});

export const runDetail = listedRun.extend({
  definition: z.unknown() as z.ZodType<Workflow>,
  record: valuesSchema.optional(),
  inputs: valuesSchema.optional(),
  steps: z.array(stepDetail),
  task: task.optional(),
  rowLabels,
  /** What people did to the run, oldest first, as the activity log has it. */
  interventions: z.array(
    z.object({
      id: z.number(),
      at: timestamp,
      by: person.optional(),
      client: z.string().optional(),
      label: z.string(),
      reason: z.string().optional(),
    }),
  ),
  /** Set if the run can perform no further step, because its user or their token is no longer valid. */
  whyStranded: z.string().optional(),
  isOutcomeUnknown: z.boolean(),
  /** The workflow's current version, if the run is parked on another. */
  currentVersion: z.number().optional(),
  /** Each is absent if the caller may, and otherwise says why not. */
  whyNotAnswer: z.string().optional(),
  whyNotDecline: z.string().optional(),
  undos: z.array(z.object({ approvalRequestId: z.number(), isOpen: z.boolean() })).optional(),
  whyNotSteer: z.string().optional(),
});

const STARTER_RULE = 'must be "me", an email address or the id of a user';

export const runFilter = z.strictObject({
  workflowId: workflowId.optional(),
  version: z.int32().positive().optional(),
  runState: z.enum(WIRE_STATES).optional(),
  status: z.enum(RUN_STATUSES).optional(),
  stepId: withoutNul.min(1).max(200).optional().describe('The step at which a run waits, or has failed'),
  triggerType: z.enum(TRIGGER_TYPES).optional(),
  startedBy: z
    .union([z.int().positive(), withoutNul.max(320).regex(/^(me|\d{1,15})$|@/, STARTER_RULE)], STARTER_RULE)
    .optional()
    .describe('`me`, an email address or the id of a user'),
  assigneeId: z.int().optional(),
  collectionName: withoutNul.optional(),
  recordId: recordId.optional(),
  ...period,
  search: z
    .string()
    .optional()
    .describe("Each word is a run's number, or in its workflow's name, its starter's address or its record"),
});

const runListing = runFilter.extend({ order: z.enum(['newest', 'oldest']).default('newest'), ...paging });

export const listRuns = operation({
  name: 'listRuns',
  summary: 'List runs',
  method: 'GET',
  path: '/api/runs',
  access: 'person',
  input: runListing,
  output: pageOf(listedRun),
});

export const getRun = operation({
  name: 'getRun',
  summary: 'Read a run',
  method: 'GET',
  path: '/api/runs/:id',
  access: 'person',
  input: z.object({ id: runId, waitSeconds }),
  output: run,
});

export const getRunDetail = operation({
  name: 'getRunDetail',
  summary: 'Read a run with its task and what its steps found, as far as your role may read that',
  method: 'GET',
  path: '/api/runs/:id/detail',
  access: 'person',
  input: z.object({
    id: runId,
    stepIndex: z
      .int()
      .min(0)
      .optional()
      .describe('Of several waiting branches, the one that `task` is to be about'),
  }),
  output: runDetail,
});

export const listInboxes = operation({
  name: 'listInboxes',
  summary: "List your team's inboxes; `team:NAME` holds its parked runs that are in no other",
  method: 'GET',
  path: '/api/inboxes',
  access: 'person',
  input: nothing,
  output: pageOf(
    z.object({ name: z.string(), isTeam: z.boolean(), count: z.number(), hasMore: z.boolean() }),
  ),
});

export const listInboxRuns = operation({
  name: 'listInboxRuns',
  summary: 'List the runs that are parked in an inbox',
  method: 'GET',
  path: '/api/inboxes/:name/runs',
  access: 'person',
  input: runListing.extend({ name: z.string() }),
  output: pageOf(listedRun),
});

function intervention<const Name extends string, Shape extends z.ZodRawShape>(
  name: Name,
  verb: string,
  summary: string,
  shape: Shape,
) {
  return operation({
    name,
    summary,
    method: 'POST',
    path: `/api/runs/:id/${verb}`,
    access: 'person',
    input: z.strictObject({ id: runId, ...shape }),
    output: run,
    audit: { type: 'write', label: (input) => `${verb} run ${(input as { id: number }).id}` },
  });
}

const aim = {
  stepIndex: z.int().min(0).optional().describe('The entry that is meant. By default, where the run stands'),
  retries: z
    .int()
    .min(0)
    .optional()
    .describe("That entry's context.retries as you saw it, or 0. If it has moved on, nothing is done"),
};

export const answerRun = intervention(
  'answerRun',
  'answer',
  'Answer, confirm or decline the step that a run waits at',
  reply,
);
export const abortRun = intervention('abortRun', 'abort', 'Abort a run', { reason: comment });
export const retryRun = intervention(
  'retryRun',
  'retry',
  'Retry a step that failed or whose outcome is unknown',
  aim,
);
export const markRunDone = intervention(
  'markRunDone',
  'mark-done',
  'Say that a step whose outcome is unknown did happen',
  { comment, ...aim },
);
export const reviseRun = intervention('reviseRun', 'revise', 'Redo a completed step', {
  stepIndex: z.int().min(0),
});
export const assignRun = intervention(
  'assignRun',
  'assign',
  'Take, assign or (with null) release a parked run',
  { userId: z.int().positive().nullable(), stepIndex: aim.stepIndex },
);

export const listAssignees = operation({
  name: 'listAssignees',
  summary: 'List the people to whom a task can be assigned',
  method: 'GET',
  path: '/api/runs/:id/assignees',
  access: 'supervise',
  input: z.strictObject({ id: runId, stepIndex: z.int().min(0) }),
  output: pageOf(person),
});
