import { grantsOf, type Route, type UserGrants } from '../access/grants.ts';
import type { Parts } from '../core.ts';
import type { Foreseen } from '../data/change-set.ts';
import { quoted } from '../data/choices.ts';
import { leavesOf } from '../definition/filter.ts';
import { concealsAny, distinctFields, type FieldRef, type Sight } from '../definition/masks/mask.ts';
import type { Change, Write } from '../definition/writes.ts';
import type { User } from '../store/users.ts';
import { isSurelyOutside } from './outside-scope.ts';

function linkedFields(writes: Write[]): Set<string> {
  const fields = writes.flatMap((write) =>
    write.kind === 'delete' ? [] : Object.keys(write.links ?? {}).map((name) => [write.collection, name]),
  );

  return new Set(fields.map((field) => JSON.stringify(field)));
}

/** A field that is emptied shows as empty to everybody, and so is not among them. */
export function fieldsWrittenBy(writes: Write[]): FieldRef[] {
  const fields = writes.flatMap((write) => {
    if (write.kind === 'delete') return [];

    const given = { ...write.values, ...write.links, ...(write.kind === 'update' && write.increments) };

    return Object.keys(given).flatMap((field) =>
      given[field] === null ? [] : { collection: write.collection, field },
    );
  });

  return distinctFields(fields);
}

export function whyNotWriteUnseen(sight: Sight, written: FieldRef[] = []): string | undefined {
  const unseen = written.find((field) => concealsAny(sight, [field]));

  return (
    unseen &&
    `This writes ${quoted(unseen.field)}, which is masked for you, so somebody who sees it must approve.`
  );
}

function endsOutOfScope(
  { database }: Parts<'database'>,
  grants: UserGrants,
  linked: Set<string>,
  { collection, after }: Change,
): boolean {
  const scope = grants.scope(collection);
  if (!scope || !after) return false;

  // A field that is taken from a new row has no value yet.
  const isLinked = (name: string): boolean => linked.has(JSON.stringify([collection, name]));
  const { fields = [] } = database.catalog().collections.get(collection) ?? {};
  const deciding = leavesOf(scope).map(({ field }) => field);
  const known = fields.filter(({ name }) => deciding.includes(name) && !isLinked(name));

  return isSurelyOutside(scope, known, after);
}

/** A proposal is for every person who could make its writes directly, its own requester included. */
export function whyNotWrite(
  core: Parts<'settings' | 'database' | 'now'>,
  user: User,
  { writes, changes }: Foreseen,
  route: Route = 'direct',
): string | undefined {
  const grants = grantsOf(core.settings, user, route, core.now());
  const along = changes
    .filter(({ causedBy, isLink, before }) => causedBy && before && !isLink)
    .map(({ collection, after }) => ({
      collection,
      kind: after ? ('update' as const) : ('delete' as const),
    }));
  const own = writes.filter((write) => write.kind !== 'create' || !write.restores?.isLink);
  const refused = [...own, ...along].find(({ collection, kind }) => !grants.can(collection, kind));
  if (refused)
    return `Your role may not ${refused.kind} records of ${quoted(refused.collection)}, so somebody else must approve this.`;

  const linked = linkedFields(writes);

  return changes.some((change) => !change.isLink && endsOutOfScope(core, grants, linked, change))
    ? "This would put a record outside your role's scope, so somebody else must approve it."
    : undefined;
}
