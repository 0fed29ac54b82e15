import type { Author, Deed } from '../../audit/log.ts';
import type { Core } from '../../core/core.ts';
import type { Records } from '../../data/records.ts';
import type { Facts } from '../../definition/value.ts';
import type { Question } from '../../machine/step-data.ts';
import type { User } from '../../store/users.ts';

export interface Performer {
  core: Core;
  user: User;
  records: Records;
  author: Author;
  /** The same for every attempt at one visit to a step, and for nothing else. */
  key: string;
}

/** Apart from `done`, each says that nothing has happened. When that is not certain, `perform` throws. */
export type Outcome =
  | { kind: 'done'; result: Facts }
  | { kind: 'stale' }
  | { kind: 'refused'; error: string }
  | { kind: 'blocked'; question: Question; reason: string };

/** One outside effect, bound to its resolved values. */
export interface Effect {
  /** What the activity log is told before it happens. */
  deed: Pick<Deed, 'action' | 'label' | 'collectionName' | 'recordIds' | 'changes'>;
  /** Whether performing it a second time is harmless. */
  isRepeatable: boolean;
  perform(performer: Performer): Promise<Outcome>;
}
