import type { Collection } from '../definition/catalog.ts';
import type { Facts, FieldType, Values } from '../definition/value.ts';
import { currentEntry, type Progress, stands } from '../machine/run.ts';
import type { RunData, StepData } from '../machine/step-data.ts';

/** Text needs no type, which keeps stored results small. */
export function factsOf(collection: Collection, values: Values): Facts {
  const types: Record<string, FieldType> = {};

  for (const { name, type } of collection.fields) {
    if (type !== 'String' && Object.hasOwn(values, name)) types[name] = type;
  }

  return { values, types };
}

/** What the current step sees as `steps`: the latest standing result of each step of its own workflow. */
export function earlierResults(progress: Progress, data: RunData): Map<string, StepData> {
  const { frame } = currentEntry(progress);
  const results = new Map<string, StepData>();

  for (const entry of progress.history) {
    if (entry.frame !== frame || !stands(entry)) continue;

    // A sub-workflow's result is that of its `end` step, the entry before the closing marker.
    const found = data.steps[entry.closesSubWorkflow ? entry.stepIndex - 1 : entry.stepIndex];
    const wasTurnedAside =
      entry.context.declined || (entry.context.overdue && !entry.context.manuallyCompleted);
    if (found?.result && (found.performed || !wasTurnedAside)) results.set(entry.stepName, found);
  }

  return results;
}
