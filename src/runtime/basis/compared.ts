import type { Reading } from '../../machine/readings.ts';

/** By the `stepIndex` that names a query, its rows, where those are known and need not be asked for. */
export type Lists = Map<number, Reading[]>;

/** What was last found to be as it should, and the database's stamps of it. */
export interface Compared {
  key: string;
  stamps: string[];
  lists: Lists;
}
