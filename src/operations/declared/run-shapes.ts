import { z } from 'zod';
import { valueSchema, valuesSchema } from '../../definition/value.ts';
import { PAUSES, RUN_STATUSES, type RunState } from '../../machine/run.ts';
import { TRIGGER_TYPES } from '../../vocabulary.ts';
import { change, changeSummary, comment, form, runIdAsText, timestamp } from './fields.ts';

/** What callers know each state of a run as. */
export const WIRE_STATES = {
  queued: 'pending',
  held: 'loading',
  parked: 'started',
  finished: 'finished',
  aborted: 'aborted',
} as const satisfies Record<RunState, string>;

export const historyEntry = z.object({
  stepName: z.string(),
  stepIndex: z.number(),
  done: z.boolean(),
  isCardStep: z.boolean(),
  revised: z.boolean().optional(),
  cancelled: z.boolean().optional(),
  originalStepIndex: z.number().optional(),
  childrenWorkflowId: z.string().optional(),
  context: z.object({
    manuallyCompleted: z.boolean().optional(),
    completedBy: z.number().optional(),
    answeredByAssistant: z.boolean().optional(),
    selectedOption: z.string().optional(),
    declined: z.boolean().optional(),
    overdue: z.boolean().optional(),
    error: z.string().optional(),
    isUnmet: z.boolean().optional(),
    escalationState: z.string().optional(),
    awaitingInputReason: z.string().optional(),
    childrenWorkflowId: z.string().optional(),
    subWorkflowVersion: z.number().optional(),
    retries: z.number().optional(),
    waitingFor: z.enum(PAUSES).optional(),
  }),
  stepDefinition: z.object({
    type: z.enum(['task', 'condition', 'end', 'escalation', 'start-sub-workflow', 'close-sub-workflow']),
    taskType: z.string().optional(),
    title: z.string(),
    prompt: z.string().optional(),
    executionType: z.enum(['fully-automated', 'automated-with-confirmation', 'manual']),
    automaticCompletion: z.boolean(),
    outgoing: z.array(
      z.object({ stepId: z.string(), buttonText: z.string(), answer: z.string().optional() }),
    ),
  }),
});

export const changedValue = z.object({
  collectionName: z.string(),
  recordId: z.string(),
  field: z.string(),
  before: valueSchema,
  after: valueSchema,
});

export const rowLabels = z
  .array(z.object({ collection: z.string(), id: z.string(), label: z.string() }))
  .optional()
  .describe('Names for the first of the changed rows, where they have one');

export const vote = z.object({
  userId: z.number(),
  email: z.string(),
  at: timestamp,
  comment: z.string().optional(),
});

export const tally = z.object({
  inbox: z.string(),
  count: z.number(),
  roles: z.array(z.string()).optional(),
  votes: z.array(vote),
});

const question = z.object({
  stepIndex: z.number(),
  title: z.string(),
  prompt: z.string().optional(),
  options: z.array(z.string()).optional(),
  form: form.optional(),
  assistantMayAnswer: z.boolean(),
  changed: z.array(changedValue).optional(),
  votes: z.object({ needed: z.number(), missing: z.number() }).optional(),
});

export const summary = z.object({
  status: z.enum(RUN_STATUSES),
  message: z.string(),
  url: z.string(),
  question: question.optional(),
  /** While the run has branches: all that wait, oldest first. */
  questions: z.array(question).optional(),
  mayDecide: z.array(z.string()).optional().describe('While it waits for a person: who can answer'),
  waitingFor: z.enum(PAUSES).optional(),
  output: valueSchema.optional(),
});

export const shortRun = z.object({
  id: z.number(),
  userId: z.number(),
  renderingId: z.string(),
  collectionId: z.string(),
  workflowId: z.string(),
  bpmnVersion: z.number(),
  selectedRecordId: z.string(),
  runState: z.enum(WIRE_STATES),
  engine: z.literal('orchestrator'),
  triggerType: z.enum(TRIGGER_TYPES),
  lockedAt: timestamp.nullable(),
  createdAt: timestamp,
  updatedAt: timestamp,
  summary,
});

export const run = shortRun.extend({ workflowHistory: z.array(historyEntry) });

export const runReceipt = z.object({ runId: runIdAsText, runState: z.enum(WIRE_STATES) });

export const reply = {
  stepIndex: z.int().min(0).describe('summary.question.stepIndex'),
  answer: z
    .union([z.string(), z.number()])
    .transform(String)
    .optional()
    .describe('One of summary.question.options'),
  values: valuesSchema.optional().describe('Values for summary.question.form'),
  confirm: z.boolean().optional().describe('true to go ahead, false to decline'),
  comment,
};

const previewedStep = z.object({
  stepName: z.string(),
  title: z.string(),
  type: z.string(),
  selectedOption: z.string().optional(),
});
const previewedChange = change.extend({ stepName: z.string() });

export const preview = z.object({
  steps: z.array(previewedStep),
  changes: z.array(previewedChange),
  changeSummary,
  stopsAt: previewedStep
    .extend({
      reason: z.enum(['person', 'outside-call', 'wait', 'error']),
      error: z.string().optional(),
      proposed: previewedChange.optional(),
      proposedChanges: z.array(previewedChange).optional(),
      changeSummary,
      approvers: z.number().optional(),
    })
    .nullable(),
});
