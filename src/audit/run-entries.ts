import { CountersignError } from '../errors.ts';
import { type Activity, digestOfChanges, listAllActivity } from '../store/activity.ts';
import { listRawEntriesOfRun } from '../store/seals.ts';
import { authorshipTest } from './proof.ts';
import type { SealedLog } from './seal.ts';

/** What a run did and what was done to it, oldest first. Refused if any was altered: a signature must not cover that up. */
export async function provenEntriesOf({ store, secret }: SealedLog, runId: number): Promise<Activity[]> {
  const entries = await listAllActivity(store, { runId, type: 'write' });
  const wasWrittenHere = await authorshipTest(store, secret);

  for (const entry of await listRawEntriesOfRun(store, runId)) {
    const { id, salt, changes, changesDigest } = entry;
    if (wasWrittenHere(entry) && (changes === null || digestOfChanges(salt ?? '', changes) === changesDigest))
      continue;

    throw new CountersignError(
      'conflict',
      `Entry ${id} of the activity log was altered, so nothing is signed. Run \`countersign audit verify\`.`,
    );
  }

  return entries;
}
