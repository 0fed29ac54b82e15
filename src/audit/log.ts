import type { Logger } from 'pino';
import { type Actor, assertStillActive } from '../access/actor.ts';
import { CountersignError, hasCode } from '../errors.ts';
import {
  activityLinks,
  insertActivity,
  type NewActivity,
  type Prove,
  type Stamp,
} from '../store/activity.ts';
import { isRefusal } from '../store/chain.ts';
import type { ChainLink, Store, Transaction } from '../store/sql.ts';

export type Author = Pick<NewActivity, 'channel' | 'userId' | 'client'>;
export type LogEntry = Omit<NewActivity, keyof Author | 'type' | 'status'> &
  Partial<Pick<NewActivity, 'status'>>;

export interface AuthoredLogEntry {
  author: Author;
  logEntry: LogEntry;
}

/** Stands for the id of the run that the head of a chain inserts. */
export const NEW_RUN = -1;

export const SYSTEM: Author = { channel: 'system', userId: null, client: null };
export const COMMAND_LINE: Author = { channel: 'cli', userId: null, client: null };

export function authorOf(actor: Actor): Author {
  return { channel: actor.channel, userId: actor.user.id, client: actor.client };
}

export class AuditFailure extends CountersignError {
  constructor(cause: unknown) {
    super('unavailable', 'The activity log could not be written, so nothing was changed.', { cause });
  }
}

export class ActivityLog {
  /** Errors whose entry has been written already, so that the door they leave by writes no second one. */
  readonly recorded = new WeakSet<Error>();

  constructor(
    private readonly store: Store,
    private readonly log: Logger,
    private readonly now: () => number,
    private readonly prove: Prove,
    private readonly onFailure: () => void,
  ) {}

  /** For a change: in the change's own transaction, or committed before an outside one. Returns the entry's id. */
  async write(transaction: Transaction, author: Author, logEntry: LogEntry): Promise<number> {
    try {
      return await insertActivity(
        transaction,
        { status: 'completed', ...logEntry, ...author, type: 'write' },
        this.#stamp(),
      );
    } catch (error) {
      throw this.#refusalFor('write', error);
    }
  }

  /** As `write`, for entries that go into a chain after its link `head`. They are named `entry0`, `entry1` and so on. */
  links(entries: AuthoredLogEntry[], head: string): ChainLink[] {
    return entries.flatMap(({ author, logEntry }, index) =>
      activityLinks(
        this.store,
        { status: 'completed', ...logEntry, ...author, type: 'write' },
        this.#stamp(),
        {
          name: `entry${index}`,
          // Reading the entry before it keeps the ids in order.
          after: index === 0 ? [head] : [head, `entry${index - 1}`],
          runFrom: logEntry.runId === NEW_RUN ? head : undefined,
        },
      ),
    );
  }

  /** What to throw when a chain with entries has failed. */
  failureOfChain(error: unknown): unknown {
    return isRefusal(error) ? this.#refusalFor('write', error) : error;
  }

  /** For a read. The caller is checked once more, because a read may have waited for a long time. */
  async read(actor: Actor, logEntry: LogEntry): Promise<void> {
    await this.#bestEffort(
      { status: 'completed', ...logEntry, ...authorOf(actor), type: 'read' },
      (transaction) => assertStillActive(transaction, actor),
    );
  }

  /** For a change that was refused, or whose pending entry is already stored: no change depends on this entry. */
  async note(
    author: Author,
    logEntry: LogEntry,
    before?: (transaction: Transaction) => Promise<unknown>,
  ): Promise<void> {
    await this.#bestEffort({ status: 'failed', ...logEntry, ...author, type: 'write' }, before);
  }

  #stamp(): Stamp {
    return { now: this.now(), prove: this.prove };
  }

  async #bestEffort(
    entry: NewActivity,
    before?: (transaction: Transaction) => Promise<unknown>,
  ): Promise<void> {
    try {
      await this.store.transaction(async (transaction) => {
        await before?.(transaction);
        await insertActivity(transaction, entry, this.#stamp());
      });
    } catch (error) {
      const refusal = this.#refusalFor('read', error);
      if (refusal) throw refusal;
    }
  }

  /** The one fail policy: a change fails closed, anything else fails open, and a refused identity always propagates. */
  #refusalFor(type: 'read' | 'write', error: unknown): CountersignError | undefined {
    if (hasCode(error, 'unauthenticated')) return error;

    this.onFailure();
    if (type === 'write') return new AuditFailure(error);
    this.log.warn(
      { err: error },
      'The activity log could not be written; the call went ahead without its entry',
    );

    return undefined;
  }
}
