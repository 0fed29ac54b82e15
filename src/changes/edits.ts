import type { IndirectWrite, Write, Written } from '../data/change-set.ts';
import type { FoundRecord } from '../data/records.ts';
import type { Values } from '../definition/value.ts';

/** One call of a data tool, or of an action's `data`. It expects nothing, and so is never stale. */
export type Edit = Exclude<Write, { kind: 'delete' }> | IndirectWrite;

export interface Edits {
  create(collection: string, values: Values): Promise<FoundRecord>;
  update(collection: string, id: string, values: Values): Promise<FoundRecord>;
  /** Returns how many rows were really removed, or marked as deleted by the database. */
  delete(collection: string, ids: string[]): Promise<number>;
  associate(collection: string, id: string, relation: string, targetId: string): Promise<void>;
  /** Returns how many links were really removed. */
  dissociate(collection: string, id: string, relation: string, targetIds: string[]): Promise<number>;
}

export function editsThrough(apply: (edit: Edit) => Promise<Written>): Edits {
  const countOf = async (edit: Edit): Promise<number> => (await apply(edit)).changes.length;

  async function recordOf(edit: Edit): Promise<FoundRecord> {
    const [record] = (await apply(edit)).records ?? [];
    if (!record) throw new TypeError('A write was not read back');

    return record;
  }

  return {
    create: (collection, values) => recordOf({ kind: 'create', collection, values }),
    update: (collection, id, values) => recordOf({ kind: 'update', collection, id, values }),
    delete: (collection, ids) => countOf({ kind: 'delete-existing', collection, ids }),
    async associate(collection, id, relation, targetId) {
      await apply({ kind: 'associate', collection, id, relation, targetId });
    },
    dissociate: (collection, id, relation, targetIds) =>
      countOf({ kind: 'dissociate', collection, id, relation, targetIds }),
  };
}
