import type { Values } from '../definition/value.ts';

export interface FoundRecord {
  /** The one spelling of the record's id, built from the key that the database holds. */
  id: string;
  values: Values;
}
