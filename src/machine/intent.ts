import type { HttpFormat } from '../definition/kinds/http.ts';
import type { Facts, Values } from '../definition/value.ts';
import type { Change, Selection, Write } from '../definition/writes.ts';
import type { RecordRef } from './readings.ts';

export interface ChangeIntent {
  type: 'change';
  writes: Write[];
  /** Each row as it was found and as it will be. */
  changes: Change[];
  /** It is written only while each of these finds the same rows. */
  selections?: Selection[];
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
  format?: HttpFormat;
  /** Ends an HTTP request's idempotency key, so that another request has another key. */
  keySuffix?: string;
  /** It repeats an HTTP request whose answer did not say whether it was carried out. */
  isResent?: true;
  /** What `steps.ID` holds if a person has to say that the call was made. */
  result: Facts;
}

/** An outside effect with every value resolved. It is committed before it is performed. */
export type Intent = ChangeIntent | CallIntent;
