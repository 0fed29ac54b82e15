import type { z } from 'zod';
import { decideApproval, maySee, whyNotApprove } from '../../actions/approvals.ts';
import { type Approval, listApprovals } from '../../store/approvals.ts';
import type { approval } from '../declared/approvals.ts';
import type { Handlers, Request } from '../handler.ts';
import { visibleChanges } from '../views/changed-values.ts';
import { isoTime, visiblePage } from '../views/page.ts';
import { labelIfReadable } from '../views/record-label.ts';
import { peopleOf } from '../views/run.ts';

async function viewOf(
  { core, actor }: Request,
  found: Approval,
  people = peopleOf(core),
): Promise<z.input<typeof approval>> {
  const [id, ...others] = found.recordIds;
  const isAboutOne = id !== undefined && others.length === 0;
  // A decision is committed by now, and must not look as if it had failed for want of a name.
  const recordLabel = isAboutOne
    ? await labelIfReadable(core, actor.user, { collection: found.collectionName, id }).catch(() => undefined)
    : undefined;

  return {
    ...found,
    recordLabel,
    revision: found.basis?.revision ?? 0,
    changed: await visibleChanges(core, actor.user, found.basis?.changed),
    requestedBy: await people(found.userId),
    decidedBy: await people(found.decidedBy),
    createdAt: isoTime(found.createdAt),
    decidedAt: isoTime(found.decidedAt),
    whyNotApprove: found.status === 'pending' ? await whyNotApprove(core, actor.user, found) : undefined,
  };
}

export const approvalHandlers: Handlers<'listApprovals' | 'decideApproval'> = {
  listApprovals(request, { status, ...paging }) {
    const { core, actor } = request;
    const people = peopleOf(core);

    return visiblePage(
      paging,
      (afterId, limit) => listApprovals(core.store, { status, afterId }, limit),
      async (approvals) => {
        const shown = [];
        for (const each of approvals) {
          if (await maySee(core, actor.user, each)) shown.push(await viewOf(request, each, people));
        }

        return shown;
      },
    );
  },

  decideApproval: async (request, verdict) =>
    viewOf(request, await decideApproval(request.core, request.actor, verdict)),
};
