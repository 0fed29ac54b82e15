import type { z } from 'zod';
import type { Actor } from '../../access/actor.ts';
import { grantsOf } from '../../access/grants.ts';
import type { Parts } from '../../core.ts';
import { type Change, isUnnamed } from '../../definition/writes.ts';
import { recordsOf as recordsOfRun } from '../../runs/open-run.ts';
import { mayReadLoggedErrors, WITHHELD_ERROR } from '../../runs/withheld-errors.ts';
import type { Activity } from '../../store/activity.ts';
import { findRun } from '../../store/runs.ts';
import type { User } from '../../store/users.ts';
import { earlierRowTest } from '../../tasks/present-row.ts';
import { mayReadAll, readability } from '../../tasks/readable.ts';
import type { activityEntry } from '../declared/activity.ts';
import { visibleRows } from './effect.ts';
import { maskedActivity } from './masked-activity.ts';
import { isoTime } from './page.ts';
import { peopleOf } from './run.ts';

function ofRecords(changes: Change[]): Change[] {
  return changes.filter((change) => !isUnnamed(change));
}

/** A refused call on a run names no record, yet its reason can quote the choices that the run offered. */
async function isAboutUnreadableRun(
  core: Parts<'settings' | 'store' | 'database' | 'now'>,
  user: User,
  entry: Activity,
): Promise<boolean> {
  if (entry.runId === null || entry.collectionName !== null || entry.detail === null) return false;

  const run = await findRun(core.store, entry.runId);

  return run !== undefined && !(await mayReadAll(core, user, recordsOfRun(run)));
}

/**
 * An entry about records is shown to someone who may read them all. With no scope that is the whole collection,
 * deleted records included. Their own entries are always shown, but the values only under the same rule.
 */
export async function visibleActivity(
  core: Parts<'settings' | 'store' | 'database' | 'plans' | 'now'>,
  actor: Actor,
  stored: Activity[],
): Promise<z.input<typeof activityEntry>[]> {
  const { user } = actor;
  const entries = await maskedActivity(core, actor, stored);
  const grants = grantsOf(core.settings, user, 'direct', core.now());
  const isOpen = (collection: string): boolean =>
    collection === '' || (grants.can(collection, 'read') && !grants.scope(collection));
  const recordsOf = ({ collectionName, recordIds, changes = [] }: Activity) =>
    [
      ...recordIds.map((id) => ({ collection: collectionName ?? '', id })),
      ...ofRecords(changes).map(({ collection, recordId }) => ({
        collection,
        id: recordId ?? recordIds[0] ?? '',
      })),
    ].filter(({ collection }) => !isOpen(collection));
  const isReadable = await readability(core, user, entries.flatMap(recordsOf));
  const isOfEarlierRow = await earlierRowTest(core, entries.flatMap(recordsOf));
  const people = peopleOf(core);

  // A deleted record's id, or that of a failed creation, may be another record's today, and so proves nothing.
  const isUnproven = ({ status, changes = [] }: Activity): boolean =>
    ofRecords(changes).some(
      ({ collection, before, after }) =>
        !isOpen(collection) && (!after || (!before && status !== 'completed')),
    );
  const isAboutUnnamedRecords = ({ collectionName, recordIds }: Activity): boolean =>
    recordIds.length === 0 && !isOpen(collectionName ?? '');
  const errorsByRun = new Map<number, boolean>();
  const readableDetailOf = async ({ runId, status, detail, userId }: Activity): Promise<string | null> => {
    const isError = detail !== null && (status === 'failed' || status === 'unknown');
    if (!isError || runId === null || userId === user.id) return detail;
    if (!errorsByRun.has(runId)) errorsByRun.set(runId, await mayReadLoggedErrors(core, user, runId));

    return errorsByRun.get(runId) ? detail : WITHHELD_ERROR;
  };
  const shown = [];

  for (const entry of entries) {
    const mayRead =
      recordsOf(entry).every((record) => isReadable(record) && !isOfEarlierRow(record, entry.id)) &&
      !isUnproven(entry);
    if (!mayRead && entry.userId !== user.id) continue;

    const isDetailWithheld =
      entry.userId !== user.id &&
      (isAboutUnnamedRecords(entry) || (await isAboutUnreadableRun(core, user, entry)));

    shown.push({
      ...entry,
      detail: isDetailWithheld ? null : await readableDetailOf(entry),
      proposedBy: entry.proposedBy ?? undefined,
      createdAt: isoTime(entry.createdAt),
      userEmail: (await people(entry.userId))?.email,
      changes: mayRead && entry.changes ? visibleRows(core, user, entry.changes) : undefined,
    });
  }

  return shown;
}
