import type { Filter } from '../definition/filter.ts';
import type { FormField } from '../definition/form.ts';
import type { Figure } from '../definition/kinds/query.ts';
import type { Facts, Value, Values } from '../definition/value.ts';
import type { Change, Write } from '../definition/writes.ts';

export interface RecordRef {
  collection: string;
  id: string;
}

/** An action's form may ask for a file, which is answered with the handle of an upload. */
export type FormWithFiles = Record<string, Omit<FormField, 'type'> & { type: FormField['type'] | 'file' }>;

export interface ChangeIntent {
  type: 'change';
  writes: Write[];
  /** Each row as it was found and as it will be. */
  changes: Change[];
  /** Fixed when the change is announced, so that a later change of the setting cannot repeat it. */
  hasReceipt?: boolean;
  /** What `steps.ID` holds if the change tells nothing more. */
  result: Facts;
  resultOf?: RecordRef;
}

/** A call of anything outside the database. The step's kind knows how to make it. */
export interface CallIntent {
  type: 'call';
  name: string;
  connector?: string;
  record?: RecordRef;
  values: Values;
  idempotent: boolean;
  /** What `steps.ID` holds if a person has to say that the call was made. */
  result: Facts;
}

/** An outside effect with every value resolved. It is committed before it is performed. */
export type Intent = ChangeIntent | CallIntent;

/** A `query` step with every value resolved, so that it can be run again. */
export interface Query {
  collection: string;
  parent?: RecordRef & { relation: string };
  filters?: Filter;
  sort?: { field: string; ascending: boolean };
  limit?: number;
  figures?: Figure[];
}

/** What a query found. `ids` are those of its `records`, if it lists them. */
export interface Found {
  result: Facts;
  ids?: string[];
}

/** Stands for an id where rows are meant together. Only a role with no scope on their collection reads them all. */
export const UNNAMED_ROWS = '';

/** So many different people must confirm. None of them may have started the run. */
export interface Quorum {
  inbox: string;
  count: number;
  roles?: string[];
}

export interface Vote {
  userId: number;
  email: string;
  at: number;
  comment?: string;
}

export interface Question {
  /** `approval` is answered only by someone who may approve the proposed action, or make the proposed writes. */
  kind: 'confirm' | 'choice' | 'record' | 'form' | 'escalation' | 'approval' | 'reconnect' | 'go-ahead';
  title: string;
  prompt?: string;
  /** Where this question waits, if not in the run's own inbox. */
  inbox?: string;
  quorum?: Quorum;
  /** Answers of a condition, or ids of `candidates`. */
  options?: string[];
  candidates?: (RecordRef & { values: Values })[];
  form?: FormWithFiles;
  proposal?: Intent;
  /** For `reconnect`: the connector to sign in to. */
  connector?: string;
  suggested?: { answer?: string; values?: Values };
}

export interface Answer {
  answer?: string;
  values?: Values;
  comment?: string;
}

/** One value as the run has seen it. */
export interface Reading extends RecordRef {
  field: string;
  value: Value;
  /** Set where the value is not looked up by key: it is among the rows or figures of that step, or in the segments. */
  from?: number | 'segments';
}

export interface ChangedValue {
  collectionName: string;
  recordId: string;
  field: string;
  before: Value;
  after: Value;
}

/** What one history entry found, asked and was told. It may hold record values. */
export interface StepData {
  /** The records that anything here was computed from: only someone who may read them all is shown it. */
  sources?: RecordRef[];
  /** The record that a `load-related-record` step loaded, or that a sub-workflow runs on. */
  record?: RecordRef;
  result?: Facts;
  /** The record whose fields `result` holds. */
  resultOf?: RecordRef;
  query?: Query;
  ids?: Found['ids'];
  /** The records that a `for-each` step goes through. */
  items?: RecordRef[];
  /** A digest of the name and key of the event that the entry waits for, and the event that it got. */
  awaits?: string;
  eventId?: number;
  output?: Value;
  question?: Question;
  answer?: Answer;
  /** Those who have agreed to `answer`. Empty for a step whose `approval` needed nobody. */
  votes?: Vote[];
  intent?: Intent;
  /** Whether `intent` is known to have happened. */
  performed?: boolean;
  reasoning?: string;
  /** Records beyond `sources` that `reasoning` may speak of. */
  reasonedOn?: RecordRef[];
  /** How many of the run's own effects came before `result` or `question`. Threads make `stepIndex` no guide. */
  asOf?: number;
  /** The values in the question's title and prompt. Its answer holds only while they do. */
  shown?: Reading[];
  /** The values that the proposal or the intent was computed from. */
  basis?: Reading[];
  /** The run's effect number `ordinal` was this entry's, and left these values. */
  wrote?: { ordinal: number; readings: Reading[] };
  /** Why the question is asked again. From here on, `steps` gives these newer values. */
  refreshed?: {
    asOf: number;
    readings: Reading[];
    queries?: Record<number, StepData>;
    changed: ChangedValue[];
  };
  /** For a request that was put again: those who have been told so. */
  toldUserIds?: number[];
  /** Set once the entry has paused for a time or an event. */
  waited?: boolean;
  /** How often the announced effect was taken up again after its runtime had gone. */
  resumptions?: number;
  /** The effect's outcome is unknown, and a person has been told that its basis has changed since. */
  isKnownStale?: true;
}

export interface RunData {
  inputs: Facts;
  /** By `stepIndex`. */
  steps: Record<number, StepData>;
}

export function withStepData(data: RunData, stepIndex: number, change: StepData): RunData {
  const steps = { ...data.steps };
  steps[stepIndex] = { ...data.steps[stepIndex], ...change };

  return { inputs: data.inputs, steps };
}
