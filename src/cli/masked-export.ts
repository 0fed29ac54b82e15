import { guardedIn, NO_ROLE } from '../access/sight.ts';
import type { Parts } from '../core.ts';
import { MASK } from '../definition/masks/mask.ts';
import { type Maskable, maskedActivity } from '../operations/views/masked-activity.ts';
import { Plans } from '../store/plans.ts';
import { readCatalog } from './inspect.ts';

type Exported = Omit<Maskable, 'changes'> & { changes: Maskable['changes'] | string | null };

/** What masking takes, or nothing if the project has no masks. Only one that has needs its database. */
export async function maskingParts(
  dir: string,
  { settings, store }: Parts<'settings' | 'store'>,
): Promise<Parts<'settings' | 'store' | 'plans'> | undefined> {
  if (guardedIn(settings).size === 0) return undefined;

  const catalog = await readCatalog({ dir, settings });

  return {
    store,
    plans: new Plans(store),
    settings: { ...settings, whatExists: () => ({ catalog, actions: [] }) },
  };
}

/** Puts every mask on an entry. */
export async function exportMasker(
  dir: string,
  accounts: Parts<'settings' | 'store'>,
): Promise<<Entry extends Exported>(entry: Entry) => Promise<Entry>> {
  const core = await maskingParts(dir, accounts);
  if (!core) return async (entry) => entry;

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
