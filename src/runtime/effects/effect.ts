import type { LogEntry } from '../../audit/log.ts';
import type { Guard } from '../basis/guard.ts';
import type { Calling } from '../steps/runner.ts';
import type { Outcome } from './outcome.ts';

/** One outside effect, bound to its resolved values. */
export interface Effect {
  /** What the activity log is told before it happens. */
  logEntry: Pick<LogEntry, 'action' | 'label' | 'collectionName' | 'recordIds' | 'changes'>;
  /** Whether performing it a second time is harmless. */
  isRepeatable: boolean;
  /** Whether an attempt finds out by itself what became of an earlier one. */
  isConclusive: boolean;
  /** If this throws, the outcome is unknown. */
  perform(calling: Calling, guard: Guard): Promise<Outcome>;
}
