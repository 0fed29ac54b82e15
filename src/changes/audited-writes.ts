import { AuditFailure, type Author, type Deed } from '../audit/log.ts';
import type { Core } from '../core/core.ts';
import type { BeforeWrite, FoundRecord, Records } from '../data/records.ts';
import type { Values } from '../definition/value.ts';
import { CountersignError, toSafeError } from '../errors.ts';
import type { Transaction } from '../store/sql.ts';

export interface Writer {
  author: Author;
  records: Records;
  /** Ends each entry's label: " via MCP". */
  suffix: string;
  runId?: number;
  /** Called last before each write. If it throws, nothing is written. */
  guard?(): void;
  onWritten?(): void;
}

export function viaOf({ channel }: Author): string {
  return channel === 'mcp' ? ' via MCP' : '';
}

/** Commits what must be on record before an outside change. If the store fails, that change has not begun. */
export async function commitBeforehand<Result>(
  core: Core,
  work: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  try {
    return await core.store.transaction(work);
  } catch (error) {
    throw error instanceof CountersignError ? error : new AuditFailure(error);
  }
}

/** Writes to the company's data, each with a pending entry committed before it and a linked outcome after it. */
export class AuditedWrites {
  constructor(
    private readonly core: Core,
    private readonly writer: Writer,
  ) {}

  create(collection: string, values: Values): Promise<FoundRecord> {
    const deed = this.#deed('create', `created a record of "${collection}"`, collection, []);

    return this.#audit(
      deed,
      (beforeWrite) => this.writer.records.create(collection, values, beforeWrite),
      ({ id }) => [id],
    );
  }

  update(collection: string, id: string, values: Values): Promise<FoundRecord> {
    const deed = this.#deed('update', `updated ${Object.keys(values).join(', ')}`, collection, [id]);

    return this.#audit(deed, (beforeWrite) =>
      this.writer.records.update(collection, id, values, beforeWrite),
    );
  }

  delete(collection: string, ids: string[]): Promise<number> {
    const deed = this.#deed('delete', `deleted records of "${collection}"`, collection, ids);

    return this.#audit(deed, (beforeWrite) =>
      this.writer.records.delete(collection, ids, (changes) => {
        // The entry names the records that go, and not those that were asked for in vain.
        deed.recordIds = changes.flatMap(({ recordId }) => recordId ?? []);

        return beforeWrite(changes);
      }),
    );
  }

  associate(collection: string, id: string, relation: string, targetId: string): Promise<void> {
    const deed = this.#deed('associate', `linked a record through "${relation}"`, collection, [id]);

    return this.#audit(deed, (beforeWrite) =>
      this.writer.records.associate(collection, id, relation, targetId, beforeWrite),
    );
  }

  dissociate(collection: string, id: string, relation: string, targetIds: string[]): Promise<number> {
    const deed = this.#deed('dissociate', `unlinked records from "${relation}"`, collection, [id]);

    return this.#audit(deed, (beforeWrite) =>
      this.writer.records.dissociate(collection, id, relation, targetIds, beforeWrite),
    );
  }

  #deed(action: string, label: string, collectionName: string, ids: string[]): Deed {
    const { suffix, runId } = this.writer;
    const recordIds = ids.map((id) => this.core.database.canonicalId(collectionName, id));

    return { action, label: label + suffix, collectionName, recordIds, runId };
  }

  async #audit<Result>(
    deed: Deed,
    write: (beforeWrite: BeforeWrite) => Promise<Result>,
    idsOf?: (result: Result) => string[],
  ): Promise<Result> {
    const { activity } = this.core;
    const { author, guard, onWritten } = this.writer;
    let outcomeOf: number | undefined;

    try {
      const result = await write(async (changes) => {
        outcomeOf = await commitBeforehand(this.core, (transaction) =>
          activity.write(transaction, author, { ...deed, status: 'pending', changes }),
        );
        guard?.();
      });
      onWritten?.();

      const recordIds = idsOf?.(result) ?? deed.recordIds;
      await activity.note(author, { ...deed, recordIds, status: 'completed', outcomeOf });

      return result;
    } catch (thrown) {
      const error = toSafeError(thrown);
      if (outcomeOf === undefined) throw error;

      const status = error.code === 'unavailable' ? 'unknown' : 'failed';
      await activity.note(author, { ...deed, status, detail: error.message, outcomeOf });
      activity.recorded.add(error);
      throw error;
    }
  }
}
