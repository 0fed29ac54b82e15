import type { Call } from '../../operations/operation.ts';
import type { TaskLedger } from './task-ledger.ts';

/** All that the tools know of Countersign. */
export interface ToolBackend {
  call: Call;
  tasks: TaskLedger;
  allowedTools(): Promise<string[]>;
}
