import { grantsOf } from '../access/grants.ts';
import type { Parts } from '../core/core.ts';
import { quoted } from '../data/choices.ts';
import type { Write } from '../definition/writes.ts';
import type { RecordRef } from '../machine/step-data.ts';
import type { Proposal } from '../store/approvals.ts';
import type { User } from '../store/users.ts';
import { whyNotAnswerTask } from '../tasks/task.ts';

/** The rows that exist already, each once. */
export function rowsOf(writes: Write[]): RecordRef[] {
  const rows = writes.flatMap((write) =>
    write.kind === 'create' ? [] : { collection: write.collection, id: write.id },
  );

  return [...new Map(rows.map((row) => [JSON.stringify(row), row])).values()];
}

/** A proposal is for every person who could make its writes directly, its own requester included. */
export async function whyNotWrite(
  core: Parts<'settings' | 'database' | 'now'>,
  user: User,
  { writes }: Proposal,
): Promise<string | undefined> {
  if (writes.length === 0) return 'Its values have been erased.';

  const grants = grantsOf(core.settings, user, 'direct', core.now());
  const refused = writes.find(({ collection, kind }) => !grants.can(collection, kind));
  if (refused)
    return `Your role may not ${refused.kind} records of ${quoted(refused.collection)}, so somebody else must approve this.`;

  return whyNotAnswerTask(core, user, { requesterIds: [], subjects: rowsOf(writes) });
}
