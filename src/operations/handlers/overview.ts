import { inboxesOfUser } from '../../access/grants.ts';
import { recordsFor } from '../../core.ts';
import { runsNear } from '../../runs/run-access.ts';
import type { TaskFilter } from '../../store/tasks.ts';
import { teamsOf } from '../../store/users.ts';
import type { Handlers, Request } from '../handler.ts';
import { reachOf } from '../views/collection.ts';
import { isoTime } from '../views/page.ts';
import { ownersLabelOf } from '../views/record-label.ts';
import { hasVotedOn, pageOfTasks } from '../views/task.ts';
import { filterOfInbox, inboxesWithCounts } from './inboxes.ts';

function placesOf(request: Request, inbox: string | undefined): TaskFilter {
  const {
    core,
    actor: { user },
  } = request;
  if (inbox === undefined)
    return { inboxes: inboxesOfUser(core.settings, user), teams: teamsOf(user), hasRequests: true };

  const { parkedIn, teams } = filterOfInbox(request, inbox);

  return { inboxes: parkedIn ? [parkedIn] : [], teams, hasRequests: false };
}

export const overviewHandlers: Handlers<'getOverview' | 'listTasks' | 'searchTasks'> = {
  async getOverview(request) {
    const {
      core,
      actor: { user },
    } = request;

    return {
      user: { ...user, teams: teamsOf(user) },
      inboxes: await inboxesWithCounts(request),
      collections: recordsFor(core, user)
        .collections()
        .map(({ name }) => ({ name, ...reachOf(core, user, name) })),
      now: isoTime(core.now()),
    };
  },

  async listTasks(request, { inbox, overdue, cursor }) {
    const { core, actor } = request;
    const filter = { ...placesOf(request, inbox), isOverdue: overdue };
    const { items, nextCursor } = await pageOfTasks(core, actor, filter, { cursor });

    return { tasks: items, nextCursor };
  },

  async searchTasks(request, { inbox, workflowId, show, order, ...page }) {
    const { core, actor } = request;
    const views = {
      mine: { assigneeId: actor.user.id },
      overdue: { isOverdue: true },
      failed: { hasFailed: true },
      approvals: { isApproval: true },
      // What one has asked for waits in other people's inboxes.
      requested: {
        isApproval: true,
        userId: actor.user.id,
        reach: inbox ? undefined : runsNear(core, actor),
      },
    } as const;

    const filter = { ...placesOf(request, inbox), ...(show && views[show]), workflowId, order };
    const { items, nextCursor } = await pageOfTasks(core, actor, filter, page);
    const rows = [];

    // One at a time, since a task's data may be large.
    for (const task of items) {
      const { collectionName: collection, recordId: id, recordLabel } = task;
      const ownersLabel =
        id === undefined || recordLabel ? undefined : await ownersLabelOf(core, actor, { collection, id });

      rows.push({ ...task, ownersLabel, hasVoted: await hasVotedOn(core, actor, task) });
    }

    return { items: rows, nextCursor };
  },
};
