import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Actor, assertStillActive } from '../access/actor.ts';
import type { Core } from '../core.ts';
import { countInDigits } from '../definition/counts.ts';
import { CountersignError, toSafeError } from '../errors.ts';
import type { RunFilter } from '../store/run-filter.ts';
import { MAX_BULK_RUNS } from '../vocabulary.ts';
import { type Intervention, intervene } from './intervene.ts';
import type { OpenRun } from './open-run.ts';
import { findVisibleRunIds, openRun } from './run-access.ts';

/** So many share a commit, and then other work has its turn. */
const AT_ONCE = 20;

export interface Bulk {
  runIds: number[];
  /** Throws the reason why a run is refused. */
  decide(open: OpenRun): Promise<Intervention>;
  dryRun: boolean;
  signal?: AbortSignal;
}

export interface BulkOutcome {
  done: number[];
  refused: { runId: number; reason: string }[];
}

/** All that the caller may see, oldest first. */
export async function findAllVisibleRunIds(core: Core, actor: Actor, filter: RunFilter): Promise<number[]> {
  const found: number[] = [];
  let afterId: number | undefined;

  do {
    const rest = { ...filter, oldestFirst: true, afterId };
    const { ids, stoppedAt } = await findVisibleRunIds(core, actor, rest, MAX_BULK_RUNS + 1);
    afterId = stoppedAt;

    if (found.push(...ids) > MAX_BULK_RUNS) {
      throw new CountersignError(
        'too_large',
        `More than ${countInDigits(MAX_BULK_RUNS)} runs match, so nothing was done. Narrow the filter, for example to fewer days.`,
      );
    }
  } while (afterId !== undefined);

  return found;
}

async function whyNotDone(core: Core, actor: Actor, bulk: Bulk, runId: number): Promise<string | undefined> {
  if (core.draining.aborted) return 'The server is stopping. Try again in a moment.';

  try {
    if (bulk.dryRun) await bulk.decide(await openRun(core, actor, runId));
    else await intervene(core, actor, { runId }, bulk.decide);

    return undefined;
  } catch (thrown) {
    const error = toSafeError(thrown);
    if (error.status >= 500) core.log.error({ err: error.cause ?? error, runId }, error.message);

    return error.message;
  }
}

/** Each run is changed and logged by itself, as it then stands. So a call that is cut off can be repeated. */
export async function steerInBulk(core: Core, actor: Actor, bulk: Bulk): Promise<BulkOutcome> {
  const outcome: BulkOutcome = { done: [], refused: [] };
  const left = [...new Set(bulk.runIds)];

  while (left.length > 0 && !bulk.signal?.aborted) {
    await assertStillActive(core.store, actor);

    const runIds = left.splice(0, AT_ONCE);
    const reasons = await Promise.all(runIds.map((runId) => whyNotDone(core, actor, bulk, runId)));

    for (const [index, runId] of runIds.entries()) {
      const reason = reasons[index];
      if (reason === undefined) outcome.done.push(runId);
      else outcome.refused.push({ runId, reason });
    }
    await nextTurn();
  }

  return outcome;
}
