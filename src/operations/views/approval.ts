import type { z } from 'zod';
import { approvalUrl, type Parts } from '../../core.ts';
import type { Change } from '../../definition/writes.ts';
import { whyNotApprove } from '../../runs/requests/decide.ts';
import type { Approval } from '../../store/approvals.ts';
import type { User } from '../../store/users.ts';
import { readability } from '../../tasks/readable.ts';
import type { approval } from '../declared/approvals.ts';
import { visibleChanges } from './changed-values.ts';
import { visibleChange } from './effect.ts';
import { isoTime } from './page.ts';
import { labelIfReadable } from './record-label.ts';
import { peopleOf } from './run.ts';

type Reader = Parts<'settings' | 'database' | 'now'>;

export function titleOfRequest({ proposal, actionName }: Approval): string {
  const count = proposal?.changes.length;
  if (count === undefined) return `Approve the action "${actionName}"`;

  return count === 0
    ? 'Proposed change'
    : `Proposed change to ${count} ${count === 1 ? 'record' : 'records'}`;
}

/** A decision may be committed by now, and must not look as if it had failed for want of a name. */
export async function labelOfRequest(
  core: Reader,
  user: User,
  { collectionName, recordIds: [id, ...others] }: Approval,
): Promise<string | undefined> {
  if (id === undefined || others.length > 0) return undefined;

  return labelIfReadable(core, user, { collection: collectionName, id }).catch(() => undefined);
}

/** A row that does not exist yet holds only what its proposer wrote. */
async function visibleRows(
  core: Reader,
  user: User,
  { proposal, status, userId, decidedBy }: Approval,
): Promise<Change[] | undefined> {
  if (!proposal) return undefined;

  const rowOf = ({ collection, recordId = '' }: Change) => ({ collection, id: recordId });
  const exists = ({ before }: Change): boolean => before !== undefined || status === 'completed';
  const hasRead = user.id === userId || user.id === decidedBy;
  const isReadable = await readability(core, user, proposal.changes.filter(exists).map(rowOf), { hasRead });

  return proposal.changes
    .filter((change) => !exists(change) || isReadable(rowOf(change)))
    .map((change) => visibleChange(core, change));
}

export async function approvalViewOf(
  core: Reader & Parts<'store' | 'url'>,
  user: User,
  found: Approval,
  people = peopleOf(core),
): Promise<z.input<typeof approval>> {
  return {
    ...found,
    title: titleOfRequest(found),
    url: approvalUrl(core, found.id),
    recordLabel: await labelOfRequest(core, user, found),
    changes: await visibleRows(core, user, found),
    revision: found.basis?.revision ?? 0,
    changed: await visibleChanges(core, user, found.basis?.changed),
    requestedBy: await people(found.userId),
    decidedBy: await people(found.decidedBy),
    createdAt: isoTime(found.createdAt),
    decidedAt: isoTime(found.decidedAt),
    whyNotApprove: found.status === 'pending' ? await whyNotApprove(core, user, found) : undefined,
  };
}
