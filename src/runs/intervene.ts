import type { Actor } from '../access/actor.ts';
import { type Author, authorOf, type Deed } from '../audit/log.ts';
import type { Core } from '../core/core.ts';
import { CountersignError } from '../errors.ts';
import type { Run } from '../store/runs.ts';
import type { Transaction } from '../store/sql.ts';
import { commitIfCurrent, type MovedRun } from './commit.ts';
import { type OpenRun, openRun } from './run-access.ts';

/** A running run moves on between a read and a write, so an abort may need a few attempts. */
const MAX_ATTEMPTS = 20;

export interface Intervention {
  moved: MovedRun;
  deed: Deed;
  /** In place of saving the run. */
  save?(transaction: Transaction): Promise<Run | undefined>;
}

export function refuseIf(reason: string | undefined): void {
  if (reason !== undefined) throw new CountersignError('forbidden', reason);
}

function subjectOf(run: Run): Pick<Deed, 'collectionName' | 'recordIds' | 'runId'> {
  return { collectionName: run.collection, recordIds: [run.recordId], runId: run.id };
}

export function commitWithEntry(
  core: Core,
  author: Author,
  { moved, deed, save }: Intervention,
): Promise<Run | undefined> {
  return core.store.transaction(async (transaction) => {
    const run = await (save ? save(transaction) : commitIfCurrent(core, transaction, moved));
    if (run) await core.activity.write(transaction, author, { ...subjectOf(run), ...deed });

    return run;
  });
}

/** Changes a run from outside. If it changed meanwhile, `decide` is asked again about what it has become. */
export async function intervene(
  core: Core,
  actor: Actor,
  runId: number,
  decide: (open: OpenRun) => Promise<Intervention>,
): Promise<OpenRun> {
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const intervention = await decide(await openRun(core, actor, runId));
    const run = await commitWithEntry(core, authorOf(actor), intervention);
    if (run) return { ...intervention.moved, run };
  }

  throw new CountersignError('unavailable', 'The run kept changing, so nothing was done. Try again.');
}
