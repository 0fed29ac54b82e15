import type { z } from 'zod';
import { currentEntry, type Entry, entryAt } from '../../machine/run.ts';
import { answerRun } from '../../runs/answer.ts';
import type { OpenRun } from '../../runs/open-run.ts';
import { whyNotAssignTo } from '../../runs/permissions.ts';
import { openRun, pageOfVisibleRuns, requireEntry, runsNear } from '../../runs/run-access.ts';
import { abortRun, assignRun, markDone, retryRun, reviseRun } from '../../runs/steer.ts';
import { waitWhileRunning } from '../../runs/wait.ts';
import type { RunFilter } from '../../store/run-filter.ts';
import type { Run } from '../../store/runs.ts';
import { listUsers } from '../../store/users.ts';
import type * as declared from '../declared/runs.ts';
import type { Handlers, Request } from '../handler.ts';
import { listedRunOf, peopleOf, runViewOf } from '../views/run.ts';
import { runDetailOf } from '../views/run-detail.ts';
import { filterOfInbox, inboxesWithCounts } from './inboxes.ts';
import { readRunFilter } from './run-filter.ts';

type Listing = z.output<typeof declared.listRuns.input>;

/** Of a run's waiting branches, an inbox lists its own. */
function entryParkedIn(run: Run, name: RunFilter['parkedIn']): Entry | undefined {
  const waits = run.waits.filter(({ kind, inbox }) => kind === 'person' && inbox === name);
  const [first] = waits;
  const current = currentEntry(run);
  if (!first) return undefined;

  return waits.some(({ stepIndex }) => stepIndex === current.stepIndex)
    ? current
    : entryAt(run, first.stepIndex);
}

async function pageOfRuns(request: Request, { order, limit, cursor, ...given }: Listing, place: RunFilter) {
  const { core, actor } = request;
  const filter = { ...(await readRunFilter(request, given)), ...place, oldestFirst: order === 'oldest' };
  const { runs, nextCursor } = await pageOfVisibleRuns(core, actor, filter, { limit, cursor });
  const people = peopleOf(core);
  const items = runs.map((run) => listedRunOf(core, actor, run, people, entryParkedIn(run, place.parkedIn)));

  return { items: await Promise.all(items), nextCursor };
}

async function viewAfter({ core, actor }: Request, change: Promise<OpenRun>) {
  return runViewOf(core, actor, await change);
}

export const runHandlers: Handlers<Exclude<keyof typeof declared, 'listedRun' | 'runDetail' | 'runFilter'>> =
  {
    listRuns: (request, input) => pageOfRuns(request, input, runsNear(request.core, request.actor)),

    listInboxRuns: (request, { name, ...input }) => pageOfRuns(request, input, filterOfInbox(request, name)),

    listInboxes: async (request) => ({ items: await inboxesWithCounts(request), nextCursor: null }),

    async getRun(request, { id, waitSeconds }) {
      const { core, actor, signal } = request;

      return viewAfter(
        request,
        waitWhileRunning(core, await openRun(core, actor, id), { seconds: waitSeconds, signal }),
      );
    },

    getRunDetail: async ({ core, actor }, { id, stepIndex }) =>
      runDetailOf(core, actor, await openRun(core, actor, id), stepIndex),

    async listAssignees({ core, actor }, { id, stepIndex }) {
      const open = await openRun(core, actor, id);
      const entry = requireEntry(open, stepIndex);

      const items = [];
      for (const user of await listUsers(core.store)) {
        if (!(await whyNotAssignTo(core, user, open, entry))) items.push(user);
      }

      return { items, nextCursor: null };
    },

    answerRun: (request, { id, ...reply }) =>
      viewAfter(request, answerRun(request.core, request.actor, id, reply)),
    abortRun: (request, { id, reason }) =>
      viewAfter(request, abortRun(request.core, request.actor, id, reason)),
    retryRun: (request, { id, ...aim }) =>
      viewAfter(request, retryRun(request.core, request.actor, { runId: id, ...aim })),
    markRunDone: (request, { id, comment, ...aim }) =>
      viewAfter(request, markDone(request.core, request.actor, { runId: id, ...aim }, comment)),
    reviseRun: (request, { id, stepIndex }) =>
      viewAfter(request, reviseRun(request.core, request.actor, id, stepIndex)),
    assignRun: (request, { id, userId, stepIndex }) =>
      viewAfter(request, assignRun(request.core, request.actor, { runId: id, stepIndex }, userId)),
  };
