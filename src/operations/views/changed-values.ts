import type { Parts } from '../../core.ts';
import type { ChangedValue } from '../../machine/readings.ts';
import type { User } from '../../store/users.ts';
import { readability } from '../../tasks/readable.ts';

/** Of what changed since somebody was asked, the part that this user may read. */
export async function visibleChanges(
  core: Parts<'settings' | 'database' | 'now'>,
  user: User,
  changed?: ChangedValue[],
): Promise<ChangedValue[] | undefined> {
  if (!changed) return undefined;

  const recordOf = ({ collectionName, recordId }: ChangedValue) => ({
    collection: collectionName,
    id: recordId,
  });
  const isReadable = await readability(core, user, changed.map(recordOf));

  return changed.filter((each) => isReadable(recordOf(each)));
}
