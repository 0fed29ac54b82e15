import { databaseOf } from '../definition/catalog.ts';
import { toCallerError } from './failures.ts';
import { type DatabaseOptions, LiveSchema } from './live-schema.ts';
import { OWNER } from './query/filter.ts';
import type { CompanyDatabase } from './records.ts';
import { recordsFor, viewerOf } from './user-records.ts';
import { canonicalId } from './values/ids.ts';
import { tableFor, type Viewer, viewerFor } from './viewer.ts';
import { readHiddenValues } from './write/hidden-values.ts';
import { layoutOf } from './write/layout.ts';
import { closeReceipt } from './write/receipts.ts';

export type { DatabaseOptions };

export async function openDatabase(options: DatabaseOptions): Promise<CompanyDatabase> {
  const schema = new LiveSchema(options);

  try {
    await schema.open();
    schema.current();
  } catch (error) {
    await schema.close();
    throw error;
  }

  async function asOwner<Result>(
    collection: string,
    work: (viewer: Viewer) => Promise<Result>,
  ): Promise<Result> {
    try {
      return await work(viewerFor(viewerOf(schema, OWNER), collection));
    } catch (error) {
      throw toCallerError(error);
    }
  }

  return {
    catalog: () => schema.current().catalog,
    hasReceipts: (collection) =>
      collection === undefined
        ? [...schema.connections.values()].every(({ hasReceipts }) => hasReceipts)
        : schema.connection(databaseOf(schema.current().catalog, collection)).hasReceipts,
    refresh: (database) =>
      (database === undefined ? schema : schema.connection(database))
        .refresh()
        .catch((error: unknown) => Promise.reject(toCallerError(error))),
    canonicalId(collection, id) {
      const table = schema.current().tables.get(collection);

      return table ? canonicalId(table.key, id) : id;
    },
    layoutOf: (table) => layoutOf(schema.current(), table),
    hiddenValuesOf: (collection, ids, fields) =>
      asOwner(collection, (viewer) =>
        readHiddenValues(viewer, tableFor(viewer, collection, 'read'), ids, fields),
      ),
    as: (grants) => recordsFor(schema, grants),
    writingAs: (grants) => recordsFor(schema, grants),
    closeReceipt: (receipt, collection = '') =>
      asOwner(collection, (viewer) => closeReceipt(viewer, receipt)),
    close: () => schema.close(),
  };
}
