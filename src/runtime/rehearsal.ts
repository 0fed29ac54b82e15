import { type Core, type Parts, recordsFor } from '../core.ts';
import type { Impersonate } from '../data/records.ts';
import { titleOf } from '../definition/graph.ts';
import type { Facts, Value } from '../definition/value.ts';
import type { Step } from '../definition/workflow.ts';
import type { Write } from '../definition/writes.ts';
import type { Call } from '../effects/call.ts';
import type { Spent } from '../effects/effect.ts';
import type { Outcome } from '../effects/outcome.ts';
import type { CountersignError } from '../errors.ts';
import type { CallIntent } from '../machine/intent.ts';
import { type Entry, type Plan, stepOf } from '../machine/run.ts';
import { Metrics } from '../metrics.ts';
import { blankRun } from '../runs/new-run.ts';
import { asStored } from '../store/runs.ts';
import type { User } from '../store/users.ts';
import { type Acting, Execution, type Outside } from './execution.ts';

/** Why a rehearsal stops at a call. */
export const OUTSIDE_CALL = 'outside-call';

const NOBODY = { can: () => false, scope: () => undefined };
const UNREPORTED = new Metrics();

/** What takes the outside's place in a rehearsal that goes past its first stop. */
export interface StandIns {
  /** Nothing, if it is not known what comes of the call. The rehearsal then stops there. */
  outcomeOf(entry: Entry, step: Step, intent: CallIntent): Outcome | undefined;
  eventFor(entry: Entry): { data: Value } | undefined;
}

/** Gives `work` parts that leave no trace: every write to the company's database is rolled back when it ends. */
export function onRolledBackData<Result>(
  core: Core,
  work: (core: Core, impersonate: Impersonate) => Promise<Result>,
): Promise<Result> {
  return core.database.as(NOBODY).rehearse((_, impersonate) => {
    const as: Impersonate = (grants) => impersonate(grants, { now: core.now() });
    const database = { ...core.database, as, writingAs: as, hasReceipts: () => false };

    return work({ ...core, database, metrics: UNREPORTED }, impersonate);
  });
}

/** Throws what the database would say to the user's writes. */
export async function writeAndRollBack(
  core: Parts<'settings' | 'database' | 'now'>,
  user: User,
  writes: Write[],
): Promise<void> {
  await recordsFor(core, user).rehearse((records) => records.apply({ writes }));
}

/** A run that is stored nowhere, logs nothing and calls nothing. Its `core` is one from `onRolledBackData`. */
export class Rehearsal extends Execution {
  readonly canPause: boolean;
  override readonly rehearsed: Spent[] = [];
  readonly outside: Outside = {
    hasModel: false,
    findEvent: async () => this.standIns?.eventFor(this.entry),
    holdFiles: async () => {},
    fileAccess: () => ({ userIds: [this.user.id], takesSamples: this.standIns !== undefined }),
    isEntitled: async () => true,
    findReplaced: async () => [],
  };
  /** Whom it acts as, which changes when somebody takes it over. */
  user: User;

  constructor(
    core: Core,
    { plan, user, recordId, inputs }: { plan: Plan; user: User; recordId: string; inputs: Facts },
    private readonly standIns?: StandIns,
  ) {
    const run = { ...blankRun(plan, user, recordId, core.now()), id: 0 };
    super(core, { ...asStored(run, { inputs, steps: {} }), plan });
    this.user = user;
    this.canPause = standIns !== undefined;
  }

  async acting(): Promise<Acting> {
    return this.actingAs(this.user, 'workflow');
  }

  read<Result>(work: () => Promise<Result>): Promise<Result> {
    return work();
  }

  /** An outage says nothing of the workflow, and the caller can simply ask again. */
  report(error: CountersignError): void {
    if (error.retryable) throw error;
  }

  route(call: Call, intent: CallIntent): Call {
    const { open, entry, standIns } = this;
    const step = stepOf(open.plan, open.run, entry);
    const question = { kind: 'confirm' as const, title: titleOf(step), proposal: intent };
    const standIn = async (): Promise<Outcome> =>
      standIns?.outcomeOf(entry, step, intent) ?? { kind: 'blocked', question, reason: OUTSIDE_CALL };

    return { ...call, prepare: async () => standIn };
  }

  async announce(): Promise<void> {
    this.apply(this.entry, { type: 'began-effect' });
  }

  async settle(): Promise<void> {}

  async commit(): Promise<void> {}

  /** Throws what the database would say to writes that nobody has confirmed yet. */
  async tryWrites(writes: Write[]): Promise<void> {
    await this.core.database.writingAs((await this.acting()).grants).apply({ writes });
  }
}
