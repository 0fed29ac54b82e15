import { setImmediate as nextTurn } from 'node:timers/promises';
import { fromAbsolute, startOfMonth, toCalendarDate } from '@internationalized/date';
import type { Actor } from '../access/actor.ts';
import { type Parts, recordsFor } from '../core.ts';
import { titleOf } from '../definition/graph.ts';
import {
  type Cohort,
  countAllRuns,
  countAskings,
  countRuns,
  findFirstStart,
  listRecordsOfRuns,
  type RunCounts,
  type StepCounts,
  type Visibility,
} from '../store/run-figures.ts';
import { listWorkflows, type StoredWorkflow } from '../store/workflows.ts';
import { readability, readsWhole } from '../tasks/readable.ts';
import { DAY_MS } from '../vocabulary.ts';
import { runsNear, seesEveryRun } from './run-access.ts';

/** A longer report counts its volume by month. */
const MAX_DAYS = 93;

type Reporter = Parts<'settings' | 'store' | 'database' | 'plans' | 'now'>;
type Unit = 'day' | 'month';
/** A period is named by its first day. */
type Volume = RunCounts & { period: string };

function totalOf(volume: Volume[], key: 'started' | 'finished' | 'aborted'): number {
  return volume.reduce((sum, each) => sum + each[key], 0);
}

/** What `keepVisible` lets through, in a form that the store can count by. */
async function visibilityIn(core: Reporter, actor: Actor, cohort: Cohort): Promise<Visibility | undefined> {
  if (seesEveryRun(actor)) return undefined;

  const { user } = actor;
  const reach = runsNear(core, actor);
  const isWhole = readsWhole(core, user);
  const names = recordsFor(core, user)
    .collections()
    .map(({ name }) => name);
  const scoped = names.filter((name) => !isWhole(name));
  const inDoubt = scoped.length > 0 ? await listRecordsOfRuns(core.store, cohort, reach, scoped) : [];
  const readable = inDoubt.filter(await readability(core, user, inDoubt));
  const idsIn = (name: string): string[] =>
    readable.flatMap(({ collection, id }) => (collection === name ? id : []));

  return {
    reach,
    userId: user.id,
    records: [
      ...['', ...names.filter(isWhole)].map((collection) => ({ collection })),
      ...scoped.map((collection) => ({ collection, ids: idsIn(collection) })),
    ],
  };
}

/** One short query for each period, so that other work goes on in between. */
async function volumesOf(core: Reporter, actor: Actor, cohort: Cohort, unit: Unit): Promise<Volume[]> {
  const { timeZone = 'UTC' } = core.settings;
  const firstDay = toCalendarDate(fromAbsolute(cohort.after + 1, timeZone));
  const volumes: Volume[] = [];

  for (
    let day = unit === 'day' ? firstDay : startOfMonth(firstDay), { after } = cohort;
    after < cohort.until;
  ) {
    const period = day.toString();
    day = day.add(unit === 'day' ? { days: 1 } : { months: 1 });

    const part = { ...cohort, after, until: Math.min(day.toDate(timeZone).getTime() - 1, cohort.until) };
    const counts = await countRuns(core.store, part, await visibilityIn(core, actor, part));
    volumes.push(...counts.map((each) => ({ ...each, period })));
    after = part.until;
    await nextTurn();
  }

  return volumes;
}

/** Of one workflow. Asking which run each question belongs to is slow, and needed only if some runs are hidden. */
async function keepVisibleAskings(
  core: Reporter,
  actor: Actor,
  cohort: Cohort,
  volume: Volume[],
  all: StepCounts[],
): Promise<StepCounts[]> {
  if (seesEveryRun(actor) || all.length === 0) return all;
  if (totalOf(volume, 'started') === (await countAllRuns(core.store, cohort))) return all;

  return countAskings(core.store, cohort, await visibilityIn(core, actor, cohort));
}

/** Each is a wait that somebody had: the shortest that this share of the waits do not exceed. */
function percentilesOf(joined: string | null): { p50: number | null; p90: number | null } {
  const waits = new Uint32Array(JSON.parse(`[${joined ?? ''}]`)).sort();
  const at = (percent: number): number | null => waits[Math.ceil((waits.length * percent) / 100) - 1] ?? null;

  return { p50: at(50), p90: at(90) };
}

/** The steps are in the order of the current version, followed by those that it no longer has. */
async function itemOf(core: Reporter, stored: StoredWorkflow, volume: Volume[], asked: StepCounts[]) {
  const { id: workflowId, name, version } = stored;
  const steps = version === null ? [] : (await core.plans.of({ workflowId, version })).workflow.steps;
  const titles = new Map(steps.map((step) => [step.id, titleOf(step)]));
  const stepIds = new Set([...titles.keys(), ...asked.map(({ stepId }) => stepId)]);

  return {
    workflowId,
    name,
    started: totalOf(volume, 'started'),
    finished: totalOf(volume, 'finished'),
    aborted: totalOf(volume, 'aborted'),
    active: totalOf(volume, 'started') - totalOf(volume, 'finished') - totalOf(volume, 'aborted'),
    volume,
    steps: [...stepIds]
      .flatMap((id) => asked.filter(({ stepId }) => stepId === id))
      .map((each) => ({
        ...each,
        title: titles.get(each.stepId) ?? each.stepId,
        waitSeconds: percentilesOf(each.waitSeconds),
      })),
  };
}

/** Of the runs that were started in a span of time and that the caller may see: how they stand, and what they asked. */
export async function reportOnWorkflows(
  core: Reporter,
  actor: Actor,
  {
    workflowId,
    after = -Infinity,
    until = Infinity,
  }: Partial<Omit<Cohort, 'workflowIds'>> & { workflowId?: string },
) {
  const workflows = (await listWorkflows(core.store)).filter(({ id }) => (workflowId ?? id) === id);
  const cohort = {
    workflowIds: workflows.map(({ id }) => id),
    after: Math.max(after, ((await findFirstStart(core.store)) ?? core.now()) - 1),
    until: Math.min(until, core.now()),
  };
  const unit: Unit = cohort.until - cohort.after > MAX_DAYS * DAY_MS ? 'month' : 'day';
  const [askings, volumes] = await Promise.all([
    countAskings(core.store, cohort),
    volumesOf(core, actor, cohort, unit),
  ]);
  const items = [];

  for (const stored of workflows) {
    const isOwn = (each: { workflowId: string }): boolean => each.workflowId === stored.id;
    const volume = volumes.filter(isOwn);
    if (volume.length === 0) continue;

    const own = { ...cohort, workflowIds: [stored.id] };
    items.push(
      await itemOf(
        core,
        stored,
        volume,
        await keepVisibleAskings(core, actor, own, volume, askings.filter(isOwn)),
      ),
    );
  }

  return { unit, items: items.sort((one, other) => other.started - one.started) };
}
