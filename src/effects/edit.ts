import type { LogEntry } from '../audit/log.ts';
import type { Parts } from '../core.ts';
import type { Change, IndirectWrite, Write } from '../data/change-set.ts';
import type { Writer } from '../data/records.ts';
import { hold } from '../data/write/hold.ts';
import { targetOf } from '../definition/catalog.ts';
import { observing, outcomeOfWrite } from './change.ts';
import type { Effect } from './effect.ts';
import { type Keeper, keepingHiddenValues, withUndoNotes } from './undo-notes.ts';

/** One call of a data tool, or of an action's `data`. */
export type Edit = Exclude<Write, { kind: 'delete' }> | IndirectWrite;

/** Nobody has seen an edit's rows beforehand, so they are found and locked when it is planned. */
export function editEffect(parts: Keeper & Parts<'database'>, writer: Writer, edit: Edit): Effect {
  return async ({ key, basis }) => {
    const receipt = parts.database.hasReceipts(edit.collection) ? key : undefined;
    const { hooks, deltas } = observing(basis.observe);
    const { changes, write, release } = await hold(
      writer,
      { writes: [edit], receipt },
      { ...hooks, keep: keepingHiddenValues(parts, key) },
    );
    const noted = (rows: Change[]): Change[] => withUndoNotes(rows, key);
    const logEntry = { changes, ...describe(parts, edit, changes) };

    return {
      logEntry: { ...logEntry, changes: noted(logEntry.changes), collectionName: edit.collection },
      deed: { changes },
      receipt,
      isRepeatable: false,
      perform: () => outcomeOfWrite(changes, () => basis.check().then(write), deltas, noted),
      release,
    };
  };
}

function describe({ database }: Parts<'database'>, edit: Edit, changes: Change[]): LogEntry {
  const { collection } = edit;
  const recordIds = changes.flatMap(({ recordId, causedBy }) => (causedBy ? [] : (recordId ?? [])));

  function ends(id: string, relation: string, targetIds: string[]): Pick<LogEntry, 'recordIds' | 'changes'> {
    const target = targetOf(database.catalog(), collection, relation);
    const farEnds = targetIds.map((targetId) => ({
      collection: target,
      id: database.canonicalId(target, targetId),
    }));

    return {
      recordIds: [database.canonicalId(collection, id)],
      changes: changes.map((change, at) => (at === 0 ? { ...change, farEnds } : change)),
    };
  }

  switch (edit.kind) {
    case 'create':
      return { action: 'create', label: `created a record of "${collection}"`, recordIds };
    case 'update':
      return { action: 'update', label: `updated ${Object.keys(edit.values).join(', ')}`, recordIds };
    case 'delete-existing':
      return { action: 'delete', label: `deleted records of "${collection}"`, recordIds };
    case 'associate':
      return {
        action: 'associate',
        label: `linked a record through "${edit.relation}"`,
        ...ends(edit.id, edit.relation, [edit.targetId]),
      };
    case 'dissociate':
      return {
        action: 'dissociate',
        label: `unlinked records from "${edit.relation}"`,
        ...ends(edit.id, edit.relation, edit.targetIds),
      };
  }
}
