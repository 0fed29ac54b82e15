import { actionRuleOf } from '../access/action-rules.ts';
import { grantsOf } from '../access/grants.ts';
import type { Parts } from '../core.ts';
import type { Intent } from '../machine/intent.ts';
import { type Entry, entryAt } from '../machine/run.ts';
import type { StepData } from '../machine/step-data.ts';
import { undoIn } from '../machine/undo.ts';
import type { ApprovalRequest } from '../store/approvals.ts';
import type { Run, RunWithData } from '../store/runs.ts';
import type { User } from '../store/users.ts';
import type { RequestStatus } from '../vocabulary.ts';
import { mayReadAll } from './readable.ts';
import { type Task, whyNotAnswerTask } from './task.ts';
import { fieldsWrittenBy } from './write-rights.ts';

type Reader = Parts<'settings' | 'database' | 'now'>;

/** Where the request's question was last put. Each revision is a new entry, so its `stepIndex` is the revision. */
export function entryOfRequest(run: Run): Entry {
  return entryAt(run, run.history.length - (run.state === 'finished' ? 2 : 1));
}

export function dataOfRequest({ run, data }: ApprovalRequest): StepData {
  return data.steps[entryOfRequest(run).stepIndex] ?? {};
}

/** As it is shown while the request is pending, and as it was made once that is completed. Nothing, once erased. */
export function proposalOf(request: ApprovalRequest): Intent | undefined {
  const { intent, question } = dataOfRequest(request);

  return intent ?? question?.proposal;
}

export function statusOfRequest(run: Run): RequestStatus {
  const { phase } = entryOfRequest(run);

  if (run.state === 'finished') return 'completed';
  if (run.state !== 'aborted') return phase === 'asking' ? 'pending' : 'running';

  return phase === 'failed' || phase === 'unknown' ? phase : 'rejected';
}

/** For an undo: each kind of people that the original needed, and how many of it. */
export function tasksOfApprovers({ run, data }: ApprovalRequest): { count: number; task: Task }[] {
  return (undoIn(data)?.approvers ?? []).map(({ count, inbox = null, team = '', roles, approves }) => ({
    count,
    task: {
      address: approves === undefined ? { inbox, team } : undefined,
      requesterIds: [run.userId],
      subjects: [],
      notFor: approves === undefined ? run.userId : undefined,
      roles,
      approves,
    },
  }));
}

/** Its requester may do this directly, and only a rule wants it approved. */
export function isDirect({ data }: Pick<ApprovalRequest, 'data'>): boolean {
  return data.inputs.values.isDirect === true;
}

export function isWrittenAsRequester(open: RunWithData): boolean {
  return isDirect(open) || Boolean(undoIn(open.data)?.approvers.length);
}

/** The entries at which people have agreed to the request as it is now, or are doing so. */
export function entriesAgreeingTo(
  { run, data }: Pick<RunWithData, 'run' | 'data'>,
  entry = entryOfRequest(run),
): Entry[] {
  return [...(data.steps[entry.stepIndex]?.question?.follows ?? []).map((at) => entryAt(run, at)), entry];
}

/** Where a proposal was approved by somebody who may make its writes. It is written as that person. */
export function writersEntryOf(open: RunWithData, entry?: Entry): Entry | undefined {
  if (isWrittenAsRequester(open)) return undefined;

  return entriesAgreeingTo(open, entry).find(
    ({ stepIndex, context }) =>
      context.completedBy !== undefined && !open.data.steps[stepIndex]?.question?.rule,
  );
}

export function hasHadASay(request: ApprovalRequest, userId: number): boolean {
  return entriesAgreeingTo(request).some(
    ({ stepIndex, context }) =>
      context.completedBy === userId ||
      request.data.steps[stepIndex]?.votes?.some((vote) => vote.userId === userId),
  );
}

/** While a rule asks, the request is for that rule's approvers. */
export function taskOfRequest(request: ApprovalRequest): Task {
  const { userId, team } = request.run;
  const { rule, quorum } = dataOfRequest(request).question ?? {};
  const own = ownTaskOf(request);
  if (rule === undefined || !quorum) return own;

  const { subjects, written } = own;

  return {
    address: { inbox: quorum.inbox, team },
    requesterIds: [userId],
    notFor: userId,
    roles: quorum.roles,
    subjects,
    written,
  };
}

/** It is in no inbox: it is for everybody who may approve it. */
function ownTaskOf(request: ApprovalRequest): Task {
  const { userId, request: header } = request.run;
  const { actionName, collectionName: collection, recordIds } = header;
  const proposal = proposalOf(request);
  if (proposal?.type !== 'change')
    return {
      requesterIds: [userId],
      subjects: recordIds.map((id) => ({ collection, id })),
      approves: actionName,
    };

  const rows = { subjects: dataOfRequest(request).sources ?? [], written: fieldsWrittenBy(proposal.writes) };
  const anyOf = tasksOfApprovers(request).map(({ task }) => task);
  const strictest = anyOf.find(({ notFor }) => notFor !== undefined) ?? anyOf[0];

  return strictest
    ? { ...rows, requesterIds: [userId], notFor: strictest.notFor, approves: strictest.approves, anyOf }
    : { ...rows, requesterIds: [], writes: proposal, route: undoIn(request.data) && 'workflow' };
}

/** Its requester sees a request, and so do those whom it is for. */
export async function maySeeRequest(core: Reader, user: User, request: ApprovalRequest): Promise<boolean> {
  const { run } = request;
  const { actionName, collectionName } = run.request;
  const task = taskOfRequest(request);
  if (run.userId === user.id) return true;
  if (dataOfRequest(request).question?.rule !== undefined)
    return hasHadASay(request, user.id) || !(await whyNotAnswerTask(core, user, { ...task, written: [] }));

  if (actionName === '') {
    const hasDecided = entryOfRequest(run).context.completedBy === user.id;

    return (
      hasDecided ||
      ((task.writes ?? task.anyOf) !== undefined &&
        (await whyNotAnswerTask(core, user, { ...task, written: [] })) === undefined)
    );
  }

  if (!actionRuleOf(core.settings, user, actionName).can.includes('approve')) return false;
  if (task.subjects.length > 0) return mayReadAll(core, user, task.subjects);

  // An action on no record may touch any.
  const grants = grantsOf(core.settings, user, 'direct', core.now());

  return grants.can(collectionName, 'read') && !grants.scope(collectionName);
}

export async function mayApproveRequest(
  core: Reader,
  user: User,
  request: ApprovalRequest,
): Promise<boolean> {
  return (
    (await maySeeRequest(core, user, request)) &&
    (await whyNotAnswerTask(core, user, taskOfRequest(request))) === undefined
  );
}
