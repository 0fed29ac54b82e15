import type { Change } from '../../definition/writes.ts';
import { CountersignError } from '../../errors.ts';
import { withFilesNamed } from '../../forms/shown-files.ts';
import { maskedRun } from '../../runs/masked-run.ts';
import { questionOf, recordsOf } from '../../runs/open-run.ts';
import { openRequest } from '../../runs/requests/decide.ts';
import { openRun, readabilityIn, requireEntry } from '../../runs/run-access.ts';
import { entryOfRequest } from '../../tasks/request.ts';
import type { Handlers } from '../handler.ts';
import { rowsOfRequest } from '../views/approval.ts';
import { visibleRows } from '../views/effect.ts';
import type { Page } from '../views/page.ts';

function pageIn(changes: Change[], { limit, cursor }: { limit: number; cursor?: string }): Page<Change> {
  const start = Number(cursor ?? 0);
  const end = start + limit;

  return { items: changes.slice(start, end), nextCursor: end < changes.length ? String(end) : null };
}

export const changedRowHandlers: Handlers<'listRunChanges' | 'listApprovalChanges'> = {
  async listRunChanges({ core, actor }, { id, stepIndex, ...paging }) {
    const open = await openRun(core, actor, id);
    const entry = requireEntry(open, stepIndex);

    const seen = maskedRun(core.settings, actor, open, [entry]);
    const { intent: performed, sources = [] } = seen.data.steps[stepIndex] ?? {};
    const drawnOn = [...recordsOf(open.run), ...sources];
    if (!drawnOn.every(await readabilityIn(core, actor.user, open, drawnOn)))
      throw new CountersignError('forbidden', 'This step draws on records that your role cannot read.');

    const intent = questionOf(seen, entry)?.proposal ?? performed;
    const changes = intent?.type === 'change' ? intent.changes : [];

    return withFilesNamed(pageIn(visibleRows(core, actor.user, changes), paging), open.data);
  },

  async listApprovalChanges({ core, actor }, { id, revision, ...paging }) {
    const request = await openRequest(core, actor.user, id);
    if (revision !== undefined && revision !== entryOfRequest(request.run).stepIndex)
      throw new CountersignError('conflict', 'The request has been put again since. Read it anew.');

    return pageIn(await rowsOfRequest(core, actor.user, maskedRun(core.settings, actor, request)), paging);
  },
};
