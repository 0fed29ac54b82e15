import { IDENTITY } from '../../machine/identity.ts';
import { APPROVAL_LAPSED, VALUES_CHANGED } from '../../machine/question.ts';
import type { Reading } from '../../machine/readings.ts';
import { type Entry, entryAt } from '../../machine/run.ts';
import type { StepData } from '../../machine/step-data.ts';
import { approvalOf } from '../../runs/permissions.ts';
import type { StepView } from '../step-view.ts';
import { replacementOf } from './today.ts';

/** Why an answer no longer counts though none of its values has changed. `shown` are those that it is held to. */
export async function lapseOf(view: StepView, entry: Entry, shown: Reading[]): Promise<StepData['outdated']> {
  const { open, outside } = view;
  const { votes, agreedAt = entry.stepIndex } = view.dataOf(entry);
  const { enteredAt, context } = entryAt(open.run, agreedAt);
  const rows = shown.filter(({ field }) => field === IDENTITY);
  const replaced = rows.length > 0 ? await outside.findReplaced(rows, enteredAt) : [];
  if (replaced.length > 0)
    return { reason: VALUES_CHANGED, changed: replaced.map((row) => replacementOf(row)) };

  const task = approvalOf(open, entry);
  if (!task) return undefined;

  const voterIds = votes?.map(({ userId }) => userId) ?? [Number(context.completedBy)];
  const validIds: number[] = [];
  for (const id of voterIds) if (await outside.isEntitled(id, task)) validIds.push(id);
  if (validIds.length === voterIds.length) return undefined;

  return { reason: APPROVAL_LAPSED, validVotes: votes?.filter(({ userId }) => validIds.includes(userId)) };
}
