import type { FormField } from '../definition/form.ts';
import type { Facts, Value, Values } from '../definition/value.ts';

export interface RecordRef {
  collection: string;
  id: string;
}

/** An action's form may ask for a file, which is answered with the handle of an upload. */
export type FormWithFiles = Record<string, Omit<FormField, 'type'> & { type: FormField['type'] | 'file' }>;

/** An outside effect with every value resolved. It is committed before it is performed. */
export type Intent =
  | { type: 'update'; record: RecordRef; values: Values; expected: Values }
  | { type: 'action'; record: RecordRef; action: string; values: Values; idempotent: boolean; runId?: number }
  | {
      type: 'connector';
      record: RecordRef;
      connector: string;
      tool: string;
      arguments: Values;
      idempotent: boolean;
    };

export interface Question {
  /** `approval` is answered only by someone who may approve the proposed action. */
  kind: 'confirm' | 'choice' | 'record' | 'form' | 'escalation' | 'approval' | 'reconnect' | 'go-ahead';
  title: string;
  prompt?: string;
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

/** What one history entry found, asked and was told. It may hold record values. */
export interface StepData {
  /** The records that anything here was computed from: only someone who may read them all is shown it. */
  sources?: RecordRef[];
  /** The record that a `load-related-record` step loaded, or that a sub-workflow runs on. */
  record?: RecordRef;
  result?: Facts;
  /** The collection whose fields a `get-data` step put in `result`. */
  readFrom?: string;
  output?: Value;
  question?: Question;
  answer?: Answer;
  intent?: Intent;
  /** The pending activity entry of `intent`. */
  activityId?: number;
  /** Whether `intent` is known to have happened. */
  performed?: boolean;
  reasoning?: string;
}

export interface RunData {
  inputs: Facts;
  /** By `stepIndex`. */
  steps: Record<number, StepData>;
}

export function withStepData(data: RunData, stepIndex: number, change: StepData): RunData {
  return { ...data, steps: { ...data.steps, [stepIndex]: { ...data.steps[stepIndex], ...change } } };
}
