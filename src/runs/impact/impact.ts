import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { Actor } from '../../access/actor.ts';
import { scopeUserOf } from '../../access/grants.ts';
import type { Parts } from '../../core.ts';
import { titleOf } from '../../definition/graph.ts';
import { concealsAny } from '../../definition/masks/mask.ts';
import { currentEntry, type Plan, stepOf } from '../../machine/run.ts';
import type { RunFilter } from '../../store/run-filter.ts';
import { findRuns, listRunSubjects } from '../../store/run-lists.ts';
import { findRunWithData } from '../../store/runs.ts';
import { findUser } from '../../store/users.ts';
import { authorOfRun, type OpenRun } from '../open-run.ts';
import { findVisibleRunIds, readabilityIn, runsNear } from '../run-access.ts';
import { runSightOf } from '../run-sight.ts';
import { compareTraces, type Difference } from './compare.ts';
import { Past } from './past.ts';
import { retrace, type Trace } from './retrace.ts';
import { type Weakening, weakenedBetween } from './weakened.ts';

export const RECENT_RUNS = 200;
const MAX_PARKED = 10_000;

type Needs = Parts<'settings' | 'store' | 'database' | 'plans' | 'now'>;

export interface Impact {
  weakened: Weakening[];
  parked: { stepId: string; title: string; count: number }[];
  comparedRuns: number;
  runs: { runId: number; recordId: string; differences: Difference[] }[];
}

/** With no actor, it is the project's owner who asks, and sees all. */
async function runIdsFor(
  core: Needs,
  actor: Actor | undefined,
  filter: RunFilter,
  limit: number,
): Promise<number[]> {
  if (!actor) return (await listRunSubjects(core.store, filter, limit)).map(({ id }) => id);

  return (await findVisibleRunIds(core, actor, { ...filter, ...runsNear(core, actor) }, limit)).ids;
}

async function parkedRuns(
  core: Needs,
  actor: Actor | undefined,
  workflowId: string,
): Promise<Impact['parked']> {
  const byStep = new Map<string, Impact['parked'][number]>();

  for (const status of ['waiting', 'failed'] as const) {
    for (const run of await findRuns(
      core.store,
      await runIdsFor(core, actor, { workflowId, status }, MAX_PARKED),
    )) {
      const step = stepOf(await core.plans.of(run), run, currentEntry(run));
      byStep.set(step.id, {
        stepId: step.id,
        title: titleOf(step),
        count: (byStep.get(step.id)?.count ?? 0) + 1,
      });
    }
  }

  return [...byStep.values()];
}

async function mayReadAllOf(core: Needs, { user }: Actor, open: OpenRun): Promise<boolean> {
  const sources = Object.values(open.data.steps).flatMap((found) => found.sources ?? []);

  return sources.every(await readabilityIn(core, user, open, sources));
}

async function differencesOf(
  core: Needs,
  actor: Actor | undefined,
  open: OpenRun,
  plans: Plan[],
): Promise<Difference[]> {
  const { run, data } = open;
  const user = await findUser(core.store, run.userId);
  if (!user || Object.keys(data.steps).length === 0)
    return [{ kind: 'cannot-tell', message: 'It cannot be told, since its values are no longer kept.' }];
  if (actor && !(await mayReadAllOf(core, actor, open)))
    return [
      { kind: 'cannot-tell', message: 'It cannot be told, since it read records that your role cannot.' },
    ];

  const past = new Past(open);
  const [before, after] = plans.map((plan) => {
    const seeing = actor && runSightOf(core.settings, actor, { ...open, plan });

    return retrace(plan, {
      past,
      catalog: core.database.catalog(),
      user: { ...scopeUserOf(user), channel: authorOfRun(run).channel },
      timeZone: core.settings.timeZone,
      isMasked: (workflow, { id }) =>
        seeing !== undefined && concealsAny(seeing.sight, seeing.flowIn(workflow, id)?.drawn ?? []),
    });
  });

  return compareTraces(before as Trace, after as Trace);
}

/** What it would change if `next` took the place of the published version. It only reads. */
export async function impactOf(
  core: Needs,
  actor: Actor | undefined,
  published: Plan,
  next: Plan,
): Promise<Impact> {
  const { workflowId } = published;
  const ids = await runIdsFor(core, actor, { workflowId }, RECENT_RUNS);
  const runs: Impact['runs'] = [];

  for (const runId of ids) {
    const found = await findRunWithData(core.store, runId);
    const open = found && { ...found, plan: await core.plans.of(found.run) };
    const differences = open ? await differencesOf(core, actor, open, [published, next]) : [];

    if (open && differences.length > 0) runs.push({ runId, recordId: open.run.recordId, differences });
    await yieldToOthers();
  }

  return {
    weakened: weakenedBetween(published, next),
    parked: await parkedRuns(core, actor, workflowId),
    comparedRuns: ids.length,
    runs,
  };
}
