import { type Actor, isAssistant } from '../access/actor.ts';
import { inboxesOfUser } from '../access/grants.ts';
import { may } from '../access/levels.ts';
import { type Core, recordsFor } from '../core/core.ts';
import { CountersignError } from '../errors.ts';
import { type Plan, stepOf } from '../machine/run.ts';
import type { RecordRef } from '../machine/step-data.ts';
import { findRunWithData, type Run, type RunWithData } from '../store/runs.ts';
import type { User } from '../store/users.ts';

export interface OpenRun extends RunWithData {
  plan: Plan;
}

export function recordOf(run: Pick<Run, 'collection' | 'recordId'>): RecordRef {
  return { collection: run.collection, id: run.recordId };
}

/** Asks the database once for each collection, and returns a test for the given records. */
export async function readability(
  core: Core,
  user: User,
  records: RecordRef[],
): Promise<(record: RecordRef) => boolean> {
  const reader = recordsFor(core, user);
  const readable = new Map<string, Set<string>>();

  for (const collection of new Set(records.map((record) => record.collection))) {
    if (!core.database.catalog().collections.has(collection)) continue;

    const ids = records.filter((record) => record.collection === collection).map(({ id }) => id);
    readable.set(collection, await reader.readable(collection, [...new Set(ids)]));
  }

  return ({ collection, id }) => readable.get(collection)?.has(id) ?? false;
}

export async function mayReadAll(core: Core, user: User, records: RecordRef[]): Promise<boolean> {
  return records.every(await readability(core, user, records));
}

function isInInboxOf(core: Core, user: User, run: Run): boolean {
  return run.inbox !== null && inboxesOfUser(core.settings, user).includes(run.inbox);
}

/** Whether the run is one for this person's team to answer. They must also be able to read its record. */
export function isAddressedTo(core: Core, user: User, run: Run): boolean {
  return run.inbox === null ? run.team === user.team : isInInboxOf(core, user, run);
}

function reachOf(core: Core, actor: Actor, run: Run): 'yes' | 'if-readable' | 'no' {
  const { user } = actor;

  if (isAssistant(actor)) {
    if (run.triggerType !== 'mcp' || run.team !== user.team) return 'no';
  } else {
    if (may(user, 'manage-workflows')) return 'yes';
    if (run.team !== user.team && !isInInboxOf(core, user, run)) return 'no';
  }

  return run.userId === user.id ? 'yes' : 'if-readable';
}

export async function withinReach(core: Core, actor: Actor, runs: Run[]): Promise<Run[]> {
  const doubtful = runs.filter((run) => reachOf(core, actor, run) === 'if-readable');
  const isReadable = await readability(core, actor.user, doubtful.map(recordOf));

  return runs.filter((run) =>
    doubtful.includes(run) ? isReadable(recordOf(run)) : reachOf(core, actor, run) === 'yes',
  );
}

export async function isWithinReach(core: Core, actor: Actor, run: Run): Promise<boolean> {
  return (await withinReach(core, actor, [run])).length > 0;
}

/** A run that is out of reach gets the same answer as one that does not exist. */
export async function openRun(core: Core, actor: Actor, id: number): Promise<OpenRun> {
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

export function wasEscalated({ run, plan }: OpenRun): boolean {
  return run.history.some(
    (entry) => entry.context.escalationState !== undefined && stepOf(plan, run, entry).type === 'escalation',
  );
}
