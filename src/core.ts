import type { Logger } from 'pino';
import type { Actor } from './access/actor.ts';
import { grantsOf, type Route } from './access/grants.ts';
import { sightOf } from './access/sight.ts';
import type { Action } from './actions/code/action.ts';
import type { ActivityLog } from './audit/log.ts';
import type { Settings } from './config/settings.ts';
import type { CompanyDatabase, Records } from './data/records.ts';
import type { Metrics } from './metrics.ts';
import type { Plans } from './store/plans.ts';
import type { RunWithData } from './store/runs.ts';
import type { Signals } from './store/signals.ts';
import type { ChainLink, Store, Transaction } from './store/sql.ts';
import type { User } from './store/users.ts';
import type { Timing } from './timing.ts';

/** The rows are the truth: a job only says "advance this run", and a job too many does nothing. */
export interface Queue {
  enqueue(transaction: Transaction, runId: number, delayMs?: number): Promise<void>;
  /** As `enqueue`, for the run that a chain's link `head` inserts. Call `wake` once that is committed. */
  jobLinks(head: string): ChainLink[];
  wake(runId: number): void;
  consume(advance: (runId: number) => Promise<void>): Promise<void>;
  /** Takes no further job, and resolves when those in hand are done. */
  stop(): Promise<void>;
}

/** The runtime in this process. A new run goes straight to it while it has room, and needs no job. */
export interface OwnRuntime {
  readonly id: string;
  readonly hasRoom: boolean;
  /** Works on a run that has been committed under its id, and that acts as `user`. */
  adopt(claimed: RunWithData, user: User): void;
  isWorkingOn(runId: number): boolean;
}

/** All that `app.ts` wires. Only an entry point, from which most of it is reached, takes the whole. */
export interface Core {
  settings: Settings;
  secret: Buffer;
  store: Store;
  database: CompanyDatabase;
  actions: Action[];
  activity: ActivityLog;
  plans: Plans;
  queue: Queue;
  readonly ownRuntime?: OwnRuntime;
  signals: Signals;
  metrics: Metrics;
  log: Logger;
  /** Aborted when the process begins to drain. */
  draining: AbortSignal;
  startedAt: number;
  timing: Timing;
  now(): number;
  /** The public address, with no trailing slash. */
  url(): string;
}

export type Parts<Name extends keyof Core> = Pick<Core, Name>;

export function recordsFor(
  core: Parts<'settings' | 'database' | 'now'>,
  user: User,
  route: Route = 'direct',
): Records {
  return core.database.as(grantsOf(core.settings, user, route, core.now()));
}

/** For what goes to the caller as it is read, or is chosen by their filter: their masks are on. */
export function recordsShownTo(
  core: Parts<'settings' | 'database' | 'now'>,
  actor: Pick<Actor, 'user' | 'channel'>,
): Records {
  const grants = grantsOf(core.settings, actor.user, 'direct', core.now());
  const { isLimited, maskOf } = sightOf(core.settings, actor);

  return core.database.as(isLimited ? { ...grants, maskOf } : grants);
}

export function approvalUrl(core: Parts<'url'>, id: number): string {
  return `${core.url()}/inbox?approval=${id}`;
}

export function runUrl(core: Parts<'url'>, runId: number): string {
  return `${core.url()}/runs/${runId}`;
}
