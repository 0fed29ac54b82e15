import { hash } from 'node:crypto';
import { boundKey, decrypt, encrypt } from '../access/encryption.ts';
import type { Parts } from '../core.ts';
import type { Change, HiddenValues, Write } from '../data/change-set.ts';
import type { Hooks } from '../data/records.ts';
import type { Values } from '../definition/value.ts';
import { CountersignError } from '../errors.ts';
import { findDeletedValues, saveDeletedValues } from '../store/deleted-values.ts';
import { DAY_MS } from '../vocabulary.ts';

export type Keeper = Parts<'settings' | 'secret' | 'store' | 'now'>;

export function nameOf(effectKey: string): string {
  return hash('sha256', `deleted values:${effectKey}`, 'base64url');
}

export function keyOf({ secret }: Keeper, name: string): Buffer {
  return boundKey(secret, 'deleted values', name);
}

export function isDeletion({ after }: Change): boolean {
  return after === undefined;
}

/** Whether a row comes or goes, which may have fields that its entry lacks. */
export function isTurnover({ before, after }: Change): boolean {
  return !before || !after;
}

/** Stores the hidden fields of the rows that an effect deletes or creates. If that fails, nothing is written. */
export function keepingHiddenValues(parts: Keeper, effectKey: string): Hooks['keep'] {
  const name = nameOf(effectKey);

  return (rows) =>
    parts.store
      .transaction((sql) => saveDeletedValues(sql, name, encrypt(keyOf(parts, name), rows), parts.now()))
      .catch((cause: unknown) => {
        const message = 'The hidden fields could not be kept for an undo, so nothing was written.';
        throw new CountersignError('unavailable', message, { cause, hadNoEffect: true });
      });
}

/** Nothing, if nothing was kept or it has expired. */
export function findKept({ store, settings, now }: Keeper, name: string): Promise<Buffer | undefined> {
  return findDeletedValues(store, name, now() - settings.retention.undoDays * DAY_MS);
}

export async function findHiddenValues(parts: Keeper, name: string): Promise<HiddenValues[] | undefined> {
  const sealed = await findKept(parts, name);

  return sealed && decrypt<HiddenValues[]>(keyOf(parts, name), sealed);
}

export function hiddenValuesGone({ settings }: Parts<'settings'>): CountersignError {
  return new CountersignError(
    'unprocessable',
    `This cannot be undone: the hidden fields of the deleted rows have expired, or were not kept. They are kept for ${settings.retention.undoDays} days.`,
  );
}

/** For each write that puts a deleted row back or removes a created one, its hidden fields. They are in no run, and in no entry. */
export async function hiddenValuesFor(parts: Keeper, writes: Write[]): Promise<Map<Write, Values>> {
  const kept = new Map<string, HiddenValues[] | undefined>();
  const found = new Map<Write, Values>();

  for (const write of writes) {
    const place =
      write.kind === 'create' ? write.restores?.hiddenAt : write.kind === 'delete' && write.hiddenAt;
    if (!place) continue;
    if (!kept.has(place.name)) kept.set(place.name, await findHiddenValues(parts, place.name));

    const row = kept.get(place.name)?.[place.index];
    if (!row) throw hiddenValuesGone(parts);
    found.set(write, row.hidden);
  }

  return found;
}

/** By row, the fields that were only added to. */
function incrementedFields(writes: Write[]): Map<string, string[]> {
  const rows = new Map<string, Map<string, boolean>>();

  for (const write of writes) {
    if (write.kind !== 'update') continue;

    const row = JSON.stringify([write.collection, write.id]);
    const fields = rows.get(row) ?? new Map<string, boolean>();
    for (const name of Object.keys(write.increments ?? {})) fields.set(name, fields.get(name) ?? true);
    for (const name of Object.keys({ ...write.values, ...write.links })) fields.set(name, false);
    rows.set(row, fields);
  }

  return new Map(
    [...rows].map(([row, fields]) => [row, [...fields.keys()].filter((name) => fields.get(name))]),
  );
}

/** Adds to an effect's rows what an undo must know, and their values do not tell. */
export function withUndoNotes(changes: Change[], effectKey: string, writes: Write[] = []): Change[] {
  const hasIncrements = writes.some((write) => write.kind === 'update' && write.increments);
  const rows = hasIncrements ? incrementedFields(writes) : undefined;
  const mayKeep = changes.some(isTurnover);
  if (!rows && !mayKeep) return changes;

  return changes.map((change, index) => {
    const incremented = change.causedBy
      ? []
      : (rows?.get(JSON.stringify([change.collection, change.recordId])) ?? []);

    return {
      ...change,
      ...(incremented.length > 0 && { incremented }),
      ...(mayKeep && index === 0 && { keptAs: nameOf(effectKey) }),
    };
  });
}
