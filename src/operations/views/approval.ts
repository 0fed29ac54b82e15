import type { z } from 'zod';
import type { Actor } from '../../access/actor.ts';
import { approvalUrl, type Parts } from '../../core.ts';
import { counted } from '../../definition/counts.ts';
import { type Change, isUnnamed, SAMPLE_ROWS } from '../../definition/writes.ts';
import { undoIn } from '../../machine/undo.ts';
import { maskedRun } from '../../runs/masked-run.ts';
import { authorOfRun } from '../../runs/open-run.ts';
import { withSummary } from '../../runs/shown-changes.ts';
import type { ApprovalRequest } from '../../store/approvals.ts';
import type { RequestHeader } from '../../store/runs.ts';
import type { User } from '../../store/users.ts';
import { whyNotAnswerAs } from '../../tasks/own-word.ts';
import { readability } from '../../tasks/readable.ts';
import {
  dataOfRequest,
  entryOfRequest,
  proposalOf,
  statusOfRequest,
  taskOfRequest,
} from '../../tasks/request.ts';
import type { approval } from '../declared/approvals.ts';
import { visibleChanges } from './changed-values.ts';
import { visibleRows } from './effect.ts';
import { isoTime } from './page.ts';
import { labelIfReadable } from './record-label.ts';
import { peopleOf } from './run.ts';
import { undoViewOf } from './undo.ts';

type Reader = Parts<'settings' | 'database' | 'now'>;
type View = z.input<typeof approval>;

function changesOf(request: ApprovalRequest): Change[] {
  const proposal = proposalOf(request);

  return proposal?.type === 'change' ? proposal.changes : [];
}

export function titleOfRequest(request: ApprovalRequest): string {
  const { actionName } = request.run.request;
  const count = changesOf(request).length;
  if (actionName !== '') return `Approve the action "${actionName}"`;

  const what = undoIn(request.data) ? 'Undo of a change' : 'Proposed change';

  return count === 0 ? what : `${what} to ${counted(count, 'record')}`;
}

/** A decision may be committed by now, and must not look as if it had failed for want of a name. */
export async function labelOfRequest(
  core: Reader,
  actor: Actor,
  { collectionName, recordIds: [id, ...others] }: RequestHeader,
): Promise<string | undefined> {
  if (id === undefined || others.length > 0) return undefined;

  return labelIfReadable(core, actor, { collection: collectionName, id }).catch(() => undefined);
}

/** A row that does not exist yet holds only what its proposer wrote. */
export async function rowsOfRequest(core: Reader, user: User, request: ApprovalRequest): Promise<Change[]> {
  const { run } = request;
  const changes = changesOf(request);
  const rowOf = ({ collection, recordId = '' }: Change) => ({ collection, id: recordId });
  const isRecord = (change: Change): boolean =>
    !isUnnamed(change) && (change.before !== undefined || run.state === 'finished');
  const hasRead = user.id === run.userId || user.id === entryOfRequest(run).context.completedBy;
  const isReadable = await readability(core, user, changes.filter(isRecord).map(rowOf), { hasRead });

  return visibleRows(
    core,
    user,
    changes.filter((change) => !isRecord(change) || isReadable(rowOf(change))),
  );
}

export async function approvalViewOf(
  core: Reader & Parts<'store' | 'plans' | 'url'>,
  actor: Actor,
  stored: ApprovalRequest,
  people = peopleOf(core),
): Promise<View> {
  const { user } = actor;
  const request = maskedRun(core.settings, actor, { ...stored, plan: await core.plans.of(stored.run) });
  const { run, data } = request;
  const header = run.request;
  const status = statusOfRequest(run);
  const { stepIndex, context } = entryOfRequest(run);
  const { answer, result, changed, question, votes = [] } = dataOfRequest(request);
  const proposal = proposalOf(request);
  const rows =
    header.actionName === ''
      ? withSummary(core.settings, await rowsOfRequest(core, user, request))
      : undefined;
  const isPending = status === 'pending';

  return {
    ...header,
    ...authorOfRun(run),
    status,
    title: titleOfRequest(request),
    url: approvalUrl(core, header.id),
    recordLabel: await labelOfRequest(core, actor, header),
    ...rows,
    recordIds: rows?.changeSummary?.isSample ? header.recordIds.slice(0, SAMPLE_ROWS) : header.recordIds,
    values: proposal?.type === 'call' ? proposal.values : {},
    files: (data.inputs.values.files ?? []) as View['files'],
    revision: stepIndex,
    changed: isPending ? await visibleChanges(core, user, changed) : undefined,
    requestedBy: await people(run.userId),
    createdAt: isoTime(run.createdAt),
    decidedBy: await people(context.completedBy),
    decidedAt: isoTime(context.answeredAt ?? null),
    comment: answer?.comment ?? null,
    message: status === 'completed' ? String(result?.values.message ?? '') : (context.error ?? null),
    undo: await undoViewOf(core, user, request),
    rule: question?.rule,
    approval: question?.quorum && {
      ...question.quorum,
      votes: votes.map((vote) => ({ ...vote, at: isoTime(vote.at) })),
    },
    whyNotApprove: isPending ? await whyNotAnswerAs(core, actor, taskOfRequest(stored), stored) : undefined,
  };
}
