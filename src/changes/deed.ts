import type { LogEntry } from '../audit/log.ts';
import type { Foreseen } from '../data/change-set.ts';

/** A change set's entry in the log. */
export function logEntryOfSet({ writes, changes }: Foreseen): LogEntry {
  const [first, ...others] = changes;
  const collectionName = first?.collection;
  const recordIds = changes.flatMap(({ collection, recordId }) =>
    collection === collectionName ? (recordId ?? []) : [],
  );
  const subject = { collectionName, recordIds, changes };

  return others.length === 0 && writes[0]?.kind === 'update'
    ? { ...subject, action: 'update', label: `updated ${Object.keys(first?.after ?? {}).join(', ')}` }
    : {
        ...subject,
        action: 'change',
        label: `changed ${changes.length} ${changes.length === 1 ? 'record' : 'records'}`,
      };
}
