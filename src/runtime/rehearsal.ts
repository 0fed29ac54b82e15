import { type Core, recordsFor } from '../core.ts';
import type { Impersonate } from '../data/records.ts';
import type { Facts } from '../definition/value.ts';
import type { Plan } from '../machine/run.ts';
import { blankRun } from '../runs/new-run.ts';
import { asStored } from '../store/runs.ts';
import type { User } from '../store/users.ts';
import { type Acting, Execution, type StandIns } from './execution.ts';

const NOBODY = { can: () => false, scope: () => undefined };

/** Gives `work` the parts with a company database whose every write is rolled back when it ends. */
export function onRolledBackData<Result>(
  core: Core,
  work: (core: Core, impersonate: Impersonate) => Promise<Result>,
): Promise<Result> {
  return core.database
    .as(NOBODY)
    .rehearse((_, impersonate) =>
      work(
        { ...core, database: { ...core.database, as: (grants) => impersonate(grants, { now: core.now() }) } },
        impersonate,
      ),
    );
}

/** A run that is stored nowhere and logs nothing. Its `core` is one from `onRolledBackData`. */
export class Rehearsal extends Execution {
  readonly isRehearsal = true;
  /** Whom it acts as, which changes when somebody takes it over. */
  user: User;

  constructor(
    core: Core,
    { plan, user, recordId, inputs }: { plan: Plan; user: User; recordId: string; inputs: Facts },
    override readonly standIns?: StandIns,
  ) {
    const run = { ...blankRun(plan, user, recordId, core.now()), id: 0 };
    super(core, { ...asStored(run, { inputs, steps: {} }), plan });
    this.user = user;
  }

  async acting(): Promise<Acting> {
    return { user: this.user, records: recordsFor(this.core, this.user, 'workflow') };
  }

  async announce(): Promise<void> {
    this.apply(this.entry, { type: 'began-effect' });
  }

  async settle(): Promise<void> {}

  async commit(): Promise<void> {}
}
