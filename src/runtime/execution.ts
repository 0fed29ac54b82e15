import type { Author, LogEntry } from '../audit/log.ts';
import type { Core } from '../core.ts';
import type { Records } from '../data/records.ts';
import type { Value } from '../definition/value.ts';
import type { Step } from '../definition/workflow.ts';
import type { RunEvent } from '../machine/event.ts';
import { currentEntry, type Entry } from '../machine/run.ts';
import type { CallIntent, StepData } from '../machine/step-data.ts';
import { keeping, move, type OpenRun } from '../runs/open-run.ts';
import type { User } from '../store/users.ts';
import type { Outcome } from './effects/outcome.ts';

/** The user that a run acts as, and the company's data under their role. */
export interface Acting {
  user: User;
  records: Records;
}

/** What takes the outside's place in a rehearsal that goes past its first stop. */
export interface StandIns {
  /** Nothing, if it is not known what comes of the call. The rehearsal then stops there. */
  outcomeOf(entry: Entry, step: Step, intent: CallIntent): Outcome | undefined;
  eventFor(entry: Entry): { data: Value } | undefined;
}

/** The execution has gone back to its last effect or commit, and the steps since then are to be taken again. */
export class Rewound extends Error {}

/**
 * A run as the interpreter moves it, in memory. A real run and a rehearsal differ only in what is abstract here:
 * whom they act as, and what becomes of their effects and commits.
 */
export abstract class Execution {
  /** The entries from this one on were entered during this execution, so what they read is moments old. */
  readonly firstFreshIndex: number;
  /** A rehearsal calls nothing outside the database, asks no model and leaves no receipt. */
  abstract readonly isRehearsal: boolean;
  readonly standIns?: StandIns;

  constructor(
    readonly core: Core,
    public open: OpenRun,
  ) {
    this.firstFreshIndex = open.run.history.length - 1;
  }

  /** With `recheck`, the user's standing is looked up now, and not only by the next commit. */
  abstract acting(options?: { recheck: boolean }): Promise<Acting>;
  /** Marks the current entry as performing, with a pending activity entry, before its effect begins. */
  abstract announce(logEntry: LogEntry): Promise<void>;
  /** The announced effect's outcome is known, or known to be unknown. */
  abstract settle(outcome: LogEntry): Promise<void>;
  abstract commit(): Promise<void>;

  get entry(): Entry {
    return currentEntry(this.open.run);
  }

  get author(): Author {
    const { triggerType, actingUserId, userId, client, tokenId } = this.open.run;
    const byHand = tokenId === null ? 'web' : 'api';

    return {
      channel: triggerType === 'manual' ? byHand : triggerType,
      userId: actingUserId,
      client: actingUserId === userId ? client : null,
    };
  }

  dataOf({ stepIndex }: Entry): StepData {
    return this.open.data.steps[stepIndex] ?? {};
  }

  keep({ stepIndex }: Entry, data: StepData): void {
    this.open = keeping(this.open, stepIndex, data);
  }

  /** `data` goes to the entry that the event puts in this one's place, if it adds one, and else to this one. */
  apply(entry: Entry, event: RunEvent, data?: StepData): void {
    const added = this.open.run.history.length;
    this.open = move(this.open, { ...event, at: entry.stepIndex }, this.core.now());

    if (data) this.keep(this.open.run.history[added] ?? entry, data);
  }
}
