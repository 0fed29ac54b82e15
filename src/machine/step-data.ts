import type { Filter } from '../definition/filter.ts';
import type { Figure } from '../definition/kinds/query.ts';
import type { Facts, Types, Value, Values } from '../definition/value.ts';
import type { Intent } from './intent.ts';
import type { Answer, Question, Vote } from './question.ts';
import type { Alteration, ChangedValue, Reading, RecordRef, Source } from './readings.ts';

/** A `query` or `load-related-record` step with every value resolved, so that it can be run again. */
export interface Query {
  collection: string;
  parent?: RecordRef & { relation: string };
  filters?: Filter;
  sort?: { field: string; ascending: boolean };
  limit?: number;
  figures?: Figure[];
  /** It follows a link, to load one record. */
  isLink?: true;
}

/** The records that one relation leads to from a query's rows. */
export interface Related {
  relation: string;
  collection: string;
  /** For each of the query's rows, the id that it leads to. */
  ids: (string | null)[];
  rows: { id: string; values: Values }[];
  types: Types;
}

/** What any entry was computed from. */
interface Drawn {
  /** The records that anything here was computed from: only someone who may read them all is shown it. */
  sources?: Source[];
  /** Where its result came from, however indirectly. Whatever uses the result inherits these. */
  basis?: Reading[];
  /** On today's values it would lead another way: to this option, if it is a condition that has one. */
  diverges?: { option?: string };
  /** How many of the run's alterations came before `result` and `basis`. Threads make `stepIndex` no guide. */
  asOf?: number;
  /** For a step that has read once more: how many there were by then. It has seen those that others made. */
  rereadAsOf?: number;
  reasoning?: string;
  /** Records beyond `sources` that `reasoning` may speak of. */
  reasonedOn?: RecordRef[];
  /** The entry that was set aside, and whose place this one takes. */
  replaces?: number;
}

/** What an entry asked, and was told. */
export interface Asked {
  question?: Question;
  /** All that the question drew on. Its answer holds only while these do. */
  shown?: Reading[];
  shownAsOf?: number;
  /** Why it is asked again. */
  changed?: ChangedValue[];
  answer?: Answer;
  /** Those who have agreed to `answer`. Empty for a step whose `approval` needed nobody. */
  votes?: Vote[];
  /** The earlier entry at which the answer, or the first of the votes, was given. This one holds what was shown there. */
  agreedAt?: number;
  /** Set once the answer no longer counts: no effect happens until the question has been put again. */
  outdated?: { reason: string; changed?: ChangedValue[]; validVotes?: Vote[] };
  /** For a request that was put again: those who have been told so. */
  toldUserIds?: number[];
}

/** A step that read a record, followed a link, ran a query or took a form. */
export interface Found {
  result?: Facts;
  /** The record whose fields `result` holds. */
  resultOf?: RecordRef;
  /** The record that was loaded, or that a sub-workflow runs on. */
  record?: RecordRef;
  /** What a step has given its sub-workflow. */
  inputs?: Facts;
  query?: Query;
  /** Those of the rows that `query` listed. */
  ids?: string[];
  related?: Related[];
  /** The `stepIndex` under which the query's readings go, where an entry that this one replaces first ran it. */
  queriedAt?: number;
}

/** A step that waits for a time or an event. */
interface Waited {
  result?: Facts;
  until?: number;
  /** A digest of the name and key of the event that it waits for, and the event that it got. */
  awaits?: string;
  eventId?: number;
}

/** A step with an effect. */
interface Performed {
  result?: Facts;
  resultOf?: RecordRef;
  intent?: Intent;
  /** Where nobody was asked: the values of `record` that the intent was computed from. */
  holds?: Reading[];
  /** Values on which the effect and a decision on its way must agree. */
  agrees?: Reading[];
  /** Whether `intent` is known to have happened. */
  performed?: boolean;
  /** The entry that performed it, where this one was skipped for that. */
  sameAs?: number;
  /** What its tries did to the company's data, or found that others had done. */
  alterations?: Alteration[];
  /** How often the announced effect was taken up again after its runtime had gone. */
  resumptions?: number;
  /** Its outcome is unknown, and a person has been told that its basis has changed since. */
  isKnownStale?: true;
}

/** The end of a run, or of a sub-workflow. */
interface Ended {
  result?: Facts;
  output?: Value;
}

type KeysOf<Union> = Union extends unknown ? keyof Union : never;

/** One member of a union. The keys of the others can be looked at, and are never there. */
type OneOf<Union, All = Union> = Union extends unknown
  ? Union & { [Key in Exclude<KeysOf<All>, keyof Union>]?: never }
  : never;

/** What one history entry drew on, asked and did. It may hold record values. */
export type StepData = Drawn & Asked & OneOf<Found | Waited | Performed | Ended>;

export interface RunData {
  inputs: Facts;
  /** By `stepIndex`. */
  steps: Record<number, StepData>;
}

export function withStepData(data: RunData, stepIndex: number, change: StepData): RunData {
  const steps = { ...data.steps };
  steps[stepIndex] = Object.assign({}, data.steps[stepIndex], change);

  return { inputs: data.inputs, steps };
}
