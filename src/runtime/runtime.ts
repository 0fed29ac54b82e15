import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { repeat } from '../chores/chores.ts';
import type { Core, OwnRuntime } from '../core/core.ts';
import { withDescendants } from '../core/plans.ts';
import { STEP_TYPES } from '../definition/graph.ts';
import { workflowSchema } from '../definition/workflow.ts';
import type { Plan } from '../machine/run.ts';
import { accepts } from '../machine/transition.ts';
import { aliveRuntimes, lackedBy } from '../runs/capabilities.ts';
import { claimIfPending, type RunWithData, releaseIfCurrent } from '../store/runs.ts';
import { type Capabilities, reportRuntime } from '../store/runtimes.ts';
import { VERSION } from '../version.ts';
import { advance } from './advance.ts';
import { Claim, Superseded } from './claim.ts';
import { reconcile } from './reconcile.ts';

const HEARTBEAT_MS = 1000;
/** With this many in hand, new runs go to the queue, where any runtime can take them. */
const MAX_DIRECT_RUNS = 30;

function capabilitiesOf({ settings, actions }: Core): Capabilities {
  return {
    version: VERSION,
    stepKinds: STEP_TYPES,
    actions: actions.map(({ collection, name }) => ({ collection, name })),
    connectors: Object.keys(settings.connectors),
    model: settings.ai?.model ?? null,
  };
}

/** Claims runs and performs their steps. */
export class Runtime implements OwnRuntime {
  readonly id = `${hostname()}-${process.pid}-${randomUUID().slice(0, 8)}`;
  /** How many jobs are in hand for each run. */
  readonly #held = new Map<number, number>();
  readonly #direct = new Set<Promise<void>>();
  readonly #verdicts = new WeakMap<Plan, 'able' | 'lacking' | 'unreadable'>();
  readonly #stopping = new AbortController();
  readonly #capabilities: Capabilities;
  readonly #startedAt: number;
  #chores: Promise<unknown> | undefined;

  constructor(private readonly core: Core) {
    this.#capabilities = capabilitiesOf(core);
    this.#startedAt = core.now();
  }

  async start(): Promise<void> {
    await this.#report(null);
    await this.core.queue.consume((runId) => this.#take(runId, () => this.#claimQueued(runId)));
    this.core.ownRuntime = this;

    const chores = [
      { name: 'heartbeat', perform: () => this.#report(null) },
      {
        name: 'reconcile',
        perform: (core: Core) => reconcile(core, this.id, (runId) => this.#held.has(runId)),
      },
    ];
    this.#chores = Promise.all(
      chores.map((chore) => repeat(this.core, { ...chore, everyMs: HEARTBEAT_MS }, this.#stopping.signal)),
    );
  }

  /** Heartbeats go on until the runs in hand are done, so that nobody takes them over. */
  async stop(): Promise<void> {
    this.core.ownRuntime = undefined;
    await Promise.all([this.core.queue.stop(), ...this.#direct]);
    this.#stopping.abort();
    await this.#chores;
    await this.#report(this.core.now()).catch((err: unknown) =>
      this.core.log.warn({ err }, 'The runtime could not sign off'),
    );
  }

  get hasRoom(): boolean {
    return this.#held.size < MAX_DIRECT_RUNS;
  }

  adopt(claimed: RunWithData): void {
    const working = this.#take(claimed.run.id, async () => claimed).finally(() =>
      this.#direct.delete(working),
    );
    this.#direct.add(working);
  }

  #claimQueued(runId: number): Promise<RunWithData | undefined> {
    return this.core.store.sharedTransaction(`run:${runId}`, (transaction) =>
      claimIfPending(transaction, runId, this.id, this.core.now()),
    );
  }

  #report(stoppedAt: number | null): Promise<void> {
    const report = { id: this.id, capabilities: this.#capabilities, startedAt: this.#startedAt, stoppedAt };

    return this.core.store.transaction((transaction) =>
      reportRuntime(transaction, { ...report, seenAt: this.core.now() }),
    );
  }

  /** Never rejects: a run that is dropped here is found again by the reconciler. */
  async #take(runId: number, claim: () => Promise<RunWithData | undefined>): Promise<void> {
    const { core } = this;
    this.#held.set(runId, (this.#held.get(runId) ?? 0) + 1);

    try {
      const claimed = await claim();
      if (claimed) await this.#work(new Claim(core, { ...claimed, plan: await core.plans.of(claimed.run) }));
    } catch (err) {
      if (!(err instanceof Superseded))
        core.log.error({ err, runId }, 'A run was dropped, and will be taken up again');
    } finally {
      const others = (this.#held.get(runId) ?? 1) - 1;
      if (others > 0) this.#held.set(runId, others);
      else this.#held.delete(runId);
    }
  }

  async #work(claim: Claim): Promise<void> {
    const { core } = this;
    const { run, plan } = claim.open;
    const verdict = this.#verdictOn(plan);
    if (verdict === 'able') return advance(claim);

    if (verdict === 'unreadable' && accepts(run, 'failed')) {
      const writer = plan.writtenBy;
      claim.apply({
        type: 'failed',
        error: `This runtime (Countersign ${VERSION}) cannot read a workflow published by Countersign ${writer}. Upgrade the runtime, then retry.`,
      });

      return claim.commit();
    }
    // With nobody better placed, the run goes as far as it can, and the step that lacks something says so.
    if (!(await aliveRuntimes(core)).some((other) => lackedBy(other, plan).length === 0))
      return advance(claim);

    await core.store.transaction(async (transaction) => {
      if (await releaseIfCurrent(transaction, run))
        await core.queue.enqueue(transaction, run.id, HEARTBEAT_MS / 4);
    });
  }

  #verdictOn(plan: Plan): 'able' | 'lacking' | 'unreadable' {
    const known = this.#verdicts.get(plan);
    if (known) return known;

    const isReadable = withDescendants(plan).every(
      ({ workflow }) => workflowSchema.safeParse(workflow).success,
    );
    const readable = lackedBy(this.#capabilities, plan).length === 0 ? 'able' : 'lacking';
    const verdict = isReadable ? readable : 'unreadable';
    this.#verdicts.set(plan, verdict);

    return verdict;
  }
}
