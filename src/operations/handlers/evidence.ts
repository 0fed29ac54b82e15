import { isDeepStrictEqual } from 'node:util';
import { may } from '../../access/levels.ts';
import { signEvidence } from '../../audit/evidence-file.ts';
import { provenEntriesOf } from '../../audit/run-entries.ts';
import type { Change } from '../../definition/writes.ts';
import { CountersignError } from '../../errors.ts';
import { maskedRun } from '../../runs/masked-run.ts';
import { type OpenRun, recordsOf } from '../../runs/open-run.ts';
import { openRun, readabilityIn } from '../../runs/run-access.ts';
import type { Activity } from '../../store/activity.ts';
import type { Handlers, Request } from '../handler.ts';
import { visibleActivity } from '../views/activity.ts';
import { visibleChanges } from '../views/changed-values.ts';
import { visibleRows } from '../views/effect.ts';
import { evidenceOf } from '../views/evidence.ts';
import { maskedActivity } from '../views/masked-activity.ts';

/** Whether the run's page and the log would show the caller every record that the evidence holds. */
async function mayReadWhole({ core, actor }: Request, open: OpenRun, entries: Activity[]): Promise<boolean> {
  const { user } = actor;
  const steps = Object.values(open.data.steps);
  const records = [
    ...recordsOf(open.run),
    ...steps.flatMap(({ sources = [], question }) => [...sources, ...(question?.candidates ?? [])]),
  ];
  const changed = steps.flatMap((step) => step.changed ?? []).filter(({ recordId }) => recordId !== '');
  const rows = [...steps.map(({ question }) => question?.proposal), ...entries].flatMap(
    (holder): Change[] => (holder && 'changes' in holder && holder.changes) || [],
  );
  const shown = await visibleActivity(core, actor, entries);

  return (
    records.every(await readabilityIn(core, user, open, records)) &&
    (await visibleChanges(core, user, changed))?.length === changed.length &&
    isDeepStrictEqual(visibleRows(core, user, rows), rows) &&
    entries.every(({ id, changes, detail }, at) => {
      const seen = shown[at];

      return seen?.id === id && !changes === !seen.changes && !detail === !seen.detail;
    })
  );
}

export const evidenceHandlers: Handlers<'getEvidence'> = {
  async getEvidence(request, { id }) {
    const { core, actor } = request;
    const open = await openRun(core, actor, id);
    if (!may(actor.user, 'supervise') || !may(actor.user, 'edit-workflows'))
      throw new CountersignError(
        'forbidden',
        "Evidence holds the workflow's definition and other people's activity, and your level does not let you read both.",
      );

    const entries = await provenEntriesOf(core, id);
    if (!(await mayReadWhole(request, open, entries)))
      throw new CountersignError(
        'forbidden',
        "Your role cannot read all the records in this run's evidence.",
      );

    const evidence = await evidenceOf(
      core,
      maskedRun(core.settings, actor, open),
      await maskedActivity(core, actor, entries),
    );

    return { fileName: `run-${id}-evidence.json`, content: signEvidence(core.secret, evidence) };
  },
};
