import { isDeepStrictEqual } from 'node:util';
import { AuditFailure, type Author, type LogEntry } from '../audit/log.ts';
import type { Parts } from '../core.ts';
import type { Change, Written } from '../data/change-set.ts';
import type { Records } from '../data/records.ts';
import { CountersignError, mayHaveHappened, toSafeError } from '../errors.ts';
import type { Transaction } from '../store/sql.ts';
import { type Edit, type Edits, editsThrough } from './edits.ts';
import { type Recorder, recordOutcome } from './outcomes.ts';

export type WritingParts = Recorder & Parts<'database'>;

export interface Writer {
  author: Author;
  records: Records;
  /** Ends each entry's label: " via MCP". */
  suffix: string;
  runId?: number;
  /** Called last before each write. If it throws, nothing is written. */
  guard?(): void;
  /** Called once the changes are committed. */
  onWritten?(changes: Change[]): void;
  /** Called when it is not known whether they are. */
  onDoubt?(): void;
}

/** An edit whose pending entry is committed. */
interface Announced {
  logEntry: LogEntry;
  entryId: number;
  changes: Change[];
}

/** An edit that has been applied, though its transaction may still be open. */
type Made = Announced & { written: Written };

export function viaOf({ channel }: Author): string {
  return channel === 'mcp' ? ' via MCP' : '';
}

/** Commits what must be on record before an outside change. If the store fails, that change has not begun. */
export async function commitBeforehand<Result>(
  core: Parts<'store'>,
  work: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  try {
    return await core.store.transaction(work);
  } catch (error) {
    throw error instanceof CountersignError ? error : new AuditFailure(error);
  }
}

/** Each edit commits alone, with a pending entry committed before it and a linked outcome after it. */
export function auditedEdits(parts: WritingParts, writer: Writer): Edits {
  return editsThrough(async (edit) => {
    const made = await announceAndApply(parts, writer, edit);
    await logCommitted(parts, writer, [made]);

    return made.written;
  });
}

/** The edits commit together, so their entries stay pending until then. */
export async function auditedTransaction<Result>(
  parts: WritingParts,
  writer: Writer,
  work: (records: Records, edits: Edits) => Promise<Result>,
): Promise<Result> {
  const made: Made[] = [];
  const underWay: Promise<unknown>[] = [];
  let isCommitting = false;

  try {
    const result = await writer.records.transaction(async (records) => {
      const edits = editsThrough((edit) => {
        const applying = announceAndApply(parts, { ...writer, records, onDoubt: undefined }, edit);
        underWay.push(applying.then((each) => made.push(each)).catch(() => undefined));

        return applying.then(({ written }) => written);
      });
      const answer = await work(records, edits).finally(() => Promise.all(underWay));
      writer.guard?.();
      isCommitting = true;

      return answer;
    });
    await logCommitted(parts, writer, made);

    return result;
  } catch (error) {
    const isInDoubt = isCommitting && made.length > 0 && mayHaveHappened(error);
    const detail = isCommitting ? toSafeError(error).message : 'Its transaction was rolled back.';
    await logUncommitted(parts, writer, made, isInDoubt, detail);
    throw error;
  }
}

async function announceAndApply(parts: WritingParts, writer: Writer, edit: Edit): Promise<Made> {
  let announced: Announced | undefined;

  /** A set that met a lock is announced again, and keeps its entry if it would still do the same. */
  async function announce(changes: Change[]): Promise<void> {
    if (announced && !isDeepStrictEqual(announced.changes, changes)) {
      await logUncommitted(parts, writer, [announced], false, 'The records changed, so it was tried again.');
      announced = undefined;
    }

    if (!announced) {
      const logEntry = logEntryOf(parts, writer, edit, changes);
      const entryId = await commitBeforehand(parts, (transaction) =>
        parts.activity.write(transaction, writer.author, { ...logEntry, status: 'pending', changes }),
      );
      announced = { logEntry, entryId, changes };
    }
    writer.guard?.();
  }

  try {
    const written = await writer.records.apply({ writes: [edit] }, { announce });
    if (!announced || written.kind === 'stale') throw new TypeError('An edit was not announced');

    return { ...announced, written };
  } catch (thrown) {
    const error = toSafeError(thrown);
    if (!announced) throw error;

    await logUncommitted(parts, writer, [announced], mayHaveHappened(error), error.message);
    parts.activity.recorded.add(error);
    throw error;
  }
}

/** An outcome holds values only where the database did other than was announced. */
async function logCommitted(parts: WritingParts, writer: Writer, made: Made[]): Promise<void> {
  writer.onWritten?.(made.flatMap(({ written }) => written.changes));

  const outcomes = made.map(({ logEntry, entryId, changes: expected, written: { changes } }): LogEntry => {
    const softCount = changes.filter(({ isSoftDelete }) => isSoftDelete).length;

    return {
      ...logEntry,
      ...(logEntry.action === 'create' && { recordIds: idsOf(changes) }),
      status: 'completed',
      outcomeOf: entryId,
      changes: isDeepStrictEqual(changes, expected) ? undefined : changes,
      detail:
        softCount > 0 ? `The database kept ${softCount} of them, and marked them as deleted.` : undefined,
    };
  });

  await Promise.all(outcomes.map((outcome) => recordOutcome(parts, writer.author, outcome)));
}

async function logUncommitted(
  parts: WritingParts,
  writer: Writer,
  announced: Announced[],
  isInDoubt: boolean,
  detail: string,
): Promise<void> {
  if (isInDoubt) writer.onDoubt?.();

  const status = isInDoubt ? 'unknown' : 'failed';
  await Promise.all(
    announced.map(({ logEntry, entryId }) =>
      recordOutcome(parts, writer.author, { ...logEntry, status, detail, outcomeOf: entryId }),
    ),
  );
}

function idsOf(changes: Change[]): string[] {
  return changes.flatMap(({ recordId }) => recordId ?? []);
}

function logEntryOf(
  { database }: WritingParts,
  { suffix, runId }: Writer,
  edit: Edit,
  changes: Change[],
): LogEntry {
  const { collection } = edit;
  const logEntry = (
    action: string,
    label: string,
    recordIds: string[],
    related?: LogEntry['related'],
  ): LogEntry => ({
    action,
    label: label + suffix,
    collectionName: collection,
    recordIds,
    related,
    runId,
  });
  const ownId = 'id' in edit ? [database.canonicalId(collection, edit.id)] : [];

  function farEnds(relation: string, ids: string[]): LogEntry['related'] {
    const { relations = [] } = database.catalog().collections.get(collection) ?? {};
    const target = relations.find(({ name }) => name === relation)?.targetCollection;
    if (target === undefined || changes.length === 0) return undefined;

    return ids.map((id) => ({ collection: target, id: database.canonicalId(target, id) }));
  }

  switch (edit.kind) {
    case 'create':
      return logEntry('create', `created a record of "${collection}"`, []);
    case 'update':
      return logEntry('update', `updated ${Object.keys(edit.values).join(', ')}`, idsOf(changes));
    case 'delete-existing':
      return logEntry('delete', `deleted records of "${collection}"`, idsOf(changes));
    case 'associate':
      return logEntry(
        'associate',
        `linked a record through "${edit.relation}"`,
        ownId,
        farEnds(edit.relation, [edit.targetId]),
      );
    case 'dissociate':
      return logEntry(
        'dissociate',
        `unlinked records from "${edit.relation}"`,
        ownId,
        farEnds(edit.relation, edit.targetIds),
      );
  }
}
