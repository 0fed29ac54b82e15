import { auditedEdits, type Writer } from '../changes/audited-writes.ts';
import type { Core } from '../core/core.ts';
import type { ActionData, RecordPage } from '../data/actions/action.ts';
import type { Page } from '../data/records.ts';
import type { Values } from '../definition/value.ts';

export function recordPageOf({ records, totalCount }: Page): RecordPage {
  return { records: records.map(({ values }) => values), recordIds: records.map(({ id }) => id), totalCount };
}

/** Plain JavaScript hands over a Date or `undefined`, and means what JSON makes of them. */
function asJson(values: Values): Values {
  return JSON.parse(JSON.stringify(values));
}

export function dataFor(core: Core, writer: Writer): ActionData {
  const { records } = writer;
  const writes = auditedEdits(core, writer);

  function attempt<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = Promise.resolve().then(work);

    // A forgotten `await` in the company's code must not end the process.
    result.catch((err: unknown) => core.log.warn({ err }, "An action's call of `data` failed"));

    return result;
  }

  return {
    get: (collection, id) => attempt(async () => (await records.get(collection, String(id)))?.values),
    list: (collection, query) =>
      attempt(() => records.list(collection, { ...query, within: undefined }).then(recordPageOf)),
    listRelated: (collection, id, relation, query) =>
      attempt(() =>
        records
          .listRelated(collection, String(id), relation, { ...query, within: undefined })
          .then(recordPageOf),
      ),
    create: (collection, values) =>
      attempt(async () => (await writes.create(collection, asJson(values))).values),
    update: (collection, id, values) =>
      attempt(async () => (await writes.update(collection, String(id), asJson(values))).values),
    delete: (collection, ids) => attempt(() => writes.delete(collection, ids.map(String))),
    associate: (collection, id, relation, targetId) =>
      attempt(() => writes.associate(collection, String(id), relation, String(targetId))),
    dissociate: (collection, id, relation, targetIds) =>
      attempt(() => writes.dissociate(collection, String(id), relation, targetIds.map(String))),
  };
}
