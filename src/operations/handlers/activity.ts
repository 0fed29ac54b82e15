import { may } from '../../access/levels.ts';
import { recordsFor } from '../../core.ts';
import { CountersignError } from '../../errors.ts';
import { listActivity } from '../../store/activity.ts';
import { beginningOf } from '../../tasks/present-row.ts';
import { mayReadAll } from '../../tasks/readable.ts';
import type { Handlers } from '../handler.ts';
import { visibleActivity } from '../views/activity.ts';
import { withOutsideChanges } from '../views/outside-changes.ts';
import { visiblePage } from '../views/page.ts';
import { withUndos } from '../views/undo.ts';

const CHANGES_PER_PAGE = 25;
/** An action's own entry gets its outcome after those of its writes. */
const STAMPED_ENTRIES = 3;

export const activityHandlers: Handlers<'listActivity' | 'listRecordChanges' | 'getRecordStamp'> = {
  async listActivity({ core, actor }, input) {
    const { user } = actor;
    const seesOthers = may(user, 'supervise');
    if (!seesOthers && (input.userId ?? user.id) !== user.id) {
      throw new CountersignError('forbidden', "Your level does not let you read other people's activity.");
    }

    const { collectionName: collection, recordId: id, earlierRows } = input;
    const isOfOneRow = collection !== undefined && id !== undefined && !earlierRows;
    const filter = {
      ...input,
      fromId: isOfOneRow ? (await beginningOf(core, { collection, id }))?.entryId : undefined,
      userId: seesOthers ? input.userId : user.id,
      from: input.from === undefined ? undefined : Date.parse(input.from),
      to: input.to === undefined ? undefined : Date.parse(input.to),
    };

    const page = await visiblePage(
      input,
      (afterId, limit) => listActivity(core.store, { ...filter, afterId }, limit),
      async (entries) => withUndos(core, await visibleActivity(core, actor, entries)),
    );

    return isOfOneRow
      ? { ...page, items: await withOutsideChanges(core, actor, { collection, id }, page.items) }
      : page;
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
    const { items, nextCursor } = await activityHandlers.listActivity(request, {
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
      note: may(actor.user, 'supervise')
        ? undefined
        : "Your level shows only your own changes. A manager can see everybody's.",
    };
  },
};
