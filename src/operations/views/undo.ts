import type { z } from 'zod';
import type { Parts } from '../../core.ts';
import { undoIn } from '../../machine/undo.ts';
import { isWrite } from '../../runs/undo/past.ts';
import type { ApprovalRequest } from '../../store/approvals.ts';
import { listUndos, listUndosOfRun } from '../../store/undos.ts';
import type { User } from '../../store/users.ts';
import { dataOfRequest } from '../../tasks/request.ts';
import type { activityEntry } from '../declared/activity.ts';
import type { approval } from '../declared/approvals.ts';
import { visibleChanges } from './changed-values.ts';

type Entry = z.input<typeof activityEntry>;

export async function undoViewOf(
  core: Parts<'settings' | 'database' | 'now'>,
  user: User,
  request: ApprovalRequest,
): Promise<z.input<typeof approval>['undo']> {
  const terms = undoIn(request.data);
  if (!terms) return undefined;

  const changed = terms.conflicts.map(({ written, current, ...place }) => ({
    ...place,
    before: written,
    after: current,
  }));
  const shown = (await visibleChanges(core, user, changed)) ?? [];

  return {
    ...terms,
    conflicts: shown.map(({ before, after, ...place }) => ({ ...place, written: before, current: after })),
    approvedBy: dataOfRequest(request).votes?.map(({ email }) => email) ?? [],
  };
}

/** Says of each entry that wrote rows which request takes it back, or that none does yet. */
export async function withUndos({ store }: Parts<'store'>, entries: Entry[]): Promise<Entry[]> {
  const ids = entries.filter(isWrite).map(({ id }) => id);
  const undos = new Map(
    (ids.length > 0 ? await listUndos(store, ids) : []).map((each) => [each.entryId, each]),
  );

  return entries.map((entry) => {
    const undo = undos.get(entry.id);
    if (undo) return { ...entry, undo: { approvalRequestId: undo.requestId, isOpen: undo.isOpen } };

    return isWrite(entry) && entry.changes?.length ? { ...entry, isUndoable: true } : entry;
  });
}

/** The requests that take a run's writes back, each once. */
export async function undosOfRun(
  { store }: Parts<'store'>,
  runId: number,
): Promise<NonNullable<Entry['undo']>[]> {
  const requests = new Map((await listUndosOfRun(store, runId)).map((each) => [each.requestId, each.isOpen]));

  return [...requests].map(([approvalRequestId, isOpen]) => ({ approvalRequestId, isOpen }));
}
