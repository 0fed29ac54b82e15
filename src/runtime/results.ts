import type { Collection } from '../definition/catalog.ts';
import type { Facts, FieldType, Values } from '../definition/value.ts';
import { type Entry, type Progress, stands } from '../machine/run.ts';
import type { Reading, RunData, StepData } from '../machine/step-data.ts';

/** Text needs no type, which keeps stored results small. */
export function factsOf(collection: Collection, values: Values): Facts {
  const types: Record<string, FieldType> = {};

  for (const { name, type } of collection.fields) {
    if (type !== 'String' && Object.hasOwn(values, name)) types[name] = type;
  }

  return { values, types };
}

export interface EarlierResult extends StepData {
  stepIndex: number;
  result: Facts;
  /** Newer values that a person has since been asked about, oldest first. */
  newer: { asOf: number; readings: Reading[] }[];
}

/** The `end` step of the sub-workflow that the entry with this `stepIndex` opened. */
export function endOf({ history }: Progress, opener: number): Entry | undefined {
  return history.findLast(
    ({ frame, done, cancelled, revised }) => frame === opener && !done && !cancelled && !revised,
  );
}

/** What an entry sees as `steps`: the latest standing result of each step of its own workflow. */
export function earlierResults(
  { run, data }: { run: Progress; data: RunData },
  { frame }: Entry,
): Map<string, EarlierResult> {
  const results = new Map<string, EarlierResult>();
  const openers = new Map<string, number>();

  for (const entry of run.history) {
    const { stepName, stepIndex, context } = entry;
    const { refreshed } = data.steps[stepIndex] ?? {};
    if (refreshed) for (const earlier of results.values()) earlier.newer.push(refreshed);
    if (entry.frame !== frame || !stands(entry)) continue;

    const source = entry.closesSubWorkflow ? endOf(run, openers.get(stepName) ?? stepIndex) : entry;
    const found = source && data.steps[source.stepIndex];
    const wasTurnedAside = context.declined || (context.overdue && !context.manuallyCompleted);

    if (context.childrenWorkflowId !== undefined && !entry.closesSubWorkflow)
      openers.set(stepName, stepIndex);
    if (found?.result && (found.performed || !wasTurnedAside))
      results.set(stepName, { ...found, result: found.result, stepIndex, newer: [] });
  }

  return results;
}
