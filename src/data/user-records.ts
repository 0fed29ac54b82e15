import { type Driver, failedWith } from './driver.ts';
import { toCallerError } from './failures.ts';
import type { LiveSchema } from './live-schema.ts';
import { getRecord, readableIds } from './query/by-key.ts';
import { listRecords, listRelated } from './query/list.ts';
import type { Grants, Records, SupposedUpdate } from './records.ts';
import { describeFor, tableFor, type Viewer } from './viewer.ts';
import { associate, dissociate } from './write/associations.ts';
import { updateIfUnchanged } from './write/guarded-update.ts';
import { createRecord, deleteRecords, updateRecord } from './write/mutations.ts';
import { prepareUpdate } from './write/prepare.ts';

export interface Connection {
  driver: Driver;
  schema: LiveSchema;
  keepsReceipts: boolean;
}

export function recordsFor(
  { driver, schema, keepsReceipts }: Connection,
  grants: Grants,
  supposed?: SupposedUpdate[],
): Records {
  const view = (): Viewer => ({ driver, schema: schema.current(), grants, supposed });

  /** A statement that meets a changed schema has had no effect. Work with no callback is simply done again. */
  async function perform<Result>(
    work: (viewer: Viewer) => Promise<Result>,
    mayRepeat = true,
  ): Promise<Result> {
    try {
      return await work(view());
    } catch (error) {
      if (!failedWith(error, 'schema-changed')) throw toCallerError(error);

      await schema.refresh().catch(() => undefined);
      if (mayRepeat) return perform(work, false);
      throw toCallerError(error);
    }
  }

  return {
    collections() {
      const viewer = view();
      const names = [...viewer.schema.tables.keys()].filter((name) => grants.can(name, 'read'));

      return names.map((name) => describeFor(viewer, name));
    },
    describe: (collection) => describeFor(view(), collection),
    get: (collection, id, options) => perform((viewer) => getRecord(viewer, collection, id, options?.within)),
    readable: (collection, ids) => perform((viewer) => readableIds(viewer, collection, ids)),
    list: (collection, query) => perform((viewer) => listRecords(viewer, collection, query)),
    listRelated: (collection, id, relation, query) =>
      perform((viewer) => listRelated(viewer, { collection, id, relation }, query)),
    prepareUpdate: (collection, values) => prepareUpdate(tableFor(view(), collection, 'update'), values),
    updateIfUnchanged: (update) =>
      perform((viewer) =>
        updateIfUnchanged(viewer, keepsReceipts ? update : { ...update, receipt: undefined }),
      ),
    create: (collection, values, beforeWrite) =>
      perform((viewer) => createRecord(viewer, { collection, values }, beforeWrite), false),
    update: (collection, id, values, beforeWrite) =>
      perform((viewer) => updateRecord(viewer, { collection, id, values }, beforeWrite), false),
    delete: (collection, ids, beforeWrite) =>
      perform((viewer) => deleteRecords(viewer, { collection, ids }, beforeWrite), false),
    associate: (collection, parentId, relation, targetId, beforeWrite) =>
      perform(
        (viewer) => associate(viewer, { collection, parentId, relation }, targetId, beforeWrite),
        false,
      ),
    dissociate: (collection, parentId, relation, targetIds, beforeWrite) =>
      perform(
        (viewer) => dissociate(viewer, { collection, parentId, relation }, targetIds, beforeWrite),
        false,
      ),
  };
}
