import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { connectorsOf } from '../config/settings.ts';
import type { Core, OwnRuntime, Parts } from '../core.ts';
import { STEP_TYPES } from '../definition/graph.ts';
import type { Plan } from '../machine/run.ts';
import { VERSION } from '../package.ts';
import { aliveRuntimes, lackedBy } from '../runs/capabilities.ts';
import type { OpenRun } from '../runs/open-run.ts';
import { canRead, whyUnreadable } from '../store/plans.ts';
import { claimIfQueued, findRunWithData, type RunWithData, releaseIfCurrent } from '../store/runs.ts';
import { type Capabilities, reportRuntime } from '../store/runtimes.ts';
import type { User } from '../store/users.ts';
import { advance } from './advance.ts';
import { repeat } from './chores/chores.ts';
import { Claim, Superseded } from './claim.ts';
import { reconcile } from './reconcile.ts';

/** With this many in hand, new runs go to the queue, where any runtime can take them. */
const MAX_BUSY_RUNS = 30;
/** A run that takes this long is waiting for something outside, and gives its place to the next. */
const SLOW_MS = 500;
const MAX_RUNS_IN_HAND = 1000;

function capabilitiesOf({ settings, actions }: Parts<'settings' | 'actions'>): Capabilities {
  return {
    version: VERSION,
    stepKinds: STEP_TYPES,
    actions: actions.map(({ collection, name }) => ({ collection, name })),
    connectors: Object.keys(settings.connectors),
    httpConnectors: connectorsOf(settings, 'http'),
    email: settings.email !== undefined,
    model: settings.ai?.model ?? null,
  };
}

/** Claims runs and performs their steps. */
export class Runtime implements OwnRuntime {
  readonly id = `${hostname()}-${process.pid}-${randomUUID().slice(0, 8)}`;
  /** How many jobs are in hand for each run. */
  readonly #held = new Map<number, number>();
  readonly #working = new Set<Promise<void>>();
  readonly #verdicts = new WeakMap<Plan, 'able' | 'lacking' | 'unreadable'>();
  readonly #stopping = new AbortController();
  readonly #capabilities: Capabilities;
  readonly #startedAt: number;
  #chores: Promise<unknown> | undefined;
  #isOpen = false;
  #busy = 0;

  constructor(private readonly core: Core) {
    this.#capabilities = capabilitiesOf(core);
    this.#startedAt = core.now();
  }

  async start(): Promise<void> {
    await this.#report(null);
    await this.core.queue.consume((runId) => this.#take(runId, () => this.#claimQueued(runId)));
    this.#isOpen = true;

    const chores = [
      { name: 'heartbeat', perform: () => this.#report(null) },
      {
        name: 'reconcile',
        perform: (core: Parts<'store' | 'queue' | 'now' | 'timing'>) =>
          reconcile(core, this.id, (runId) => this.#held.has(runId)),
      },
    ];
    this.#chores = Promise.all(
      chores.map((chore) =>
        repeat(this.core, { ...chore, everyMs: this.core.timing.heartbeatMs }, this.#stopping.signal),
      ),
    );
  }

  /** Heartbeats go on until the runs in hand are done, so that nobody takes them over. */
  async stop(): Promise<void> {
    if (!this.#isOpen) return;

    this.#isOpen = false;
    await this.core.queue.stop();
    await Promise.all(this.#working);
    this.#stopping.abort();
    await this.#chores;
    await this.#report(this.core.now()).catch((err: unknown) =>
      this.core.log.warn({ err }, 'The runtime could not sign off'),
    );
  }

  get hasRoom(): boolean {
    return this.#isOpen && this.#busy < MAX_BUSY_RUNS;
  }

  isWorkingOn(runId: number): boolean {
    return this.#held.has(runId);
  }

  /** If the runtime has begun to stop since the run was given to it, a reconciler hands the run on. */
  adopt(claimed: RunWithData, user: User): void {
    if (this.#isOpen) void this.#take(claimed.run.id, async () => claimed, user);
  }

  async #claimQueued(runId: number): Promise<RunWithData | undefined> {
    const { store, now } = this.core;
    const found = (await claimIfQueued(store, runId, this.id, now()))
      ? await findRunWithData(store, runId)
      : undefined;

    return found?.run.state === 'held' && found.run.lockedBy === this.id ? found : undefined;
  }

  #report(stoppedAt: number | null): Promise<void> {
    const report = { id: this.id, capabilities: this.#capabilities, startedAt: this.#startedAt, stoppedAt };

    return this.core.store.transaction((transaction) =>
      reportRuntime(transaction, { ...report, seenAt: this.core.now() }),
    );
  }

  /** Resolves when the run's place is free again, so that a few hanging calls or locked rows hold up no others. */
  async #take(runId: number, claim: () => Promise<RunWithData | undefined>, user?: User): Promise<void> {
    const working = this.#hold(runId, claim, user).finally(() => this.#working.delete(working));
    let timer: NodeJS.Timeout | undefined;
    const slow = new Promise((resolve) => {
      timer = setTimeout(() => this.#working.size < MAX_RUNS_IN_HAND && resolve(undefined), SLOW_MS);
    });

    this.#working.add(working);
    this.#busy += 1;
    await Promise.race([working, slow]);
    this.#busy -= 1;
    clearTimeout(timer);
  }

  /** Never rejects: a run that is dropped here is found again by the reconciler. */
  async #hold(runId: number, claim: () => Promise<RunWithData | undefined>, user?: User): Promise<void> {
    const { core } = this;
    this.#held.set(runId, (this.#held.get(runId) ?? 0) + 1);

    try {
      const claimed = await claim();
      if (claimed) await this.#work({ ...claimed, plan: await core.plans.of(claimed.run) }, user);
    } catch (err) {
      if (!(err instanceof Superseded))
        core.log.error({ err, runId }, 'A run was dropped, and will be taken up again');
    } finally {
      const others = (this.#held.get(runId) ?? 1) - 1;
      if (others > 0) this.#held.set(runId, others);
      else this.#held.delete(runId);
      core.signals.deliver(runId);
    }
  }

  async #work(open: OpenRun, user?: User): Promise<void> {
    const { core } = this;
    const { run, plan } = open;
    const verdict = this.#verdictOn(plan);
    const isBetterPlaced = (other: Capabilities): boolean => lackedBy(other, plan).length === 0;

    // With nobody better placed, the run goes as far as it can, and the step that lacks something says so.
    if (verdict === 'able' || (verdict === 'lacking' && !(await aliveRuntimes(core)).some(isBetterPlaced)))
      return advance(new Claim(core, open, user));

    await core.store.transaction(async (transaction) => {
      if (await releaseIfCurrent(transaction, run))
        await core.queue.enqueue(
          transaction,
          run.id,
          verdict === 'lacking' ? core.timing.heartbeatMs / 4 : core.timing.heartbeatMs,
        );
    });
  }

  #verdictOn(plan: Plan): 'able' | 'lacking' | 'unreadable' {
    const known = this.#verdicts.get(plan);
    if (known) return known;

    const isReadable = canRead(plan);
    const readable = lackedBy(this.#capabilities, plan).length === 0 ? 'able' : 'lacking';
    const verdict = isReadable ? readable : 'unreadable';
    this.#verdicts.set(plan, verdict);
    if (!isReadable) this.core.log.warn({ workflow: plan.workflow.name }, whyUnreadable(plan));

    return verdict;
  }
}
