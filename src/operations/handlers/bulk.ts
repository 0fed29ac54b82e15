import { CountersignError } from '../../errors.ts';
import { findAllVisibleRunIds, steerInBulk } from '../../runs/bulk.ts';
import { planMove } from '../../runs/move.ts';
import type { OpenRun } from '../../runs/open-run.ts';
import { runsNear } from '../../runs/run-access.ts';
import { planAbort, planRetry } from '../../runs/steer.ts';
import type { Handlers } from '../handler.ts';
import { readRunFilter } from './run-filter.ts';

export const bulkHandlers: Handlers<'steerRuns'> = {
  async steerRuns(request, { action, filter: { runIds, ...given }, dryRun, reason }) {
    const { core, actor, signal } = request;
    if (reason !== undefined && action !== 'abort')
      throw new CountersignError('invalid_input', 'Only an abort takes a reason.');

    const decide = {
      retry: (open: OpenRun) => planRetry(core, actor, open),
      abort: (open: OpenRun) => planAbort(core, actor, open, reason),
      move: (open: OpenRun) => planMove(core, actor, open),
    }[action];
    const filter = {
      ...(await readRunFilter(request, given)),
      ...runsNear(core, actor),
      // Years of ended runs would crowd out those that something can be done for.
      isActive: given.status === undefined && given.runState === undefined,
    };

    return steerInBulk(core, actor, {
      runIds: runIds ?? (await findAllVisibleRunIds(core, actor, filter)),
      decide,
      dryRun,
      signal,
    });
  },
};
