import { DatabaseFailure, type Driver, failedWith } from '../db/driver.ts';
import { CallerThrew, callBack, transactionEnded } from '../db/savepoints.ts';
import { databaseOf } from '../definition/catalog.ts';
import { reasonForRefusal, toCallerError } from './failures.ts';
import type { LiveSchema } from './live-schema.ts';
import { aggregate } from './query/aggregate.ts';
import { getRecords, readableIds } from './query/by-key.ts';
import { listGroups } from './query/groups.ts';
import { listIds } from './query/ids.ts';
import { linkedIds, listRecords, listRelated } from './query/list.ts';
import { stampsOf } from './query/stamps.ts';
import type { Grants, Impersonate, Writer } from './records.ts';
import type { Schema } from './schema/schema.ts';
import { inTransaction, outsideWrite } from './transactions.ts';
import { describeFor, tableFor, type Viewer, viewerFor, viewerForWrites } from './viewer.ts';
import { applySet } from './write/apply.ts';
import { consequencesOfUpdate } from './write/consequences.ts';
import { foresee } from './write/foresee.ts';
import { prepareUpdate, roundAll } from './write/prepare.ts';

/** Does one call's work. `mayRepeat` is false for work that calls the company's code. */
type Perform = <Result>(work: (viewer: Viewer) => Promise<Result>, mayRepeat?: boolean) => Promise<Result>;

/** Thrown to end a rehearsal with a rollback. */
class Rehearsed extends Error {}

function translated(error: unknown): unknown {
  return error instanceof CallerThrew ? error.cause : toCallerError(error);
}

function schemaFor(schema: Schema, { hiddenFields }: Grants): Schema {
  return hiddenFields ? schema.without(hiddenFields) : schema;
}

export function viewerOf(schema: LiveSchema, grants: Grants): Viewer {
  const driverOf = (database: string): Driver => schema.connection(database).driver;
  const database = schema.firstRead;

  return {
    database,
    driver: driverOf(database),
    driverOf,
    schema: schemaFor(schema.current(), grants),
    grants,
  };
}

export function recordsFor(schema: LiveSchema, grants: Grants): Writer {
  const { warn } = schema.options;
  const view = (): Viewer => viewerOf(schema, grants);

  function reported(error: unknown): unknown {
    const reason = reasonForRefusal(error instanceof CallerThrew ? error.cause : error);
    if (reason) warn(`The database refused a request: ${reason}`);

    return translated(error);
  }

  /** A statement that meets a changed schema has had no effect, so its work can be done again. */
  const perform: Perform = async (work, mayRepeat = true) => {
    const viewer = view();

    try {
      return await work(viewer);
    } catch (error) {
      if (!failedWith(error, 'schema-changed')) throw reported(error);

      const isSame = await schema.refresh().then(
        () => view().schema === viewer.schema,
        () => false,
      );
      if (mayRepeat) return perform(work, false);

      // A broken trigger, view or policy raises the same codes as a table that is gone.
      throw reported(isSame ? new DatabaseFailure('refused', error.cause) : error);
    }
  };

  return recordsOver(view, perform);
}

/** Lends out the records of an open transaction. Their calls take turns, since savepoints cannot interleave. */
async function lend<Result>(
  viewer: Viewer,
  borrower: (records: Writer, impersonate: Impersonate) => Promise<Result>,
): Promise<Result> {
  let lastCall: Promise<unknown> = Promise.resolve();
  let isReturned = false;

  const perform: Perform = (work) => {
    if (isReturned) return Promise.reject(transactionEnded());

    const call = lastCall
      .then(() => work(viewer))
      .catch((error: unknown) => Promise.reject(translated(error)));
    lastCall = call.catch(() => undefined);

    return call;
  };

  const impersonate: Impersonate = (grants, { now, seesHidden } = {}) => {
    const schema = seesHidden ? viewer.schema.whole() : schemaFor(viewer.schema, grants);

    return recordsAs({ ...viewer, grants, now, schema }, perform);
  };

  try {
    return await callBack(() =>
      borrower(
        recordsOver(() => viewer, perform),
        impersonate,
      ),
    );
  } finally {
    isReturned = true;
    await lastCall;
  }
}

async function rehearse<Result>(
  viewer: Viewer,
  work: (records: Writer, impersonate: Impersonate) => Promise<Result>,
): Promise<Result> {
  let ending: { result: Result } | undefined;

  return inTransaction({ ...viewer, isRehearsal: true }, async (inside) => {
    ending = { result: await lend(inside, work) };
    throw new Rehearsed();
  }).catch((error: unknown) => {
    if (error instanceof Rehearsed && ending) return ending.result;
    throw error;
  });
}

/** Another view, whose calls take turns with those of a transaction. */
function recordsAs(viewer: Viewer, perform: Perform): Writer {
  return recordsOver(
    () => viewer,
    (work) => perform(() => work(viewer)),
  );
}

function recordsOver(view: () => Viewer, perform: Perform): Writer {
  const on = <Result>(collection: string, work: (viewer: Viewer) => Promise<Result>): Promise<Result> =>
    perform((viewer) => work(viewerFor(viewer, collection)));

  return {
    collections() {
      const viewer = view();
      const names = [...viewer.schema.tables.keys()].filter((name) => viewer.grants.can(name, 'read'));

      return names.map((name) => describeFor(viewer, name));
    },
    describe: (collection) => describeFor(view(), collection),
    steadyFields(collection) {
      const { description, columns } = tableFor(view(), collection, 'read');
      const stored = description.viewKind ? [] : [...columns.values()];

      return stored.flatMap(({ name, isGenerated, isSetOnUpdate }) =>
        isGenerated || isSetOnUpdate ? [] : name,
      );
    },
    isBeingWritten(collection) {
      const { schema, database } = view();

      return databaseOf(schema.catalog, collection) === database;
    },
    committed() {
      const outside = outsideWrite(view());

      return outside && recordsAs(outside, perform);
    },
    get: (collection, id, options) =>
      on(collection, async (viewer) => (await getRecords(viewer, collection, [id], options))[0]),
    getMany: (collection, ids, options) =>
      on(collection, (viewer) => getRecords(viewer, collection, ids, options)),
    readable: (collection, ids, search) =>
      on(collection, (viewer) => readableIds(viewer, collection, ids, search)),
    list: (collection, query) => on(collection, (viewer) => listRecords(viewer, collection, query)),
    ids: (collection, query) => on(collection, (viewer) => listIds(viewer, collection, query)),
    linkedIds: (collection, ids, relation) =>
      on(collection, (viewer) => linkedIds(viewer, collection, ids, relation)),
    listRelated: (collection, id, relation, query) =>
      on(collection, (viewer) => listRelated(viewer, { collection, id, relation }, query)),
    stamps: (watched, isAfterWrite = false) => perform((viewer) => stampsOf(viewer, watched, isAfterWrite)),
    aggregate: (from, query) => on(from.collection, (viewer) => aggregate(viewer, from, query)),
    groups: (collection, query) => on(collection, (viewer) => listGroups(viewer, collection, query)),
    prepareUpdate: (collection, values) => prepareUpdate(tableFor(view(), collection, 'update'), values),
    rounded: (collection, values) => roundAll(view().schema.tables.get(collection), values),
    consequencesOf(collection, fields) {
      const viewer = view();

      return consequencesOfUpdate(viewer, tableFor(viewer, collection, 'update'), fields);
    },
    foresee: (writes) => perform((viewer) => foresee(viewerForWrites(viewer, writes), writes)),
    apply: (set, hooks = {}) =>
      perform((viewer) => applySet(viewerForWrites(viewer, set.writes), { set, hooks, lend })),
    rehearse: (work) => perform((viewer) => rehearse(viewer, work), false),
    transaction: (work) =>
      perform(
        (viewer) => inTransaction({ ...viewer, locks: 'records-and-lists' }, (inside) => lend(inside, work)),
        false,
      ),
  };
}
