import type { Call } from '../operations/operation.ts';

/** All that the tools know of Countersign. */
export interface ToolBackend {
  call: Call;
  allowedTools(): Promise<string[]>;
}
