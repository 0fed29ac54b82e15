import { grantsOf } from '../../access/grants.ts';
import { sightOf } from '../../access/sight.ts';
import { directActionsOf, readRecord } from '../../actions/call.ts';
import type { RecordPage } from '../../actions/code/action.ts';
import { recordPageOf } from '../../actions/list-query.ts';
import { authorOf } from '../../audit/log.ts';
import { approvalUrl, recordsShownTo } from '../../core.ts';
import { quoted } from '../../data/choices.ts';
import { cutOversized } from '../../data/cut-oversized.ts';
import type { FoundRecord, Page, Records } from '../../data/records.ts';
import { keyFieldsOf } from '../../definition/catalog.ts';
import { counted } from '../../definition/counts.ts';
import { rowAsSeen } from '../../definition/masks/mask.ts';
import type { Values } from '../../definition/value.ts';
import { viaOf } from '../../effects/direct.ts';
import { type Edits, editsOf, NeedsApproval } from '../../effects/edits.ts';
import { segmentFilter } from '../../runs/admission.ts';
import { requestEdit } from '../../runs/requests/propose.ts';
import type * as writes from '../declared/record-writes.ts';
import type { Handlers, Request } from '../handler.ts';
import { reachOf } from '../views/collection.ts';
import { labelOf } from '../views/record-label.ts';

type Reads = 'describeCollection' | 'aggregate' | 'list' | 'listRelated' | 'listCollections' | 'getRecord';

/** A related record is nested under its relation's name, and its fields are cut one by one. */
function cutRecord(values: Values, fields: string[]): Values {
  const leadsThrough = (field: string, name: string): boolean =>
    !Object.hasOwn(values, field) && [':', '@@@'].some((separator) => field.startsWith(name + separator));
  const related = Object.entries(values)
    .filter(([name, value]) => value !== null && fields.some((field) => leadsThrough(field, name)))
    .map(([name, value]) => [name, cutOversized(value as Values)]);

  return { ...cutOversized(values), ...Object.fromEntries(related) };
}

function cutPage(page: Page, fields: string[] = []): RecordPage {
  return { ...recordPageOf(page), records: page.records.map(({ values }) => cutRecord(values, fields)) };
}

/** A blank key is no id, so only a filter finds its row. */
async function findWithBlankKey(records: Records, collection: string): Promise<FoundRecord | undefined> {
  const [key, ...rest] = records.describe(collection).fields.filter(({ isPrimaryKey }) => isPrimaryKey);
  if (key?.type !== 'String' || rest.length > 0) return undefined;

  const found = await records.list(collection, {
    filters: { field: key.name, operator: 'Equal', value: '' },
  });

  return found.records.find(({ id }) => id === '');
}

function writtenView(
  { core, actor }: Request,
  collection: string,
  { id, values }: FoundRecord,
): { record: Values; recordId: string } {
  return { record: cutOversized(rowAsSeen(sightOf(core.settings, actor), collection, values)), recordId: id };
}

/** Makes a direct write or, if a rule wants it approved, a request of it. */
async function writing<Result>(
  { core, actor }: Request,
  write: (edits: Edits) => Promise<Result>,
): Promise<Result | { approvalRequestId: string; url: string; message: string }> {
  const { user } = actor;
  const grants = grantsOf(core.settings, user, 'direct', core.now());

  try {
    return await write(editsOf(core, { user, author: authorOf(actor), grants, suffix: viaOf(actor) }));
  } catch (error) {
    if (!(error instanceof NeedsApproval)) throw error;

    const id = await requestEdit(core, actor, error);
    const message = `Nothing is written yet: the rule "${error.unapproved.demand?.rule}" wants this approved. It is written once it has been. Follow it with getApproval.`;

    return { approvalRequestId: String(id), url: approvalUrl(core, id), message };
  }
}

export const recordHandlers: Handlers<Reads | keyof typeof writes> = {
  async describeCollection({ core, actor }, { collectionName }) {
    const { user } = actor;
    const { name, fields, relations } = recordsShownTo(core, actor).describe(collectionName);
    const actions = directActionsOf(core, user, name).map((action) => ({
      name: action.name,
      type: action.scope,
      description: action.description ?? null,
      hasForm: typeof action.form === 'function' || Object.keys(action.form ?? {}).length > 0,
    }));

    const reach = reachOf(core, user, name);
    const mayWrite = reach.can.includes('create') || reach.can.includes('update');
    const mayOnlyPropose = !mayWrite && reach.can.includes('propose');

    return {
      ...reach,
      collection: name,
      fields: fields.map((field) => ({
        ...field,
        isReadOnly: field.isReadOnly || !mayWrite,
        isProposable: (mayOnlyPropose && !field.isReadOnly) || undefined,
      })),
      relations,
      actions,
    };
  },

  async aggregate({ core, actor }, { collectionName, segment, limit, ...query }) {
    const within = segmentFilter(core, actor.user, collectionName, segment);
    const rows = await recordsShownTo(core, actor).groups(collectionName, {
      ...query,
      within,
      limit: limit + 1,
    });

    return { rows: rows.slice(0, limit), hasMore: rows.length > limit || undefined };
  },

  async list(request, { collectionName, segment, ...query }) {
    const within = segmentFilter(request.core, request.actor.user, collectionName, segment);
    const page = await recordsShownTo(request.core, request.actor).list(collectionName, {
      ...query,
      within,
    });

    return cutPage(page, query.fields);
  },

  async listRelated({ core, actor }, { collectionName, parentRecordId, relationName, ...query }) {
    const records = recordsShownTo(core, actor);

    return cutPage(
      await records.listRelated(collectionName, parentRecordId, relationName, query),
      query.fields,
    );
  },

  async listCollections({ core, actor }) {
    const { user } = actor;
    const grants = grantsOf(core.settings, user, 'direct', core.now());
    const items = recordsShownTo(core, actor)
      .collections()
      .map(({ name, fields }) => ({
        name,
        primaryKey: keyFieldsOf({ fields }),
        fields: fields.map((field) => field.name),
        ...reachOf(core, user, name),
        isScoped: grants.scope(name) !== undefined,
      }));

    return { items, nextCursor: null };
  },

  async getRecord({ core, actor }, { collectionName, recordId }) {
    const records = recordsShownTo(core, actor);
    const record =
      (recordId === '' && (await findWithBlankKey(records, collectionName))) ||
      (await readRecord(records, collectionName, recordId));

    return { ...record, label: labelOf(record.values) };
  },

  create: (request, { collectionName, attributes }) =>
    writing(request, async (edits) =>
      writtenView(request, collectionName, await edits.create(collectionName, attributes)),
    ),

  update: (request, { collectionName, recordId, attributes }) =>
    writing(request, async (edits) =>
      writtenView(request, collectionName, await edits.update(collectionName, recordId, attributes)),
    ),

  delete: (request, { collectionName, recordIds }) =>
    writing(request, async (edits) => ({ deletedCount: await edits.delete(collectionName, recordIds) })),

  associate: (request, { collectionName, parentRecordId, relationName, targetRecordId }) =>
    writing(request, async (edits) => {
      await edits.associate(collectionName, parentRecordId, relationName, targetRecordId);

      return { success: true, message: `The records are linked through ${quoted(relationName)}.` };
    }),

  dissociate: (request, { collectionName, parentRecordId, relationName, targetRecordIds }) =>
    writing(request, async (edits) => {
      const count = await edits.dissociate(collectionName, parentRecordId, relationName, targetRecordIds);

      return {
        success: true,
        message: `Removed ${counted(count, 'link')}. The records themselves stay.`,
      };
    }),
};
