import type { Records } from '../../data/records.ts';
import { expressionReferences } from '../../definition/expression.ts';
import { FinalRefusal } from '../../effects/outcome.ts';
import type { Query } from '../../machine/step-data.ts';
import type { StepContext } from '../step-context.ts';

export function requirementOf({ step }: StepContext): string | undefined {
  return 'require' in step && typeof step.require === 'string' ? step.require : undefined;
}

export function queriesRequiredBy(context: StepContext): Query[] {
  const requirement = requirementOf(context);
  const named = requirement === undefined ? [] : expressionReferences(requirement).steps;

  return [...context.results].flatMap(([id, { query }]) =>
    query && (named === 'all' || named.includes(id)) ? query : [],
  );
}

/** Reads again all that the step's `require` names. */
export async function assertRequirement(context: StepContext, records: Records): Promise<void> {
  const requirement = requirementOf(context);
  if (requirement === undefined) return;

  // In a transaction this locks the record, so that it waits for any other program that has.
  const { subject } = context;
  if (subject) await records.get(subject.collection, subject.id, { fields: [] });
  if (await context.holds(requirement, { rereadFrom: records })) return;

  // The message leaves the expression out, as callers see it.
  throw new FinalRefusal('unprocessable', 'What this step requires is not true, so nothing was done.');
}
