import type { Written } from '../data/change-set.ts';
import type { Records } from '../data/records.ts';
import type { Collection } from '../definition/catalog.ts';
import { setField } from '../definition/fields.ts';
import type { Facts, Types, Values } from '../definition/value.ts';
import type { Write } from '../definition/writes.ts';
import { type Entry, type Progress, stands } from '../machine/run.ts';
import type { Reading, RunData, StepData } from '../machine/step-data.ts';

/** Text needs no type, which keeps stored results small. */
export function typesOf({ fields }: Pick<Collection, 'fields'>): Types {
  const types: Types = {};
  for (const { name, type } of fields) if (type !== 'String') setField(types, name, type);

  return types;
}

export function factsOf({ fields }: Collection, values: Values): Facts {
  return { values, types: typesOf({ fields: fields.filter(({ name }) => Object.hasOwn(values, name)) }) };
}

/** `steps.ID.created`: the named rows as they were read back or, failing that, as they were to be written. */
export function createdFacts(records: Records, writes: Write[], readBack: Written['created'] = {}): Facts {
  const values: Values = {};
  const types: Types = {};

  for (const write of writes) {
    if (write.kind !== 'create' || write.as === undefined) continue;

    values[write.as] = readBack[write.as]?.values ?? write.values;
    types[write.as] = typesOf(
      records.collections().find(({ name }) => name === write.collection) ?? { fields: [] },
    );
  }

  return { values: { created: values }, types: { created: types } };
}

export interface EarlierResult extends StepData {
  stepIndex: number;
  result: Facts;
  /** Set if the step failed, and led to its `onError`. */
  error?: string;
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
  const latestVotes = new Map<string, StepData['votes']>();

  for (const entry of run.history) {
    const { stepName, stepIndex, context } = entry;
    const { refreshed, votes } = data.steps[stepIndex] ?? {};
    if (refreshed) for (const earlier of results.values()) refresh(earlier, refreshed);
    if (entry.frame !== frame || !stands(entry)) continue;

    const source = entry.closesSubWorkflow ? endOf(run, openers.get(stepName) ?? stepIndex) : entry;
    const found = source && data.steps[source.stepIndex];
    const wasTurnedAside = context.declined || (context.overdue && context.completedBy === undefined);

    if (context.opensWorkflow) openers.set(stepName, stepIndex);
    if (votes) latestVotes.set(stepName, votes);

    const { error } = context;
    const hasLeft = entry.phase === 'closed' && entry.done;
    const isKnownByItsEnd = hasLeft && (error !== undefined || (votes && !results.has(stepName)));
    if ((found?.result || isKnownByItsEnd) && (found?.performed || !wasTurnedAside))
      results.set(stepName, {
        ...found,
        result: found?.result ?? { values: {} },
        error,
        stepIndex,
        newer: [],
      });
  }

  for (const [stepName, result] of results) result.votes = latestVotes.get(stepName);

  return results;
}

function refresh(earlier: EarlierResult, refreshed: NonNullable<StepData['refreshed']>): void {
  const again = refreshed.queries?.[earlier.stepIndex];

  if (again) Object.assign(earlier, again, { asOf: refreshed.asOf });
  earlier.newer.push(refreshed);
}
