import { MAX_APPROVERS } from '../definition/kinds/common-keys.ts';
import { CountersignError } from '../errors.ts';
import type { Quorum } from '../machine/question.ts';
import type { StepContext } from './step-context.ts';

/** Who must agree to the step. Once they have, it stays as it was when they were asked. */
export async function quorumOf(context: StepContext): Promise<Quorum | undefined> {
  const { approval } = context.step;
  // A repeated workflow is approved once, before its first record.
  if (!approval || context.entry.item) return undefined;
  if (context.question?.quorum) return context.question.quorum;

  const count = await context.render(approval.count ?? 1);
  if (typeof count === 'number' && Number.isInteger(count) && count >= 0 && count <= MAX_APPROVERS)
    return { ...approval, count };

  throw new CountersignError(
    'unprocessable',
    `The count of "approval" must come to a whole number from 0 to ${MAX_APPROVERS}.`,
  );
}
