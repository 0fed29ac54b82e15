import type { Actor } from '../access/actor.ts';
import { type Author, authorOf, type LogEntry } from '../audit/log.ts';
import type { Core } from '../core.ts';
import type { FileValue } from '../definition/file.ts';
import { CountersignError } from '../errors.ts';
import { holdFiles } from '../forms/files.ts';
import { currentEntry, isRunning } from '../machine/run.ts';
import { isWaiting } from '../machine/transition.ts';
import { type Run, requestAbortIfCurrent } from '../store/runs.ts';
import { announceCommitted, prepareSave, send } from './commit.ts';
import { type OpenRun, recordsOf } from './open-run.ts';
import { openRun } from './run-access.ts';
import { waitWhileRunning } from './wait.ts';

/** A running run moves on between a read and a write, so an abort may need a few attempts. */
const MAX_ATTEMPTS = 20;

export interface Intervention {
  moved: OpenRun;
  /** A pause that ends is the only change from outside with no entry. */
  logEntry?: LogEntry;
  /** In place of saving the run, ask its runtime to abort it. */
  requestsAbort?: boolean;
  /** Files that the run takes in with this change. */
  files?: FileValue[];
}

export function subjectOf(
  run: Pick<Run, 'id' | 'collection' | 'recordId' | 'request'>,
): Pick<LogEntry, 'collectionName' | 'recordIds' | 'runId'> {
  const [record] = recordsOf(run);
  const { collectionName = record?.collection, recordIds = record ? [record.id] : [] } = run.request ?? {};

  return { collectionName, recordIds, runId: run.id };
}

/** The run as it was saved. Nothing, if somebody else has changed it since it was read. */
export async function commitIfCurrent(
  core: Core,
  author: Author,
  { moved, logEntry, requestsAbort, files = [] }: Intervention,
): Promise<OpenRun | undefined> {
  const entries = logEntry ? [{ author, logEntry: { ...subjectOf(moved.run), ...logEntry } }] : [];

  if (requestsAbort) {
    return core.store.transaction(async (transaction) => {
      if (!(await requestAbortIfCurrent(transaction, moved.run))) return undefined;
      for (const entry of entries) await core.activity.write(transaction, author, entry.logEntry);

      return moved;
    });
  }

  const save = await prepareSave(core, moved, entries);

  return core.store.transaction(async (transaction) => {
    if (!(await send(core, transaction, save))) return undefined;
    await holdFiles(transaction, files, moved.run.id);
    if (save.saved.run.state === 'queued') await core.queue.enqueue(transaction, moved.run.id);
    transaction.afterCommit(() => announceCommitted(core, save.saved));

    return save.saved;
  });
}

/** Only its runtime may save a run that is in hand, or that has an effect in flight. */
export function isInRuntimesHands(run: Run): boolean {
  return run.state === 'held' || (isRunning(run) && currentEntry(run).phase === 'performing');
}

/** One branch can wait for a person while a runtime works on another. Their change then waits for the runtime. */
async function openOnceFree(core: Core, actor: Actor, runId: number, stepIndex?: number): Promise<OpenRun> {
  const isBusy = ({ run }: OpenRun): boolean => {
    const entry = stepIndex === undefined ? undefined : run.history[stepIndex];

    return entry !== undefined && isWaiting(entry) && isInRuntimesHands(run);
  };
  const open = await openRun(core, actor, runId);
  if (!isBusy(open)) return open;

  const later = await waitWhileRunning(core, open, { seconds: core.settings.limits.callSeconds });
  if (!isBusy(later)) return later;

  throw new CountersignError(
    'unavailable',
    'The run is busy with another branch, so nothing was done. Try again.',
  );
}

/** Changes a run from outside. If it changed meanwhile, `decide` is asked again, about what it has become. */
export async function keepTrying(
  core: Core,
  actor: Actor,
  decide: () => Promise<Intervention>,
): Promise<OpenRun> {
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const saved = await commitIfCurrent(core, authorOf(actor), await decide());
    if (saved) return saved;
  }

  throw new CountersignError('unavailable', 'The run kept changing, so nothing was done. Try again.');
}

/** The same, for a run that the actor may see. */
export function intervene(
  core: Core,
  actor: Actor,
  { runId, stepIndex }: { runId: number; stepIndex?: number },
  decide: (open: OpenRun) => Promise<Intervention>,
): Promise<OpenRun> {
  return keepTrying(core, actor, async () => decide(await openOnceFree(core, actor, runId, stepIndex)));
}
