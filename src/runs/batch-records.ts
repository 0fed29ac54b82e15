import type { Actor } from '../access/actor.ts';
import { type Parts, recordsShownTo } from '../core.ts';
import { keyFieldsOf } from '../definition/catalog.ts';
import { countInDigits } from '../definition/counts.ts';
import type { Filter } from '../definition/filter.ts';
import { CountersignError, hasCode } from '../errors.ts';
import type { Plan } from '../machine/run.ts';
import type { BatchResult } from '../store/batches.ts';
import { listRecordsWithActiveRun } from '../store/run-lists.ts';
import { MAX_BATCH } from '../vocabulary.ts';
import { ALREADY_ACTIVE, admitRecord, segmentFilter } from './admission.ts';

export interface Selection {
  recordIds?: string[];
  segment?: string;
  filters?: Filter;
}

type Reader = Parts<'settings' | 'store' | 'database' | 'now'>;

async function selectedIds(
  core: Reader,
  actor: Actor,
  collection: string,
  selection: Selection,
): Promise<string[]> {
  const { recordIds, segment, filters } = selection;
  if (recordIds) return recordIds;

  const records = recordsShownTo(core, actor);
  const page = await records.list(collection, {
    filters,
    within: segmentFilter(core, actor.user, collection, segment),
    fields: keyFieldsOf(records.describe(collection)),
    pagination: { size: MAX_BATCH + 1, number: 1 },
  });
  if (page.records.length <= MAX_BATCH) return page.records.map(({ id }) => id);

  throw new CountersignError(
    'too_large',
    `More than ${countInDigits(MAX_BATCH)} records match, and a batch takes at most that many. None was started.`,
  );
}

/** Sorts the selected records into those on which the workflow can start now, each named once, and the rest. */
export async function admitRecords(
  core: Reader,
  actor: Actor,
  plan: Plan,
  selection: Selection,
): Promise<{ ids: string[]; refused: BatchResult['refused'] }> {
  const { collection } = plan.workflow;
  if (collection === '')
    throw new CountersignError(
      'invalid_input',
      'This workflow runs on no record. Start it with triggerWorkflow.',
    );

  const admitted = new Set<string>();
  const refused: BatchResult['refused'] = [];

  for (const recordId of new Set(await selectedIds(core, actor, collection, selection))) {
    try {
      admitted.add(await admitRecord(core, actor, plan, recordId));
    } catch (error) {
      if (!hasCode(error, 'not_found') && !hasCode(error, 'unprocessable')) throw error;
      refused.push({ recordId, reason: error.message });
    }
  }

  const active = await listRecordsWithActiveRun(core.store, { workflowId: plan.workflowId, collection }, [
    ...admitted,
  ]);

  return {
    ids: [...admitted].filter((id) => !active.has(id)),
    refused: [...refused, ...[...active].map(asActive)],
  };
}

export function asActive(recordId: string): BatchResult['refused'][number] {
  return { recordId, reason: `${ALREADY_ACTIVE}.` };
}
