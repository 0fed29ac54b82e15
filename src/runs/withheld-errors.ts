import type { Parts } from '../core.ts';
import type { Entry } from '../machine/run.ts';
import type { RunData } from '../machine/step-data.ts';
import { findRunWithData, type Run } from '../store/runs.ts';
import type { User } from '../store/users.ts';
import { readsWhole } from '../tasks/readable.ts';
import { errorReplacedBy } from './masked-run.ts';
import { readabilityIn } from './run-access.ts';

type Reader = Parts<'settings' | 'store' | 'database' | 'now'>;

export const WITHHELD_ERROR =
  'Its message is not shown, since it may quote a record that your role cannot read.';

function readsEverything(core: Reader, user: User): boolean {
  return [...core.database.catalog().collections.keys()].every(readsWhole(core, user));
}

/**
 * A copy of the run with only the errors of steps whose records the user may read. Whatever shows an entry's error
 * takes it from here. Without `known`, the run's data is read if it is needed.
 */
export async function withReadableErrors(core: Reader, user: User, run: Run, known?: RunData): Promise<Run> {
  const failed = run.history.filter(({ context }) => context.error !== undefined);
  if (failed.length === 0 || readsEverything(core, user)) return run;

  const data = known ?? (await findRunWithData(core.store, run.id))?.data;
  const sourcesOf = ({ stepIndex }: Entry) => data?.steps[stepIndex]?.sources;
  const drawnOn = failed.flatMap((entry) => sourcesOf(entry) ?? []);
  const isReadable = data && (await readabilityIn(core, user, { run, data }, drawnOn));
  const isOwn = run.userId === user.id && run.actingUserId === user.id;
  // Where nothing says what a step drew on, only the one as whom it read is sure to have been allowed.
  const mayShow = (entry: Entry): boolean => (isReadable && sourcesOf(entry)?.every(isReadable)) ?? isOwn;

  const history = run.history.map((entry) =>
    entry.context.error === undefined || mayShow(entry)
      ? entry
      : { ...entry, context: { ...entry.context, error: errorReplacedBy(WITHHELD_ERROR, entry) } },
  );

  return { ...run, history };
}

/** The activity log does not say which step an error is of, so it takes every step of the run that has an effect. */
export async function mayReadLoggedErrors(core: Reader, user: User, runId: number): Promise<boolean> {
  if (readsEverything(core, user)) return true;

  const found = await findRunWithData(core.store, runId);
  const steps = Object.values(found?.data.steps ?? {});
  if (!found || steps.length === 0) return false;

  const drawnOn = steps.flatMap(({ intent, sources = [] }) => (intent ? sources : []));

  return drawnOn.every(await readabilityIn(core, user, found, drawnOn));
}
