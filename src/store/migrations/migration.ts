import type { Transaction } from '../sql.ts';

/** What the two dialects spell differently. */
export interface ColumnTypes {
  serialKey: string;
  bytes: string;
  /** Follows the columns of a table that is no more than its key. */
  keyOnly: string;
}

/** What a migration may need to know that the store does not say. */
export interface ProjectFacts {
  /** The settings say `receipts: true` in so many words. */
  asksForReceipts?: boolean;
}

/** A released migration is never edited: a change is a new one. */
export interface Migration {
  name: string;
  /**
   * Converts some of the rows after `lastId`, and returns the last that it did, or nothing once none is left.
   * Each call commits by itself, so the work can be stopped and resumed. `statements` run after the last.
   */
  convert?(transaction: Transaction, lastId: number): Promise<number | undefined>;
  statements(types: ColumnTypes, project: ProjectFacts): string[];
}
