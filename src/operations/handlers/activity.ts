import { may } from '../../access/levels.ts';
import { recordsFor } from '../../core.ts';
import { CountersignError } from '../../errors.ts';
import { type ActivityFilter, listActivity } from '../../store/activity.ts';
import { beginningOf } from '../../tasks/present-row.ts';
import { mayReadAll } from '../../tasks/readable.ts';
import type { Handlers, Request } from '../handler.ts';
import { visibleActivity } from '../views/activity.ts';
import { withOutsideChanges } from '../views/outside-changes.ts';
import { visiblePage } from '../views/page.ts';
import { withUndos } from '../views/undo.ts';
import { spanOf, userIdOf } from './run-filter.ts';

const CHANGES_PER_PAGE = 25;
const ROWS_PER_ENTRY = 5;
/** An action's own entry gets its outcome after those of its writes. */
const STAMPED_ENTRIES = 3;

type Query = Omit<ActivityFilter, 'fromId' | 'afterId'> & {
  earlierRows?: boolean;
  limit: number;
  cursor?: string;
};

async function pageOfActivity({ core, actor }: Request, query: Query) {
  const { user } = actor;
  const seesOthers = may(user, 'supervise');
  if (!seesOthers && (query.userId ?? user.id) !== user.id) {
    throw new CountersignError('forbidden', "Your level does not let you read other people's activity.");
  }

  const { collectionName: collection, recordId: id, earlierRows } = query;
  const isOfOneRow = collection !== undefined && id !== undefined && !earlierRows;
  const filter = {
    ...query,
    fromId: isOfOneRow ? (await beginningOf(core, { collection, id }))?.entryId : undefined,
    userId: seesOthers ? query.userId : user.id,
  };

  const page = await visiblePage(
    query,
    (afterId, limit) => listActivity(core.store, { ...filter, afterId }, limit),
    async (entries) => withUndos(core, await visibleActivity(core, actor, entries)),
  );

  return isOfOneRow
    ? { ...page, items: await withOutsideChanges(core, actor, { collection, id }, page.items) }
    : page;
}

function noteOnLevel({ actor }: Request): string | undefined {
  return may(actor.user, 'supervise')
    ? undefined
    : "Your level shows only your own changes. A manager can see everybody's.";
}

export const activityHandlers: Handlers<
  'listActivity' | 'listActivityEntries' | 'listRecordChanges' | 'getRecordStamp'
> = {
  listActivity: (request, { from, to, ...query }) =>
    pageOfActivity(request, {
      ...query,
      from: from === undefined ? undefined : Date.parse(from),
      to: to === undefined ? undefined : Date.parse(to),
    }),

  async listActivityEntries(request, { user, changesOnly, from, to, timeZone, ...query }) {
    const { after, until } = spanOf({ timeZone: timeZone ?? request.core.settings.timeZone }, { from, to });
    const { items, nextCursor } = await pageOfActivity(request, {
      ...query,
      ...(changesOnly && { type: 'write', withoutFailed: true }),
      userId: user === undefined ? undefined : await userIdOf(request, user),
      from: after === undefined ? undefined : after + 1,
      to: until,
      limit: CHANGES_PER_PAGE,
    });
    const entries = items.map(({ recordIds, changes, ...entry }) => {
      const rowCount = Math.max(recordIds.length, changes?.length ?? 0);

      return {
        ...entry,
        recordIds: recordIds.slice(0, ROWS_PER_ENTRY),
        changes: changes?.slice(0, ROWS_PER_ENTRY),
        rowCount: rowCount > ROWS_PER_ENTRY ? rowCount : undefined,
      };
    });

    return { entries, nextCursor, note: user === undefined ? noteOnLevel(request) : undefined };
  },

  async getRecordStamp({ core, actor }, { collectionName, recordId }) {
    if (!(await mayReadAll(core, actor.user, [{ collection: collectionName, id: recordId }])))
      return { stamp: '' };

    const entries = await listActivity(
      core.store,
      { type: 'write', collectionName, recordId },
      STAMPED_ENTRIES,
    );

    return { stamp: entries.map(({ id, status }) => `${id} ${status}`).join() };
  },

  async listRecordChanges(request, { collectionName, recordId: given, cursor }) {
    const { core, actor } = request;
    recordsFor(core, actor.user).describe(collectionName);

    const recordId = core.database.canonicalId(collectionName, given);
    const filter = { type: 'write' as const, collectionName, recordId };
    const { items, nextCursor } = await pageOfActivity(request, {
      ...filter,
      cursor,
      limit: CHANGES_PER_PAGE,
    });

    return {
      // An entry can hold a thousand rows. A new row has no id in the entry that announced it.
      changes: items.map((entry) => ({
        ...entry,
        changes: entry.changes?.filter(
          (change) => change.collection === collectionName && (change.recordId ?? recordId) === recordId,
        ),
      })),
      nextCursor,
      note: noteOnLevel(request),
    };
  },
};
