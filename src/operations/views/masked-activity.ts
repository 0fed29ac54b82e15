import { guardedIn, type Onlooker, sightOf } from '../../access/sight.ts';
import type { Parts } from '../../core.ts';
import { concealsAny, type Sight } from '../../definition/masks/mask.ts';
import { changeAsSeen, MASKED_ERROR } from '../../runs/masked-run.ts';
import { type RunSight, runSightOf } from '../../runs/run-sight.ts';
import type { Activity } from '../../store/activity.ts';
import { findRunWithData } from '../../store/runs.ts';

type Reader = Parts<'settings' | 'store' | 'plans'>;
export type Maskable = Pick<Activity, 'runId' | 'detail' | 'changes'> & { status: string };

type Seeing = Pick<RunSight, 'sight' | 'isAffected'>;

async function seeingIn(core: Reader, onlooker: Onlooker, own: Sight, runId: number): Promise<Seeing> {
  const found = await findRunWithData(core.store, runId);
  // Retention has removed the run, and nothing says any more what its errors could quote.
  if (!found) return { sight: own, isAffected: true };

  return runSightOf(core.settings, onlooker, { ...found, plan: await core.plans.of(found.run) });
}

/** The entries with the onlooker's masks on. Those of a run are masked as the run is. */
export async function maskedActivity<Entry extends Maskable>(
  core: Reader,
  onlooker: Onlooker,
  entries: Entry[],
): Promise<Entry[]> {
  const own = sightOf(core.settings, onlooker);
  if (!own.isLimited) return entries;

  const mayHaveComputed = concealsAny(own, [...guardedIn(core.settings).values()]);
  const byRun = new Map<number | null, Seeing>([[null, { sight: own, isAffected: false }]]);
  const seen: Entry[] = [];

  for (const entry of entries) {
    const { changes, detail, status } = entry;
    const isError = detail !== null && (status === 'failed' || status === 'unknown');
    const runId = mayHaveComputed && (changes || isError) ? entry.runId : null;
    const seeing = byRun.get(runId) ?? (await seeingIn(core, onlooker, own, Number(runId)));
    byRun.set(runId, seeing);

    seen.push({
      ...entry,
      changes: changes?.map((change) => changeAsSeen(seeing.sight, change)),
      detail: isError && seeing.isAffected ? MASKED_ERROR : detail,
    });
  }

  return seen;
}
