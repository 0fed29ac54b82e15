import type { Actor } from '../../access/actor.ts';
import type { Parts } from '../../core.ts';
import type { Change } from '../../definition/writes.ts';
import type { Intent } from '../../machine/intent.ts';
import { cursorsOf, type Entry } from '../../machine/run.ts';
import { maskedRun } from '../../runs/masked-run.ts';
import { type OpenRun, questionOf, recordsOf } from '../../runs/open-run.ts';
import { readabilityIn } from '../../runs/run-access.ts';
import { visibleRows } from './effect.ts';

const MAX_ROWS = 20;

interface SomeRows {
  count: number;
  changes: Change[];
}

/** Of the steps whose records the caller may all read, and under the caller's masks. */
export async function rowsOfRun(
  core: Parts<'settings' | 'store' | 'database' | 'now'>,
  actor: Actor,
  open: OpenRun,
): Promise<{ written: SomeRows; proposed: SomeRows }> {
  const seen = maskedRun(core.settings, actor, open);
  const { run, data } = seen;
  const subjects = recordsOf(run);
  const drawnOn = Object.values(data.steps).flatMap(({ sources = [] }) => sources);
  const isReadable = await readabilityIn(core, actor.user, open, [...subjects, ...drawnOn]);

  function rowsAt(entries: Entry[], intentOf: (entry: Entry) => Intent | undefined): SomeRows {
    const changes = entries
      .filter(({ stepIndex }) => [...subjects, ...(data.steps[stepIndex]?.sources ?? [])].every(isReadable))
      .map(intentOf)
      .flatMap((intent) => (intent?.type === 'change' ? intent.changes : []));

    return { count: changes.length, changes: visibleRows(core, actor.user, changes.slice(0, MAX_ROWS)) };
  }

  return {
    written: rowsAt(run.history, ({ stepIndex }) => {
      const { performed, intent } = data.steps[stepIndex] ?? {};

      return performed ? intent : undefined;
    }),
    proposed: rowsAt(
      run.state === 'parked' ? cursorsOf(run) : [],
      (entry) => questionOf(seen, entry)?.proposal,
    ),
  };
}
