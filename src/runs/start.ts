import type { Actor } from '../access/actor.ts';
import { type AuthoredLogEntry, authorOf, NEW_RUN } from '../audit/log.ts';
import type { Core, OwnRuntime, Parts } from '../core.ts';
import type { FileValue } from '../definition/file.ts';
import { filesAnswered } from '../definition/form.ts';
import { TRIGGERS } from '../definition/triggers/all.ts';
import type { Facts } from '../definition/value.ts';
import { CountersignError } from '../errors.ts';
import { holdFiles } from '../forms/files.ts';
import type { Plan } from '../machine/run.ts';
import { countHit, hasRoomForRun, hitLink, type Rate } from '../store/rate-windows.ts';
import { countActiveRuns } from '../store/run-lists.ts';
import { insertLinks, SAVED } from '../store/run-saves.ts';
import { asStored, type Run } from '../store/runs.ts';
import { type Chains, type Condition, type Transaction, together } from '../store/sql.ts';
import { subjectOf } from './intervene.ts';

const ACTIVE_RUNS_RETRY_SECONDS = 60;

/** For a trigger that fires by itself. */
export interface Occasion {
  /** Called in the transaction that inserts the run. False means that somebody else has used this occasion. */
  claim?(transaction: Transaction): Promise<boolean>;
  /** For the run's first activity entry. */
  detail?: string;
}

export class ClaimLost extends Error {}

export interface Start extends Occasion {
  run: Omit<Run, 'id'>;
  plan: Plan;
  inputs: Facts;
}

/** Rolls the transaction back, so that the attempt is not counted twice. */
class Taken extends Error {}

/** The count comes second: the rate's row lock makes one caller's triggers take turns, so it sees them all. */
export async function assertWithinLimits(
  core: Parts<'settings' | 'now'>,
  transaction: Transaction,
  { userId, rate, count = 1 }: { userId: number; rate: Rate; count?: number },
): Promise<void> {
  const [tooMany, activeRuns] = await together(
    countHit(transaction, rate, core.now(), count),
    countActiveRuns(transaction, userId),
  );
  if (tooMany) throw tooMany;

  const { activeRunsPerUser } = core.settings.limits;
  if (activeRuns + count <= activeRunsPerUser) return;

  throw new CountersignError(
    'rate_limited',
    count === 1
      ? `You have ${activeRunsPerUser} active runs, which is the limit. Try again when one of them has ended.`
      : `You have ${activeRuns} active runs, and ${count} more would pass the limit of ${activeRunsPerUser}. None was started.`,
    { retryAfterSeconds: ACTIVE_RUNS_RETRY_SECONDS },
  );
}

function entriesOf(actor: Actor, { run, plan, detail }: Start): AuthoredLogEntry[] {
  const { via, logsRequest } = TRIGGERS[run.triggerType];
  const workflow = `the workflow "${plan.workflow.name}"${via}`;
  const subject = subjectOf({ ...run, id: NEW_RUN });
  const requested = { ...subject, action: 'requestWorkflow', label: `requested ${workflow}`, runId: null };
  const triggered = { ...subject, action: 'triggerWorkflow', label: `triggered ${workflow}`, detail };

  return (logsRequest ? [requested, triggered] : [triggered]).map((logEntry) => ({
    author: authorOf(actor),
    logEntry,
  }));
}

function filesOf({ plan, inputs }: Start): FileValue[] {
  return filesAnswered(plan.workflow.inputs, inputs.values);
}

type Starter = Parts<'store' | 'activity' | 'queue' | 'signals' | 'metrics'>;

interface Insertion {
  /** The run begins in its hands, and needs no job. */
  runtime?: OwnRuntime;
  /** The chain counts the hit itself, and inserts nothing unless this holds. */
  limits?: { rate: Rate; hasRoom: Condition };
}

/** Nothing, if the run's place is taken. Otherwise `begin` is to be called once it is committed. */
async function sendRun(
  core: Starter,
  target: Chains,
  actor: Actor,
  start: Start,
  { runtime, limits }: Insertion,
): Promise<{ run: Run; begin(): void } | undefined> {
  const held = runtime && { state: 'held' as const, lockedBy: runtime.id, lockedAt: start.run.createdAt };
  const data = { inputs: start.inputs, steps: {} };
  const ids = await target
    .chain([
      ...insertLinks(core.store, { ...start.run, ...held }, data, limits?.hasRoom),
      ...(limits ? [hitLink(limits.rate, SAVED)] : []),
      ...core.activity.links(entriesOf(actor, start), SAVED),
      ...(runtime ? [] : core.queue.jobLinks(SAVED)),
    ])
    .catch((error: unknown) => Promise.reject(core.activity.failureOfChain(error)));
  const id = ids?.[SAVED];
  if (id === undefined) return undefined;

  return {
    // The caller hears the same, whichever way the run reaches a runtime.
    run: { ...start.run, id },
    begin() {
      if (runtime) runtime.adopt(asStored({ ...start.run, ...held, id }, data), actor.user);
      else core.queue.wake(id);
      core.metrics.runsStarted.inc({ trigger: start.run.triggerType });
      core.signals.runBegan(id);
    },
  };
}

/** Nothing, if the run's place is taken. */
export async function insertRun(
  core: Starter,
  transaction: Transaction,
  actor: Actor,
  start: Start,
  runtime?: OwnRuntime,
): Promise<Run | undefined> {
  const sent = await sendRun(core, transaction, actor, start, { runtime });
  if (!sent) return undefined;

  await holdFiles(transaction, filesOf(start), sent.run.id);
  transaction.afterCommit(sent.begin);

  return sent.run;
}

function runtimeWithRoom({ ownRuntime }: Parts<'ownRuntime'>): OwnRuntime | undefined {
  return ownRuntime?.hasRoom ? ownRuntime : undefined;
}

/** One chain and no transaction, which is enough while the caller is well within the limits. */
async function storeAtOnce(core: Core, actor: Actor, start: Start, rate: Rate): Promise<Run | undefined> {
  const activeRuns = core.settings.limits.activeRunsPerUser;
  const hasRoom = hasRoomForRun(core.store, { rate, userId: start.run.userId, activeRuns }, core.now());
  const sent = await sendRun(core, core.store, actor, start, {
    runtime: runtimeWithRoom(core),
    limits: { rate, hasRoom },
  });
  sent?.begin();

  return sent?.run;
}

/** Nothing, if the record has an active run of this workflow or the idempotency key is taken. */
export async function storeRunIfFree(
  core: Core,
  actor: Actor,
  start: Start,
  rate: Rate,
): Promise<Run | undefined> {
  const needsTransaction = start.claim !== undefined || filesOf(start).length > 0;
  const stored = needsTransaction ? undefined : await storeAtOnce(core, actor, start, rate);
  if (stored) return stored;

  try {
    return await core.store.transaction(async (transaction) => {
      if (start.claim && !(await start.claim(transaction))) throw new ClaimLost();
      await assertWithinLimits(core, transaction, { userId: start.run.userId, rate });

      const run = await insertRun(core, transaction, actor, start, runtimeWithRoom(core));
      if (!run) throw new Taken();

      return run;
    });
  } catch (error) {
    if (!(error instanceof Taken)) throw error;

    return undefined;
  }
}
