import type { Actor } from '../access/actor.ts';
import type { Core } from '../core.ts';
import { filesIn, uploadIdOf } from '../definition/file.ts';
import { CountersignError } from '../errors.ts';
import { type LoadedFile, loadFile } from '../forms/files.ts';
import { subjectOf } from '../runs/intervene.ts';
import type { OpenRun } from '../runs/open-run.ts';
import { openRequest } from '../runs/requests/decide.ts';
import { openRun } from '../runs/run-access.ts';
import { isHeldBy } from '../store/uploads.ts';
import { approvalViewOf } from './views/approval.ts';
import { runDetailOf } from './views/run-detail.ts';

export type FileOwner = 'runs' | 'approvals';

async function viewOf(core: Core, actor: Actor, owner: FileOwner, id: number): Promise<[OpenRun, unknown]> {
  if (owner === 'approvals') {
    const request = await openRequest(core, actor.user, id);

    return [request, await approvalViewOf(core, actor, request)];
  }

  const open = await openRun(core, actor, id);
  const details = (open.run.waits.length > 1 ? open.run.waits : [undefined]).map((wait) =>
    runDetailOf(core, actor, open, wait?.stepIndex),
  );

  return [open, await Promise.all(details)];
}

/** A file opens only for somebody who is shown it on the page of its run or request, so roles and masks hold for it. */
export async function openFile(
  core: Core,
  actor: Actor,
  { owner, id, fileId }: { owner: FileOwner; id: number; fileId: string },
): Promise<LoadedFile> {
  const [{ run }, view] = await viewOf(core, actor, owner, id);
  const file = filesIn(view).find(({ fileHandle }) => uploadIdOf(fileHandle) === fileId);
  if (!file || !(await isHeldBy(core.store, fileId, run.id)))
    throw new CountersignError('not_found', 'There is no such file that you can see.');

  const loaded = await loadFile(core, file, { userIds: [], runId: run.id });
  await core.activity.read(actor, {
    action: 'readFile',
    label: `opened a file of ${file.size} bytes`,
    detail: `sha256 ${file.sha256}`,
    ...subjectOf(run),
  });

  return loaded;
}
