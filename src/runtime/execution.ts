import { grantsOf, type Route } from '../access/grants.ts';
import type { Author, LogEntry } from '../audit/log.ts';
import type { Core } from '../core.ts';
import type { Grants, Records } from '../data/records.ts';
import type { FileValue } from '../definition/file.ts';
import type { Value } from '../definition/value.ts';
import type { Call } from '../effects/call.ts';
import type { Announcing, Settlement, Spent } from '../effects/effect.ts';
import type { CountersignError } from '../errors.ts';
import type { FileAccess } from '../forms/files.ts';
import type { RunEvent } from '../machine/event.ts';
import type { CallIntent } from '../machine/intent.ts';
import type { Alteration, RecordRef } from '../machine/readings.ts';
import { currentEntry, type Entry } from '../machine/run.ts';
import { RunIndex } from '../machine/run-index.ts';
import type { StepData } from '../machine/step-data.ts';
import { authorOfRun, keeping, move, type OpenRun } from '../runs/open-run.ts';
import type { User } from '../store/users.ts';
import { writersEntryOf } from '../tasks/request.ts';
import type { Task } from '../tasks/task.ts';
import type { Compared } from './basis/compared.ts';

/** The user that a step acts as, and the company's data under their role. */
export interface Acting {
  user: User;
  grants: Grants;
  records: Records;
}

/** What a step can reach beyond its run and the company's database. */
export interface Outside {
  readonly hasModel: boolean;
  /** The event that the current entry waits for, if it has come. */
  findEvent(digest: string): Promise<{ id?: number; data: Value } | undefined>;
  /** Keeps these files for as long as the run lasts. */
  holdFiles(files: FileValue[]): Promise<void>;
  /** The files that it may use. */
  fileAccess(): FileAccess;
  /** Whether this person would still be let through to approve. */
  isEntitled(userId: number, task: Task): Promise<boolean>;
  /** Those of the rows that the activity log shows as deleted or created since then, other than by this run. */
  findReplaced(rows: RecordRef[], since: number): Promise<RecordRef[]>;
}

/** A run as a step sees it. */
export interface Situation {
  readonly core: Core;
  readonly open: OpenRun;
  readonly index: RunIndex;
  readonly outside: Outside;
  /** The entries from this one on were entered during this execution, so what they read is moments old. */
  readonly firstFreshIndex: number;
  /** What is worth knowing from one effect to the next, and is never stored. */
  readonly memory: { compared?: Compared };
}

/** The execution has gone back to its last effect or commit, and the steps since then are to be taken again. */
export class Rewound extends Error {}

/**
 * A run as the interpreter moves it, in memory. A real run and a rehearsal differ only in what is abstract here, and
 * the interpreter does not know which it has.
 */
export abstract class Execution implements Situation {
  readonly firstFreshIndex: number;
  readonly memory: Situation['memory'] = {};
  abstract readonly outside: Outside;
  /** Whether time passes for it, so that a step's `retry` can pause. */
  abstract readonly canPause: boolean;
  /** What it has spent of the rules' budgets, if that is not stored. */
  readonly rehearsed: Spent[] | undefined;
  #index: RunIndex | undefined;

  constructor(
    readonly core: Core,
    public open: OpenRun,
  ) {
    this.firstFreshIndex = open.run.history.length - 1;
  }

  /** With `recheck`, the user's standing is looked up now, and not only by the next commit. */
  abstract acting(options?: { recheck: boolean }): Promise<Acting>;
  /** Does work that only reads, and repeats it if an outage is worth waiting out. */
  abstract read<Result>(work: () => Promise<Result>): Promise<Result>;
  /** Hears of an error that is about to fail the step. It may throw it instead. */
  abstract report(error: CountersignError): void;
  /** The call that is really made in place of the planned one. */
  abstract route(call: Call, intent: CallIntent): Call;
  /** Marks the current entry as performing, with a pending activity entry, before its effect begins. */
  abstract announce(logEntry: LogEntry, alongside?: Announcing): Promise<void>;
  /** The announced effect's outcome is known, or known to be unknown. */
  abstract settle(settlement: Settlement): Promise<void>;
  abstract commit(): Promise<void>;

  get index(): RunIndex {
    this.#index ??= new RunIndex(this.open.data);

    return this.#index.follow(this.open.run, this.open.data);
  }

  get entry(): Entry {
    return currentEntry(this.open.run);
  }

  /** A proposal is written as whoever approved it, but not an undo that needs the original's approvers. */
  get approverWhoWrites(): number | undefined {
    return this.#writersEntry?.context.completedBy;
  }

  get #writersEntry(): Entry | undefined {
    return this.open.plan.request === 'change' ? writersEntryOf(this.open, this.entry) : undefined;
  }

  get author(): Author {
    const { completedBy: userId, answeredVia } = this.#writersEntry?.context ?? {};

    return userId !== undefined && answeredVia ? { ...answeredVia, userId } : authorOfRun(this.open.run);
  }

  dataOf({ stepIndex }: Entry): StepData {
    return this.open.data.steps[stepIndex] ?? {};
  }

  keep({ stepIndex }: Pick<Entry, 'stepIndex'>, data: StepData): void {
    this.open = keeping(this.open, stepIndex, data);
  }

  /** `data` goes to the entry that the event puts in this one's place, if it adds one, and else to this one. */
  apply(entry: Entry, event: RunEvent, data?: StepData): void {
    const added = this.open.run.history.length;
    this.open = move(this.open, { ...event, at: entry.stepIndex }, this.core.now());

    if (data) this.keep(this.open.run.history[added] ?? entry, data);
  }

  /** Notes, with the entry, something that has happened to the company's data. */
  note(entry: Entry, rest: Omit<Alteration, 'ordinal'>): void {
    const { ledger } = this.index;
    const alteration = { ordinal: ledger.lastOrdinal + 1, ...rest };

    this.keep(entry, { alterations: [...(this.dataOf(entry).alterations ?? []), alteration] });
    ledger.note(entry.stepIndex, alteration, this.dataOf(entry));
  }

  protected rewindTo(open: OpenRun): never {
    this.open = open;
    this.#index = undefined;
    this.memory.compared = undefined;
    throw new Rewound();
  }

  protected actingAs(user: User, route: Route): Acting {
    const { settings, database, now } = this.core;
    const grants = grantsOf(settings, user, route, now());

    return { user, grants, records: database.as(grants) };
  }
}
