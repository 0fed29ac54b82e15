import { AsyncLocalStorage } from 'node:async_hooks';
import type { FoundRecord, Page, Records } from '../data/records.ts';
import { computedValuesRounder } from '../data/values/computed.ts';
import { targetOf } from '../definition/catalog.ts';
import type { Value, Values } from '../definition/value.ts';
import { type Editor, type EditParts, type Edits, editsOf, editTogether } from '../effects/edits.ts';
import { CountersignError } from '../errors.ts';
import type { ActionData } from './code/action.ts';
import { asOwnCode } from './code/company-code.ts';
import { asJson, listForAction } from './list-query.ts';

export interface DataUser extends Editor {
  /** Calls a function of the action's. It rejects when the action is over, so that no transaction outlives it. */
  callBack<Result>(work: () => Result | Promise<Result>): Promise<Result>;
  /** The values of the action's form. */
  supplied: Value;
  /** Hears of the rows that the code is given. */
  onRead(collection: string, rows: Values[]): void;
}

interface Access {
  records: Records;
  edits: Edits;
}

/** Within a transaction's callback the outer `data` joins in. On its own it would wait for that transaction's locks. */
const transactions = new AsyncLocalStorage<{ user: DataUser; access?: Access }>();

/** `settled` resolves once no call of `data` is under way. */
export function dataFor(parts: EditParts, user: DataUser): { data: ActionData; settled(): Promise<unknown> } {
  const alone: Access = { records: parts.database.as(user.grants), edits: editsOf(parts, user) };
  const round = computedValuesRounder(alone.records, () => user.supplied);
  const underWay = new Set<Promise<unknown>>();

  function currentAccess(): Access {
    const current = transactions.getStore();

    return (current?.user === user && current.access) || alone;
  }

  function transaction<Result>(work: (data: ActionData) => Result | Promise<Result>): Promise<Result> {
    return editTogether(parts, user, async (records, edits) => {
      const access = { records, edits };
      const current: { user: DataUser; access?: Access } = { user, access };

      try {
        return await transactions.run(current, () => user.callBack(() => work(dataOver(() => access))));
      } finally {
        current.access = undefined;
      }
    });
  }

  function handed<Found extends FoundRecord | undefined>(collection: string, record: Found): Found {
    if (record) user.onRead(collection, [record.values]);

    return record;
  }

  function handedPage(collection: string, page: Page): Page {
    for (const record of page.records) handed(collection, record);

    return page;
  }

  function behind(collection: string, relation: string): string {
    return targetOf(parts.database.catalog(), collection, relation);
  }

  function dataOver(accessOf: () => Access): ActionData {
    function attempt<Result>(work: (access: Access) => Promise<Result>): Promise<Result> {
      const access = accessOf();
      const result = asOwnCode(async () => work(access));

      // A forgotten `await` in the company's code must not end the process.
      const ending: Promise<unknown> = result
        .catch((err: unknown) => parts.log.warn({ err }, "An action's call of `data` failed"))
        .finally(() => underWay.delete(ending));
      underWay.add(ending);

      return result;
    }

    return {
      get: (collection, id) =>
        attempt(async ({ records }) => handed(collection, await records.get(collection, String(id)))?.values),
      list: (collection, given) =>
        attempt(({ records }) =>
          listForAction(given, async (query) =>
            handedPage(collection, await records.list(collection, query)),
          ),
        ),
      listRelated: (collection, id, relation, given) =>
        attempt(({ records }) =>
          listForAction(given, async (query) =>
            handedPage(
              behind(collection, relation),
              await records.listRelated(collection, String(id), relation, query),
            ),
          ),
        ),
      create: (collection, values) =>
        attempt(
          async ({ edits }) =>
            handed(collection, await edits.create(collection, round(collection, asJson(values)))).values,
        ),
      update: (collection, id, values) =>
        attempt(
          async ({ edits }) =>
            handed(collection, await edits.update(collection, String(id), round(collection, asJson(values))))
              .values,
        ),
      delete: (collection, ids) => attempt(({ edits }) => edits.delete(collection, ids.map(String))),
      associate: (collection, id, relation, targetId) =>
        attempt(({ edits }) => edits.associate(collection, String(id), relation, String(targetId))),
      dissociate: (collection, id, relation, targetIds) =>
        attempt(({ edits }) => edits.dissociate(collection, String(id), relation, targetIds.map(String))),
      transaction: (work) =>
        attempt((access) => {
          if (access === alone) return transaction(work);

          throw new CountersignError('invalid_input', 'A transaction cannot begin inside another.');
        }),
    };
  }

  return { data: dataOver(currentAccess), settled: () => Promise.all(underWay) };
}
