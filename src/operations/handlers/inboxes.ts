import { inboxesOfUser } from '../../access/grants.ts';
import { may } from '../../access/levels.ts';
import { inboxesOf, teamEntry } from '../../config/settings.ts';
import { listChoices } from '../../data/choices.ts';
import { CountersignError } from '../../errors.ts';
import { findVisibleRunIds } from '../../runs/run-access.ts';
import type { RunFilter } from '../../store/run-filter.ts';
import { teamsOf } from '../../store/users.ts';
import type { Request } from '../handler.ts';

/** An inbox's count stops here, so that it costs the same however many runs are parked. */
const MAX_COUNTED = 199;

export function filterOfInbox({ core, actor: { user } }: Request, name: string): RunFilter {
  const team = teamsOf(user).find((each) => teamEntry(each) === name);
  if (team !== undefined) return { parkedIn: null, teams: [team] };
  if (!inboxesOf(core.settings).includes(name)) {
    const own = listChoices([...inboxesOfUser(core.settings, user), ...teamsOf(user).map(teamEntry)], name);
    throw new CountersignError('not_found', `There is no such inbox. Yours are: ${own}.`);
  }
  if (may(user, 'manage-workflows') || inboxesOfUser(core.settings, user).includes(name))
    return { parkedIn: name };

  throw new CountersignError('forbidden', 'Your team does not have this inbox.');
}

async function countInbox(request: Request, name: string): Promise<{ count: number; hasMore: boolean }> {
  const { core, actor } = request;
  const { ids, stoppedAt } = await findVisibleRunIds(
    core,
    actor,
    filterOfInbox(request, name),
    MAX_COUNTED + 1,
  );

  return {
    count: Math.min(ids.length, MAX_COUNTED),
    hasMore: ids.length > MAX_COUNTED || stoppedAt !== undefined,
  };
}

export function inboxesWithCounts(
  request: Request,
): Promise<{ name: string; isTeam: boolean; count: number; hasMore: boolean }[]> {
  const { user } = request.actor;
  const teamInboxes = teamsOf(user).map(teamEntry);
  const names = [...inboxesOfUser(request.core.settings, user), ...teamInboxes];

  return Promise.all(
    names.map(async (name) => ({
      name,
      isTeam: teamInboxes.includes(name),
      ...(await countInbox(request, name)),
    })),
  );
}
