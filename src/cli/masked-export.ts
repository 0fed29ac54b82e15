import { guardedIn, NO_ROLE } from '../access/sight.ts';
import { keysOf, type Settings } from '../config/settings.ts';
import { MASK } from '../definition/masks/mask.ts';
import { type Maskable, maskedActivity } from '../operations/views/masked-activity.ts';
import { Plans } from '../store/plans.ts';
import type { Store } from '../store/sql.ts';
import { readCatalog } from './project.ts';

type Exported = Omit<Maskable, 'changes'> & { changes: Maskable['changes'] | string | null };

/** Puts every mask on an entry. Only a project that has masks needs its database for that. */
export async function exportMasker(
  dir: string,
  { settings, store }: { settings: Settings; store: Store },
): Promise<<Entry extends Exported>(entry: Entry) => Promise<Entry>> {
  if (guardedIn(settings).size === 0) return async (entry) => entry;

  const catalog = await readCatalog(dir, settings.database, keysOf(settings));
  const core = {
    store,
    plans: new Plans(store),
    settings: { ...settings, whatExists: () => ({ catalog, actions: [] }) },
  };

  return async (entry) => {
    const { changes } = entry;
    const [seen] = await maskedActivity(core, NO_ROLE, [
      { ...entry, changes: Array.isArray(changes) ? changes : undefined },
    ]);

    // In the text of a damaged entry, no field can be told from another.
    return {
      ...entry,
      detail: seen?.detail ?? null,
      changes: typeof changes === 'string' ? MASK : (seen?.changes ?? null),
    };
  };
}
