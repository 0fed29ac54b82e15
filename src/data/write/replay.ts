import type { Change, ChangeSet, IndirectWrite, Write, Written } from '../change-set.ts';
import { findByIds } from '../query/by-key.ts';
import type { FoundRecord } from '../records.ts';
import { canonicalId, parseId } from '../values/ids.ts';
import type { Viewer } from '../viewer.ts';
import { readNewIds } from './receipts.ts';

/** What can still be said of a set that was written earlier. It needs no permission: the write has happened. */
export async function replay(viewer: Viewer, set: ChangeSet<Write | IndirectWrite>): Promise<Written> {
  const newIds = await readNewIds(viewer, set);
  const changes = new Map<string, Change>();
  const created: [string, FoundRecord][] = [];

  for (const write of set.writes) {
    const { collection } = write;

    if (write.kind === 'create') {
      const recordId = newIds.shift() ?? '';
      changes.set(JSON.stringify([collection, recordId, 'new']), { collection, recordId });
      if (write.as !== undefined) created.push([write.as, await asItIsToday(viewer, collection, recordId)]);
    } else if (write.kind === 'update' || write.kind === 'delete') {
      const recordId = canonicalId(viewer.schema.tables.get(collection)?.key ?? [], write.id);
      changes.set(JSON.stringify([collection, recordId]), { collection, recordId });
    }
  }

  return {
    kind: 'written',
    isReplay: true,
    changes: [...changes.values()],
    created: Object.fromEntries(created),
  };
}

async function asItIsToday(viewer: Viewer, collection: string, id: string): Promise<FoundRecord> {
  const table = viewer.schema.tables.get(collection);
  if (!table) return { id, values: {} };

  const [record] = viewer.grants.can(collection, 'read') ? await findByIds(viewer, { table, ids: [id] }) : [];
  const key = parseId(table.key, id) ?? [];

  return (
    record ?? { id, values: Object.fromEntries(table.key.map(({ name }, at) => [name, key[at] ?? null])) }
  );
}
