import type { Author, LogEntry } from '../audit/log.ts';
import type { Grants, Records } from '../data/records.ts';
import type { Deed } from '../definition/rules.ts';
import type { Write } from '../definition/writes.ts';
import type { Quorum } from '../machine/question.ts';
import type { Delta } from '../machine/readings.ts';
import type { Transaction } from '../store/sql.ts';
import type { User } from '../store/users.ts';
import type { Outcome } from './outcome.ts';

/** A change set, an action, a connector's call or an email. Calling it only plans it, and throws if it is not permitted. */
export type Effect = (source: Source) => Promise<EffectPlan>;

/** An effect with its rows and values resolved. */
export interface EffectPlan {
  /** What the activity log is told before it happens. */
  logEntry: LogEntry;
  deed: Deed;
  /** Whether the role wants this action approved. */
  needsApproval?: boolean;
  /** Written together with the rows, so that the company's database can say whether they were. */
  receipt?: string;
  /** Whether performing it a second time is harmless. */
  isRepeatable: boolean;
  /** Only the gate calls this. If it throws, the outcome is unknown. */
  perform(recheck?: Recheck): Promise<Outcome>;
  /** Gives up the locks that planning took. */
  release?(): Promise<unknown>;
}

/** Throws unless what the rules went by is still so. A change whose rows are not locked yet calls it in its transaction. */
export type Recheck = (readingAs: (grants: Grants) => Records) => Promise<void>;

/** Further work for the transaction that stores an effect's pending entry. */
export type Announcing = (transaction: Transaction, entryId: number) => Promise<void>;

/** Called once the rows are written, in the same transaction: what that has done to the values that a run follows. */
export type Observation = (records: Records) => Promise<Delta[]>;

/** All that must still be so for an effect to happen. */
export interface Basis {
  /** Throws unless it is so. A change set calls it inside its transaction, with that transaction's records. */
  check(records?: Records): Promise<Observation | undefined>;
  /** The same without the comparison, for each write that an action makes. */
  observe?(records: Records): Promise<Observation | undefined>;
  /** The collections on which `check` runs a query. */
  readonly queried?: string[];
  /** A lone write that compares the whole basis by itself, where there can be one. */
  foldInto?(writes: Write[]): Write | undefined;
}

/** The outcome of an effect, as the activity log is told it. */
export type Settlement = Pick<LogEntry, 'status' | 'detail' | 'changes' | 'collectionName' | 'recordIds'>;

/** What an effect adds to one total of a rule's budget. */
export interface Spent {
  rule: string;
  subject: string;
  amount: string;
  at: number;
}

/** What causes an effect and keeps its record: a step of a run, or a caller who waits for it. */
export interface Source {
  user: User;
  author: Author;
  grants: Grants;
  runId?: number;
  /** The receipt or idempotency key: the same for every try at one execution, and for nothing else. */
  key: string;
  basis: Basis;
  /** Whether people have approved this very effect. */
  isApproved: boolean;
  /** Whether enough of these people have. */
  isApprovedBy?(quorum: Quorum): Promise<boolean>;
  /**
   * Set if it has been tried before, with no known outcome. `cut-off`: that try's entry is still open, and is this
   * one's too. `ruled-out`: a person has said that it did nothing.
   */
  earlierTry?: 'cut-off' | 'in-doubt' | 'ruled-out';
  /** Commits the plan's pending entry. If this throws, the effect does not begin. */
  announce(plan: EffectPlan, alongside?: Announcing): Promise<void>;
  /** A rehearsal stores nothing, so what its effects have spent is kept here. */
  rehearsed?: Spent[];
  settle(outcome: Outcome, settlement: Settlement): Promise<void>;
}
