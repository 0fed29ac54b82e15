import { isDeepStrictEqual } from 'node:util';
import { sightOf } from '../../access/sight.ts';
import type { Parts } from '../../core.ts';
import type { HiddenValues } from '../../data/change-set.ts';
import { type Change, isUnnamed, triggersIn } from '../../definition/writes.ts';
import { withReplacedFiles } from '../../effects/logged-files.ts';
import {
  findHiddenValues,
  hiddenValuesGone,
  isDeletion,
  isTurnover,
  type Keeper,
} from '../../effects/undo-notes.ts';
import { CountersignError } from '../../errors.ts';
import type { UndoTerms } from '../../machine/undo.ts';
import { type Activity, listActivity, listAllActivity } from '../../store/activity.ts';
import type { Sql } from '../../store/sql.ts';
import { CALL_ACTIONS, WRITE_ACTIONS } from '../../vocabulary.ts';
import type { LayoutOf } from './references.ts';
import type { PastChange } from './rewind.ts';

export function isWrite({ action, status }: Pick<Activity, 'action' | 'status'>): boolean {
  return WRITE_ACTIONS.includes(action) && status === 'completed';
}

export async function findEntry(store: Sql, id: number): Promise<Activity | undefined> {
  const [entry] = await listActivity(store, { afterId: id + 1 }, 1);

  return entry?.id === id ? entry : undefined;
}

/** The entries of a run's effects that happened or may have, oldest first. */
export async function listEffectsOfRun(store: Sql, runId: number): Promise<Activity[]> {
  const entries = await listAllActivity(store, { runId, actions: [...WRITE_ACTIONS, ...CALL_ACTIONS] });

  return entries.filter(({ status }) => status !== 'failed');
}

export function valuesGone(): CountersignError {
  return new CountersignError(
    'unprocessable',
    'This cannot be undone: its values have been erased, or have expired.',
  );
}

/** The database altered it, and no field of it is known, or no id by which to find it. */
function isOutOfReach(change: Change): boolean {
  const { before, after } = change;

  return (
    before !== undefined && after !== undefined && (isUnnamed(change) || Object.keys(after).length === 0)
  );
}

/** What has left the database, and what the database did by itself. */
export function notUndoneOf(entry: Activity): UndoTerms['notUndone'] {
  const { id: activityId, label, status, changes = [] } = entry;
  if (!isWrite(entry))
    return [{ activityId, label: status === 'completed' ? label : `${label}, with no known outcome` }];

  const altered = new Set(changes.filter(isOutOfReach).map(({ collection }) => collection));

  return [
    ...triggersIn(changes).map((name) => `whatever the database's trigger "${name}" did`),
    ...[...altered].map(
      (name) => `what the database changed in "${name}", in hidden fields or in rows with no id`,
    ),
  ].map((what) => ({ activityId, label: what }));
}

/** Gives a function that finds a deleted or created row's place among those kept. Equal rows with no id each get their own. */
function placesAmong(kept: HiddenValues[]): (change: Change) => number | undefined {
  const places = new Map<string, number[]>();
  const nameOf = (row: Pick<Change, 'collection' | 'recordId'>, isCreated = false) =>
    `${rowNameOf(row)} ${isCreated}`;

  for (const [index, row] of kept.entries()) {
    const alike = places.get(nameOf(row, row.isCreated)) ?? [];
    alike.push(index);
    places.set(nameOf(row, row.isCreated), alike);
  }

  return (change) => {
    const alike = places.get(nameOf(change, !change.before)) ?? [];
    const at = alike.findIndex(
      (index) => change.recordId !== undefined || isDeepStrictEqual(kept[index]?.visible, change.before),
    );

    return at < 0 ? undefined : alike.splice(at, 1)[0];
  };
}

export function rowNameOf({ collection, recordId }: Pick<Change, 'collection' | 'recordId'>): string {
  return JSON.stringify([collection, recordId]);
}

/** The log lacks the fields that are hidden from everybody, and those that were hidden from whoever deleted the row. */
function lacksHiddenFields(
  { settings }: Parts<'settings'>,
  { collection, before = {} }: Change,
  layoutOf: LayoutOf,
): boolean {
  const { stored, hasHiddenFields } = layoutOf(collection);
  const isHidden = (field: string): boolean =>
    hasHiddenFields ||
    Object.keys(settings.roles).some((role) =>
      sightOf(settings, { user: { role } }).hides(collection, field),
    );

  return stored.some((field) => !Object.hasOwn(before, field) && isHidden(field));
}

/** An entry's rows, latest first. Those that went along come last, as they are listed. */
export async function pastChangesOf(
  core: Keeper & Parts<'database'>,
  { id, changes: logged }: Activity,
  layoutOf: LayoutOf,
): Promise<PastChange[]> {
  if (!logged) throw valuesGone();

  const name = logged.find(({ keptAs }) => keptAs)?.keptAs ?? '';
  const changes = await withReplacedFiles(core, logged, name);
  const kept = (name && (await findHiddenValues(core, name))) || [];
  const placeOf = placesAmong(kept);
  const own = changes.filter(({ causedBy }) => !causedBy).reverse();

  return [...own, ...changes.filter(({ causedBy }) => causedBy)]
    .filter((change) => !isOutOfReach(change))
    .map((change, position) => {
      const { recordId, causedBy, isLink } = change;
      const row = recordId === undefined ? `${id} ${position}` : rowNameOf(change);
      if (!isTurnover(change)) return { ...change, row };

      const index = placeOf(change);
      const hiddenAt = index === undefined ? undefined : { name, index };
      if (!isDeletion(change))
        return {
          ...change,
          row,
          created: hiddenAt && { hiddenAt, hidden: kept[hiddenAt.index]?.hidden ?? {} },
        };
      if (index === undefined && lacksHiddenFields(core, change, layoutOf)) throw hiddenValuesGone(core);

      return {
        ...change,
        row,
        restores: { ...(hiddenAt && { hiddenAt }), ...(isUnnamed(change) && { causedBy, isLink }) },
      };
    });
}
