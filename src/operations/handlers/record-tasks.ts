import { recordsShownTo } from '../../core.ts';
import { unlessDown } from '../../data/failures.ts';
import type { Records } from '../../data/records.ts';
import { keyFieldsOf, type Relation } from '../../definition/catalog.ts';
import { CountersignError } from '../../errors.ts';
import type { RecordRef } from '../../machine/readings.ts';
import { runsNear } from '../../runs/run-access.ts';
import type { Handlers } from '../handler.ts';
import { pageOfTasks } from '../views/task.ts';

/** Of each relation, so that a record with millions of related ones costs no more. */
const MAX_RELATED = 1000;

async function relatedIds(
  records: Records,
  { collection, id }: RecordRef,
  relation: Relation,
): Promise<string[]> {
  const fields = keyFieldsOf(records.describe(relation.targetCollection));
  const query = { fields, pagination: { size: MAX_RELATED, number: 1 } };

  return (await records.listRelated(collection, id, relation.name, query)).records.map((each) => each.id);
}

export const recordTaskHandlers: Handlers<'listRecordTasks'> = {
  async listRecordTasks({ core, actor }, { collectionName: collection, recordId, cursor }) {
    const reader = recordsShownTo(core, actor);
    const { id } = (await reader.get(collection, recordId, { fields: [] })) ?? {};
    if (id === undefined)
      throw new CountersignError('not_found', 'There is no such record that you can see.');

    const records = [{ collection, ids: [id] }];
    for (const relation of reader.describe(collection).relations) {
      const ids = await unlessDown(core.database.catalog(), relatedIds(reader, { collection, id }, relation));
      if (ids?.length) records.push({ collection: relation.targetCollection, ids });
    }

    const filter = { inboxes: [], reach: runsNear(core, actor), hasRequests: true, records };

    return pageOfTasks(core, actor, filter, { cursor });
  },
};
