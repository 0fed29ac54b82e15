import type { z } from 'zod';
import { grantsOf } from '../../access/grants.ts';
import { isHidden } from '../../data/schema/schema.ts';
import type { Values } from '../../definition/value.ts';
import type { Core } from '../../orchestrator/core.ts';
import { readability } from '../../orchestrator/run-access.ts';
import type { Activity, LoggedChange } from '../../store/activity.ts';
import type { User } from '../../store/users.ts';
import type { activityEntry } from '../declared/activity.ts';
import { isoTime } from './page.ts';
import { peopleOf } from './run.ts';

/** A field that is hidden today stays hidden in entries that were written before. */
function withoutHiddenFields(core: Core, change: LoggedChange): LoggedChange {
  const hidden = Object.fromEntries(
    Object.entries(core.settings.collections).map(([name, { hiddenFields }]) => [name, hiddenFields]),
  );
  const visible = (values: Values | undefined): Values | undefined =>
    values &&
    Object.fromEntries(
      Object.entries(values).filter(([field]) => !isHidden(hidden, change.collection, field)),
    );

  return { ...change, before: visible(change.before), after: visible(change.after) };
}

/**
 * An entry about records is shown to someone who may read them all. With no scope that is the whole collection,
 * deleted records included. Their own entries are always shown, but the values only under the same rule.
 */
export async function visibleActivity(
  core: Core,
  user: User,
  entries: Activity[],
): Promise<z.input<typeof activityEntry>[]> {
  const grants = grantsOf(core.settings, user, 'direct', core.now());
  const isOpen = (collection: string): boolean =>
    collection === '' || (grants.can(collection, 'read') && !grants.scope(collection));
  const recordsOf = ({ collectionName, recordIds, changes = [] }: Activity) =>
    [
      ...recordIds.map((id) => ({ collection: collectionName ?? '', id })),
      ...changes.map(({ collection, recordId }) => ({ collection, id: recordId ?? recordIds[0] ?? '' })),
    ].filter(({ collection }) => !isOpen(collection));
  const isReadable = await readability(core, user, entries.flatMap(recordsOf));
  const people = peopleOf(core);

  // A deleted record's id, or that of a failed creation, may be another record's today, and so proves nothing.
  const isUnproven = ({ status, changes = [] }: Activity): boolean =>
    changes.some(
      ({ collection, before, after }) =>
        !isOpen(collection) && (!after || (!before && status !== 'completed')),
    );
  const isAboutUnnamedRecords = ({ collectionName, recordIds }: Activity): boolean =>
    recordIds.length === 0 && !isOpen(collectionName ?? '');
  const shown = [];

  for (const entry of entries) {
    const mayRead = recordsOf(entry).every(isReadable) && !isUnproven(entry);
    if (!mayRead && entry.userId !== user.id) continue;

    shown.push({
      ...entry,
      detail: entry.userId !== user.id && isAboutUnnamedRecords(entry) ? null : entry.detail,
      createdAt: isoTime(entry.createdAt),
      userEmail: (await people(entry.userId))?.email,
      changes: mayRead ? entry.changes?.map((change) => withoutHiddenFields(core, change)) : undefined,
    });
  }

  return shown;
}
