import { may } from '../../access/levels.ts';
import { CountersignError } from '../../errors.ts';
import { hasEnded } from '../../machine/run.ts';
import { openRun } from '../../runs/run-access.ts';
import { fileUndo } from '../../runs/undo/file.ts';
import { findEntry, listEffectsOfRun } from '../../runs/undo/past.ts';
import type { Activity } from '../../store/activity.ts';
import { findRunIdOfEntry } from '../../store/undos.ts';
import type { Handlers, Request } from '../handler.ts';
import { visibleActivity } from '../views/activity.ts';
import { standingOf } from './approvals.ts';

interface Target {
  effects: Activity[];
  runId?: number;
}

async function ofRun({ core, actor }: Request, id: number): Promise<Target> {
  const { run } = await openRun(core, actor, id);
  if (!hasEnded(run))
    throw new CountersignError('conflict', 'This run is still going. Abort it, or wait for its end.');

  return { effects: await listEffectsOfRun(core.store, id), runId: id };
}

async function ofEntry({ core, actor }: Request, id: number): Promise<Target> {
  const { user } = actor;
  const entry = await findEntry(core.store, id);
  const isListed = entry && (may(user, 'supervise') || entry.userId === user.id);
  if (!isListed || (await visibleActivity(core, actor, [entry])).length === 0)
    throw new CountersignError('not_found', 'There is no such activity entry that you can see.');

  return { effects: [entry], runId: await findRunIdOfEntry(core.store, id) };
}

function targetOf(request: Request, runId?: number, activityId?: number): Promise<Target> {
  if (runId !== undefined && activityId === undefined) return ofRun(request, runId);
  if (activityId !== undefined && runId === undefined) return ofEntry(request, activityId);

  throw new CountersignError('invalid_input', 'Give exactly one of `runId` and `activityId`.');
}

export const undoHandlers: Handlers<'undo' | 'proposeUndo'> = {
  undo: (request, input) => undoHandlers.proposeUndo(request, input),

  async proposeUndo(request, { runId, activityId, reason }) {
    const { core, actor } = request;
    const target = await targetOf(request, runId, activityId);
    const withValues = target.effects.filter(({ changes }) => changes);
    const shown = await visibleActivity(core, actor, withValues);
    if (shown.filter(({ changes }) => changes).length < withValues.length)
      throw new CountersignError('forbidden', 'Your role cannot read all the records that this has written.');

    const id = await fileUndo(core, actor, { ...target, reason });
    const { url, changes = [], undo, mayDecide = [] } = await standingOf(request, id, 0);

    return {
      approvalRequestId: String(id),
      url,
      changes,
      conflicts: undo?.conflicts ?? [],
      notUndone: undo?.notUndone ?? [],
      mayDecide,
    };
  },
};
