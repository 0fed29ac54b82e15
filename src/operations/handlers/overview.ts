import { inboxesOfUser } from '../../access/grants.ts';
import { recordsFor } from '../../core/core.ts';
import { listTaskRows, type TaskFilter } from '../../store/tasks.ts';
import type { Handlers, Request } from '../handler.ts';
import { reachOf } from '../views/collection.ts';
import { isoTime, visiblePage } from '../views/page.ts';
import { visibleTasks } from '../views/task.ts';
import { filterOfInbox, inboxesWithCounts } from './inboxes.ts';

const TASKS_PER_PAGE = 50;

function placesOf(request: Request, inbox: string | undefined): TaskFilter {
  const {
    core,
    actor: { user },
  } = request;
  if (inbox === undefined)
    return { inboxes: inboxesOfUser(core.settings, user), team: user.team, hasApprovals: true };

  const { parkedIn, team } = filterOfInbox(request, inbox);

  return { inboxes: parkedIn ? [parkedIn] : [], team, hasApprovals: false };
}

export const overviewHandlers: Handlers<'getOverview' | 'listTasks'> = {
  async getOverview(request) {
    const {
      core,
      actor: { user },
    } = request;

    return {
      user,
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
    const { items, nextCursor } = await visiblePage(
      { limit: TASKS_PER_PAGE, cursor },
      (afterId, limit) => listTaskRows(core.store, { ...filter, afterId }, limit),
      (rows) => visibleTasks(core, actor, rows),
    );

    return { tasks: items, nextCursor };
  },
};
