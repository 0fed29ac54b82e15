import type { Form } from '../definition/form.ts';
import type { Values } from '../definition/value.ts';
import type { ChangeIntent, Intent } from './intent.ts';
import type { RecordRef } from './readings.ts';
import type { UndoTerms } from './undo.ts';

/** So many different people must confirm. None of them may have started the run. */
export interface Quorum {
  inbox: string;
  count: number;
  roles?: string[];
}

/** What a rule of the settings asks for. */
export interface Demand {
  rule: string;
  quorum: Quorum;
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
  /** The rule that asks for `quorum`, where that is not the step's own. */
  rule?: string;
  /** With `rule`: the entries at which people have agreed to this very effect before. */
  follows?: number[];
  /** Answers of a condition, or ids of `candidates`. */
  options?: string[];
  candidates?: (RecordRef & { values: Values })[];
  form?: Form;
  proposal?: Intent;
  /** Set if the proposal takes back earlier effects. */
  undo?: UndoTerms;
  /** For `reconnect`: the connector to sign in to. */
  connector?: string;
  suggested?: { answer?: string; values?: Values };
}

export interface Answer {
  answer?: string;
  values?: Values;
  comment?: string;
}

/** Why a question is put, where the step itself does not say. */
export const VALUES_CHANGED = 'values-changed';
export const APPROVAL_LAPSED = 'approval-lapsed';
export const ALREADY_DONE = 'already-done';

export function proposedWrites(question: Question | undefined): ChangeIntent['writes'] {
  return question?.proposal?.type === 'change' ? question.proposal.writes : [];
}
