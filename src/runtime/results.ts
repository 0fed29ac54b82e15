import type { Written } from '../data/change-set.ts';
import type { Records } from '../data/records.ts';
import { typesOf } from '../definition/catalog.ts';
import type { Facts, Types, Values } from '../definition/value.ts';
import type { Write } from '../definition/writes.ts';
import { type Entry, stands } from '../machine/run.ts';
import type { StepData } from '../machine/step-data.ts';
import type { Situation } from './execution.ts';

/** Text needs no type, which keeps stored results small. */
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

/** `stepIndex` is that of the entry whose data this is: for a sub-workflow, its end. */
export type EarlierResult = StepData & {
  stepIndex: number;
  stepName: string;
  result: Facts;
  /** Set if the step failed, and led to its `onError`. */
  error?: string;
};

/** As much of a step's view as it takes to find earlier results. */
interface Looking {
  situation: Situation;
  entry: Entry;
  entriesAt(stepIndexes: number[]): Entry[];
  dataOf(entry: Pick<Entry, 'stepIndex'>): StepData;
}

/** The `end` step of the sub-workflow that the entry with this `stepIndex` opened. */
export function endOf(view: Looking, opener: number): Entry | undefined {
  return view
    .entriesAt(view.situation.index.inFrame(opener))
    .findLast(
      ({ done, cancelled, revised, returnTo }) => !done && !cancelled && !revised && returnTo === undefined,
    );
}

/** What an entry sees as `steps`: the latest standing result of each step of its own workflow. */
export function earlierResults(view: Looking): Map<string, EarlierResult> {
  const results = new Map<string, EarlierResult>();
  const openers = new Map<string, number>();
  const latestVotes = new Map<string, StepData['votes']>();
  // One that has been left sees only what came before it.
  const end = view.entry.phase === 'closed' || view.entry.done ? view.entry.stepIndex : Infinity;

  for (const entry of view.entriesAt(view.situation.index.inFrame(view.entry.frame))) {
    const { stepName, stepIndex, context } = entry;
    if (!stands(entry) || stepIndex >= end) continue;

    const { votes, sameAs = stepIndex } = view.dataOf(entry);
    const source = entry.closesSubWorkflow
      ? endOf(view, openers.get(stepName) ?? stepIndex)
      : { stepIndex: sameAs };
    const found = source && view.dataOf(source);
    const wasTurnedAside = context.declined || (context.overdue && context.completedBy === undefined);

    if (context.opensWorkflow) openers.set(stepName, stepIndex);
    if (votes) latestVotes.set(stepName, votes);

    const { error } = context;
    const hasLeft = entry.phase === 'closed' && entry.done;
    const isKnownByItsEnd = hasLeft && (error !== undefined || (votes && !results.has(stepName)));
    const result = found?.result ?? { values: {} };
    if ((found?.result || isKnownByItsEnd) && (found?.performed || !wasTurnedAside))
      results.set(stepName, { ...found, result, error, stepName, stepIndex: source?.stepIndex ?? stepIndex });
  }

  for (const [stepName, result] of results) result.votes = latestVotes.get(stepName);

  return results;
}
