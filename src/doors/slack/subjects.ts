import { CountersignError } from '../../errors.ts';
import { decideApproval, listApprovals } from '../../operations/declared/approvals.ts';
import { getRecord } from '../../operations/declared/records.ts';
import { answerRun, getRun, getRunDetail } from '../../operations/declared/runs.ts';
import type { Call } from '../../operations/operation.ts';
import type { User } from '../../store/users.ts';
import type { TaskRef } from '../../store/waits.ts';
import type { Question, Reply } from './dialogs.ts';
import { questionOfRequest, questionOfRun } from './questions.ts';

/** For the run to find out whether its values have changed. */
const WAIT_SECONDS = 10;

export interface Caller {
  user: User;
  call: Call;
}

/** A run's task or a request, through the operations that the web app calls. */
interface Subject {
  /** The task's own question or, once that is over, whichever waits now. */
  read(isWaiting: boolean): Promise<Question | undefined>;
  /** Says what came of it. */
  answer(reply: Reply): Promise<string>;
}

function runSubject({ user, call }: Caller, { runId: id, stepIndex }: TaskRef): Subject {
  return {
    async read(isWaiting) {
      const run = await call(getRunDetail, { id, stepIndex: isWaiting ? stepIndex : undefined });

      return run.task && (!isWaiting || run.task.stepIndex === stepIndex)
        ? questionOfRun(run, run.task, user)
        : undefined;
    },
    async answer(reply) {
      const answered = await call(answerRun, { id, stepIndex, ...reply });
      const { summary } = await call(getRun, { id, waitSeconds: WAIT_SECONDS }).catch(() => answered);
      const votes = summary.question?.stepIndex === stepIndex ? summary.question.votes : undefined;
      if (votes) return `You have approved. Waiting for ${votes.missing} more.`;

      const standing = summary.status === 'running' ? 'still running' : summary.status;

      return `${reply.confirm ? 'Your answer is recorded' : 'You have declined'}. Run ${id} is now: ${standing}.`;
    },
  };
}

function requestSubject({ user, call }: Caller, id: number, revision: number): Subject {
  return {
    async read(isWaiting) {
      const [request] = (await call(listApprovals, { id })).items;
      if (!request)
        throw new CountersignError('not_found', 'There is no such approval request that you can see.');
      if (request.status !== 'pending' || (isWaiting && request.revision !== revision)) return undefined;

      const { collectionName, recordIds, changes } = request;
      const isOnOneRecord = !changes && recordIds.length === 1;
      const record = isOnOneRecord
        ? await call(getRecord, { collectionName, recordId: recordIds[0] ?? '' }).catch(() => undefined)
        : undefined;

      return questionOfRequest(request, record?.values, user);
    },
    async answer({ confirm, comment }) {
      const decision = confirm ? 'approve' : 'reject';
      const { status, message } = await call(decideApproval, { id, revision, decision, comment });

      return `You have ${confirm ? 'approved' : 'rejected'} it. Request ${id} is now: ${status}. ${message ?? ''}`.trim();
    },
  };
}

export function subjectOf(caller: Caller, task: TaskRef): Subject {
  return task.approvalId === undefined
    ? runSubject(caller, task)
    : requestSubject(caller, task.approvalId, task.stepIndex);
}
