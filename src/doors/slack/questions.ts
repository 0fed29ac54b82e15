import { isFile } from '../../definition/file.ts';
import type { Value, Values } from '../../definition/value.ts';
import { shortened } from '../../notices/slack-api.ts';
import type { decideApproval } from '../../operations/declared/approvals.ts';
import type { getRunDetail } from '../../operations/declared/runs.ts';
import type { OutputOf } from '../../operations/operation.ts';
import type { User } from '../../store/users.ts';
import { DECLINE, type Question, YES } from './dialogs.ts';

type Run = OutputOf<typeof getRunDetail>;
type Task = NonNullable<Run['task']>;
type Request = OutputOf<typeof decideApproval>;
type Change = NonNullable<Task['change']>;

/** Of a value of the record beside the question. One that is to be written is never cut. */
const MAX_BESIDE = 200;

/** In quotes and on one line, so that no value can pass for another field. */
function written(value: Value | undefined): string {
  return JSON.stringify(value ?? null);
}

function holdsFile(value: unknown): boolean {
  return (
    typeof value === 'object' &&
    value !== null &&
    (isFile(value as Value) || Object.values(value).some(holdsFile))
  );
}

function listed(heading: string, values: Values = {}, maxLength = Infinity): string[] {
  const lines = Object.entries(values).map(
    ([name, value]) => `${name}: ${shortened(written(value), maxLength)}`,
  );

  return lines.length === 0 ? [] : [[heading, ...lines].join('\n')];
}

function ofChange({ collection, recordId = '', before, after, causedBy, triggers = [] }: Change): string {
  const verb = after ? (before ? 'Changes' : 'Creates') : 'Deletes';
  const along = causedBy ? `, along with ${causedBy.collection} ${causedBy.recordId ?? ''}` : '';
  const fields = Object.entries(after ?? before ?? {}).map(
    ([name, value]) => `${name}: ${before && after ? `${written(before[name])} → ` : ''}${written(value)}`,
  );

  return [
    `${verb} ${collection} ${recordId}${along}`.trim(),
    ...fields,
    ...triggers.map((name) => `Fires the database trigger ${name}`),
  ].join('\n');
}

function ofChangedValues(changed: Task['changed']): string[] {
  if (!changed) return [];

  const lines = changed.map(
    ({ collectionName, recordId, field, before, after }) =>
      `${collectionName} ${recordId} ${field}: was ${written(before)}, is now ${written(after)}`,
  );

  return [
    [
      "Values changed after this was first asked, so nothing was done. Check today's values and answer again.",
      ...lines,
    ].join('\n'),
  ];
}

function ofVotes({ approval, rule }: Pick<Task, 'approval' | 'rule'>): string[] {
  if (!approval) return [];

  const votes = approval.votes.map(
    ({ email, comment }) => `${email} approved${comment ? `: ${written(comment)}` : ''}`,
  );

  return [
    [
      `${votes.length} of ${approval.count} approvals${rule ? `, for the rule "${rule}"` : ''}`,
      ...votes,
    ].join('\n'),
  ];
}

function ofCall(call: Task['call']): string[] {
  if (!call) return [];

  const values = Object.entries(call.values).map(
    ([name, value]) => `${name}: ${typeof value === 'string' ? value : written(value)}`,
  );

  return [`Calls ${call.name}${call.connector ? ` of the connector ${call.connector}` : ''}`, ...values];
}

function whyNotAgain({ approval }: Pick<Task, 'approval'>, user: User): string | undefined {
  return approval?.votes.some(({ userId }) => userId === user.id)
    ? 'You have approved this already.'
    : undefined;
}

function answersTo({ options, candidates, kind, approval }: Task): Question['answers'] {
  const choices =
    candidates?.map(({ id, label }) => ({
      answer: id,
      label: shortened(`#${id} ${label ?? ''}`.trim(), 75),
    })) ?? options?.map((option) => ({ answer: option, label: option }));
  if (choices) return choices.map((choice) => ({ ...choice, value: `is ${choice.answer}` }));
  if (kind === 'escalation')
    return [{ value: YES, label: 'Take over: its steps then act with your permissions' }];

  return [{ value: YES, label: approval || kind === 'approval' ? 'Approve' : 'Confirm' }];
}

export function questionOfRun(run: Run, task: Task, user: User): Question {
  const { change, changes = change ? [change] : [], candidates = [], suggested } = task;
  const whyNot = whyNotAgain(task, user) ?? run.whyStranded ?? run.whyNotAnswer;
  const mayDecline = !whyNot || !(whyNotAgain(task, user) ?? run.whyStranded ?? run.whyNotDecline);
  const step = run.steps[task.stepIndex];
  const startedBy = run.startedBy ? `, started by ${run.startedBy.email}` : '';

  return {
    stepIndex: task.stepIndex,
    isAskedAgain: task.changed !== undefined,
    paragraphs: [
      `${task.title}\n${run.workflowName}: run ${run.id}${startedBy}`,
      task.prompt ?? '',
      ...ofChangedValues(task.changed),
      step?.context.retries ? 'This step has been tried before and did not go through.' : '',
      step?.reasoning ? `The model's reasoning: ${step.reasoning}` : '',
      ...changes.map(ofChange),
      ...ofCall(task.call),
      ...candidates.flatMap(({ id, values }) => listed(`#${id}`, values, MAX_BESIDE)),
      ...ofVotes(task),
      suggested?.answer
        ? `${task.approval?.votes.length ? 'The votes so far are for' : 'Suggested'}: ${suggested.answer}`
        : '',
      ...listed('Inputs', run.inputs),
      ...listed(`${run.collectionId} ${run.selectedRecordId}`, run.record, MAX_BESIDE),
    ],
    whyNot,
    answers: [
      ...(whyNot ? [] : answersTo(task)),
      ...(mayDecline ? [{ value: DECLINE, label: 'Decline' }] : []),
    ],
    form: whyNot ? undefined : task.form,
    suggested: suggested?.values,
    needsWebApp: Boolean(task.changeSummary?.isSample || task.connector) || holdsFile([task, run.inputs]),
  };
}

export function questionOfRequest(request: Request, record: Values | undefined, user: User): Question {
  const { id, title, requestedBy, client, changes, collectionName, recordIds, reasoning } = request;
  const whyNot = whyNotAgain(request, user) ?? request.whyNotApprove;
  const call = `Runs ${request.actionName} on ${collectionName} ${recordIds.join(', ')}`;

  return {
    stepIndex: request.revision,
    isAskedAgain: request.changed !== undefined,
    paragraphs: [
      `${title}\nRequest ${id}, by ${client ? `${client} for ` : ''}${requestedBy?.email}`,
      ...ofChangedValues(request.changed),
      ...(changes?.map(ofChange) ?? [call, ...listed('With', request.values)]),
      reasoning ? `The reason given: ${written(reasoning)}` : '',
      ...ofVotes(request),
      ...listed(`${collectionName} ${recordIds[0]}`, record, MAX_BESIDE),
    ],
    whyNot,
    answers: [
      ...(whyNot ? [] : [{ value: YES, label: 'Approve' }]),
      { value: DECLINE, label: requestedBy?.id === user.id ? 'Withdraw' : 'Reject' },
    ],
    needsWebApp: Boolean(request.changeSummary?.isSample || request.undo) || request.files.length > 0,
  };
}
