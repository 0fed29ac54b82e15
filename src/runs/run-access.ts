import { type Actor, isAssistant } from '../access/actor.ts';
import { inboxesOfUser } from '../access/grants.ts';
import { may } from '../access/levels.ts';
import type { Parts } from '../core.ts';
import { CountersignError } from '../errors.ts';
import { rowKeyOf, type Source } from '../machine/readings.ts';
import type { Entry } from '../machine/run.ts';
import { listReplacedRecords } from '../store/replaced-records.ts';
import type { Reach, RunFilter } from '../store/run-filter.ts';
import { findRuns, listRunSubjects, type RunSubject } from '../store/run-lists.ts';
import { findRunWithData, type Run } from '../store/runs.ts';
import { teamsOf, type User } from '../store/users.ts';
import { hasReadAs, type RecordTest, readability, readsWhole } from '../tasks/readable.ts';
import { isAddressedTo } from '../tasks/task.ts';
import { firstReadersOf } from './first-readers.ts';
import { type OpenRun, recordsOf } from './open-run.ts';
import { keepFound } from './search.ts';

const SCAN_BATCH = 500;
/** Bounds the work of one request when the caller may see few of the runs. */
const MAX_SCANNED = 50_000;

/** Which of the records that this run has read the user may be shown. */
export async function readabilityIn(
  core: Parts<'settings' | 'store' | 'database' | 'now'>,
  user: User,
  open: Pick<OpenRun, 'run' | 'data'>,
  records: Source[],
): Promise<RecordTest> {
  const { run } = open;
  const hasRead = hasReadAs(user, user.id === run.actingUserId, firstReadersOf(open));
  const isReadable = await readability(core, user, records, { hasRead });
  // That another row under its id is in scope says nothing of the one that the run read.
  const isWhole = readsWhole(core, user);
  const scoped = records.filter(
    (record) => !record.isNoRow && !isWhole(record.collection) && !hasRead(record) && isReadable(record),
  );
  const replaced = new Set(
    (await listReplacedRecords(core.store, scoped, run.createdAt, run.id)).map(rowKeyOf),
  );

  return (record) => isReadable(record) && !replaced.has(rowKeyOf(record));
}

export function seesEveryRun(actor: Actor): boolean {
  return !isAssistant(actor) && may(actor.user, 'manage-workflows');
}

export function runsNear({ settings }: Parts<'settings'>, actor: Actor): Reach {
  const teams = teamsOf(actor.user);
  if (isAssistant(actor)) return { teams, triggerType: 'mcp' };

  return seesEveryRun(actor) ? {} : { teams, orInboxes: inboxesOfUser(settings, actor.user) };
}

/** Of runs that are in the caller's teams or inboxes, those that they started or whose record they may read. */
export async function keepVisible<Subject extends RunSubject>(
  core: Parts<'settings' | 'database' | 'now'>,
  actor: Actor,
  runs: Subject[],
): Promise<Subject[]> {
  if (seesEveryRun(actor)) return runs;

  const isOwn = ({ userId }: Subject): boolean => userId === actor.user.id;
  const isReadable = await readability(
    core,
    actor.user,
    runs.filter((run) => !isOwn(run)).flatMap(recordsOf),
  );

  return runs.filter((run) => isOwn(run) || recordsOf(run).every(isReadable));
}

function isNear(core: Parts<'settings'>, actor: Actor, run: Run): boolean {
  const { user } = actor;
  if (isAssistant(actor)) return run.triggerType === 'mcp' && teamsOf(user).includes(run.team);

  const asked = run.history.flatMap(({ context }) =>
    [context.askedInbox ?? [], context.escalatedTo?.inbox ?? []].flat(),
  );
  const inboxes = [null, run.inbox, ...run.waits.map(({ inbox }) => inbox), ...asked];

  return seesEveryRun(actor) || inboxes.some((inbox) => isAddressedTo(core, user, { inbox, team: run.team }));
}

export async function isWithinReach(
  core: Parts<'settings' | 'database' | 'now'>,
  actor: Actor,
  run: Run,
): Promise<boolean> {
  return !run.request && isNear(core, actor, run) && (await keepVisible(core, actor, [run])).length > 0;
}

/**
 * Up to `wanted` runs that the caller may see, however many lie before them that they may not. The filter must
 * confine them to the caller's team and inboxes. `stoppedAt` is set if the search gave up before the end.
 */
export async function findVisibleRunIds(
  core: Parts<'settings' | 'store' | 'database' | 'now'>,
  actor: Actor,
  filter: RunFilter,
  wanted: number,
): Promise<{ ids: number[]; stoppedAt?: number }> {
  const ids = new Set<number>();
  let { afterId } = filter;

  for (let scanned = 0, size = wanted; scanned < MAX_SCANNED; scanned += size, size = SCAN_BATCH) {
    const batch = await listRunSubjects(core.store, { ...filter, afterId }, size);
    const visible = await keepVisible(core, actor, batch);
    for (const { id } of await keepFound(core, actor, visible, filter.search)) ids.add(id);
    if (ids.size >= wanted || batch.length < size) return { ids: [...ids].slice(0, wanted) };

    afterId = batch.at(-1)?.id;
  }

  return { ids: [...ids], stoppedAt: afterId };
}

export async function pageOfVisibleRuns(
  core: Parts<'settings' | 'store' | 'database' | 'now'>,
  actor: Actor,
  filter: RunFilter,
  { limit, cursor }: { limit: number; cursor?: string },
): Promise<{ runs: Run[]; nextCursor: string | null }> {
  const afterId = cursor === undefined ? undefined : Number(cursor);
  const { ids, stoppedAt } = await findVisibleRunIds(core, actor, { ...filter, afterId }, limit + 1);
  const last = ids.length > limit ? ids[limit - 1] : stoppedAt;

  return {
    runs: await findRuns(core.store, ids.slice(0, limit)),
    nextCursor: last === undefined ? null : String(last),
  };
}

/** A run that is out of reach gets the same answer as one that does not exist. */
export async function openRun(
  core: Parts<'settings' | 'store' | 'database' | 'plans' | 'now'>,
  actor: Actor,
  id: number,
): Promise<OpenRun> {
  const found = await findRunWithData(core.store, id);
  if (found && (await isWithinReach(core, actor, found.run)))
    return { ...found, plan: await core.plans.of(found.run) };

  throw new CountersignError(
    'not_found',
    isAssistant(actor)
      ? 'No run with this id is available to you over MCP. Call listWorkflowRuns to see those that are.'
      : 'There is no such run that you can see.',
  );
}

export function wasEscalated({ run }: OpenRun): boolean {
  return run.history.some(({ context }) => context.escalates);
}

export function requireEntry({ run }: OpenRun, stepIndex: number): Entry {
  const entry = run.history[stepIndex];
  if (entry) return entry;

  throw new CountersignError('not_found', 'The run has no such step.');
}
