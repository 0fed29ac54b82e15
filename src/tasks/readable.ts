import { grantsOf } from '../access/grants.ts';
import type { Parts } from '../core.ts';
import { unlessDown } from '../data/failures.ts';
import { READS_ALL } from '../data/query/filter.ts';
import type { Grants } from '../data/records.ts';
import { type RecordRef, rowKeyOf, type Source } from '../machine/readings.ts';
import type { User } from '../store/users.ts';

export type RecordTest = (record: Source) => boolean;

/** Asks the database once for each collection. `whileDown` stands in for the answer of one of several that is down. */
async function foundBy(
  { database }: Parts<'database'>,
  grants: Grants,
  records: RecordRef[],
  whileDown?: boolean,
): Promise<RecordTest> {
  const reader = database.as(grants);
  const found = new Map<string, Set<string>>();

  for (const collection of new Set(records.map((record) => record.collection))) {
    const ids = records.filter((record) => record.collection === collection).map(({ id }) => id);
    const reading = reader.readable(collection, ids);
    const answer = await (whileDown === undefined ? reading : unlessDown(database.catalog(), reading));
    found.set(collection, answer ?? new Set(whileDown ? ids : []));
  }

  return ({ collection, id }) => found.get(collection)?.has(id) ?? false;
}

export async function exists(core: Parts<'database'>, record: RecordRef): Promise<boolean> {
  return (await foundBy(core, READS_ALL, [record]))(record);
}

/**
 * Whose stored values the user may see. A role with no scope reads a whole collection, deleted records included.
 * Under a scope nothing can be said of a deleted record, so it counts only for the user who `hasRead` it before.
 */
export async function readability(
  core: Parts<'settings' | 'database' | 'now'>,
  user: User,
  records: Source[],
  { hasRead = false }: { hasRead?: boolean | RecordTest } = {},
): Promise<RecordTest> {
  const grants = grantsOf(core.settings, user, 'direct', core.now());
  const mayRead = ({ collection }: RecordRef): boolean => grants.can(collection, 'read');
  const isScoped = ({ collection, isNoRow }: Source): boolean =>
    !isNoRow && grants.scope(collection) !== undefined;

  const doubtful = records.filter((record) => mayRead(record) && isScoped(record));
  const isInScope = await foundBy(core, grants, doubtful, false);
  const wasRead: RecordTest = typeof hasRead === 'boolean' ? () => hasRead : hasRead;
  const isThere = await foundBy(
    core,
    READS_ALL,
    doubtful.filter((record) => wasRead(record) && !isInScope(record)),
    true,
  );

  return (record) =>
    mayRead(record) && (!isScoped(record) || isInScope(record) || (wasRead(record) && !isThere(record)));
}

/** `readers` say as whom a run that has changed hands read each record. */
export function hasReadAs(
  user: User,
  isRunsUser: boolean,
  readers?: Record<string, number | null>,
): RecordTest {
  return (record) => {
    const reader = readers?.[rowKeyOf(record)];

    return reader === undefined ? isRunsUser : reader === user.id;
  };
}

export async function mayReadAll(
  core: Parts<'settings' | 'database' | 'now'>,
  user: User,
  records: Source[],
  options?: { hasRead: boolean | RecordTest },
): Promise<boolean> {
  return records.every(await readability(core, user, records, options));
}

/** Whether the user may read every row of a collection. */
export function readsWhole(core: Parts<'settings' | 'now'>, user: User): (collection: string) => boolean {
  const grants = grantsOf(core.settings, user, 'direct', core.now());

  return (collection) => grants.can(collection, 'read') && !grants.scope(collection);
}
