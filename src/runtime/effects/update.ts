import type { Core } from '../../core/core.ts';
import { toSafeError } from '../../errors.ts';
import type { Intent } from '../../machine/step-data.ts';
import { factsOf } from '../results.ts';
import type { Effect } from './effect.ts';

type Update = Extract<Intent, { type: 'update' }>;

export function changeOf({ record, values, expected }: Update) {
  const before = Object.fromEntries(Object.keys(values).map((field) => [field, expected[field] ?? null]));

  return { collection: record.collection, recordId: record.id, before, after: values };
}

export function updateEffect(core: Core, intent: Update): Effect {
  const { record, values, expected } = intent;
  const { receipts } = core.settings;

  return {
    deed: {
      action: 'update',
      label: `updated ${Object.keys(values).join(', ')}`,
      collectionName: record.collection,
      recordIds: [record.id],
      changes: [changeOf(intent)],
    },
    isRepeatable: receipts,
    async perform({ records, key }) {
      try {
        const result = factsOf(records.describe(record.collection), values);
        const written = await records.apply({
          writes: [{ kind: 'update', ...record, values, expected }],
          receipt: receipts ? key : undefined,
        });

        return written.kind === 'stale' ? { kind: 'stale' } : { kind: 'done', result };
      } catch (error) {
        const { code, message } = toSafeError(error);
        if (code === 'unavailable') throw error;

        return { kind: 'refused', error: message };
      }
    },
  };
}
