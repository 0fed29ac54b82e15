import { grantsOf, type UserGrants } from '../../access/grants.ts';
import type { Parts } from '../../core.ts';
import { quoted } from '../../data/choices.ts';
import { leavesOf } from '../../definition/filter.ts';
import type { Change, Write } from '../../definition/writes.ts';
import type { RecordRef } from '../../machine/step-data.ts';
import type { Proposal } from '../../store/approvals.ts';
import type { User } from '../../store/users.ts';
import { whyNotAnswerTask } from '../../tasks/task.ts';
import { isSurelyOutside } from './outside-scope.ts';

/** The rows that exist already, each once. */
export function rowsOf(writes: Write[]): RecordRef[] {
  const rows = writes.flatMap((write) =>
    write.kind === 'create' ? [] : { collection: write.collection, id: write.id },
  );

  return [...new Map(rows.map((row) => [JSON.stringify(row), row])).values()];
}

function endsOutOfScope(
  { database }: Parts<'database'>,
  grants: UserGrants,
  writes: Write[],
  { collection, after }: Change,
): boolean {
  const scope = grants.scope(collection);
  if (!scope || !after) return false;

  // A field that is taken from a new row has no value yet.
  const isLinked = (name: string): boolean =>
    writes.some((write) => write.kind !== 'delete' && write.collection === collection && write.links?.[name]);
  const { fields = [] } = database.catalog().collections.get(collection) ?? {};
  const deciding = leavesOf(scope).map(({ field }) => field);
  const known = fields.filter(({ name }) => deciding.includes(name) && !isLinked(name));

  return isSurelyOutside(scope, known, after);
}

/** A proposal is for every person who could make its writes directly, its own requester included. */
export async function whyNotWrite(
  core: Parts<'settings' | 'database' | 'now'>,
  user: User,
  { writes, changes }: Proposal,
): Promise<string | undefined> {
  if (writes.length === 0) return 'Its values have been erased.';

  const grants = grantsOf(core.settings, user, 'direct', core.now());
  const refused = writes.find(({ collection, kind }) => !grants.can(collection, kind));
  if (refused)
    return `Your role may not ${refused.kind} records of ${quoted(refused.collection)}, so somebody else must approve this.`;
  if (changes.some((change) => endsOutOfScope(core, grants, writes, change)))
    return "This would put a record outside your role's scope, so somebody else must approve it.";

  return whyNotAnswerTask(core, user, { requesterIds: [], subjects: rowsOf(writes) });
}
