import type { Records } from '../../data/records.ts';
import { CountersignError } from '../../errors.ts';
import type { StepContext } from '../step-context.ts';

export function requirementOf({ step }: StepContext): string | undefined {
  return 'require' in step && typeof step.require === 'string' ? step.require : undefined;
}

/** Reads again all that the step's `require` names. The message leaves the expression out, as callers see it. */
export async function assertRequirement(context: StepContext, records: Records): Promise<void> {
  const requirement = requirementOf(context);
  if (requirement === undefined) return;

  // Two runs on one record must not both find room for their change.
  await context.lockSubject(records);
  if (await context.holds(requirement, { rereadFrom: records })) return;

  throw new CountersignError('unprocessable', 'What this step requires is not true, so nothing was done.');
}
