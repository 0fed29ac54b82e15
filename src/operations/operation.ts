import type { z } from 'zod';
import type { Power } from '../access/levels.ts';
import type { TokenScope } from '../vocabulary.ts';

/** Who may call an operation. `person`: an `api` token or a session. A `Power`: such a person with that level. */
export type Access = 'anyone' | 'person' | 'webhook' | Power | ToolAccess;

/** Open to an assistant's token too, as long as `tool` is enabled and the token has the scopes. */
export interface ToolAccess {
  /** Its name over MCP, or that of the tool whose permission it shares. */
  tool: string;
  scopes: TokenScope[];
  /** The call counts as an assistant's whatever its credential. */
  isAlwaysMcp?: boolean;
}

export interface ToolListing {
  title: string;
  description: string;
  /** A client with MCP Apps shows its result as a card. */
  hasCard?: true;
  annotations: {
    readOnlyHint: boolean;
    destructiveHint: boolean;
    idempotentHint: boolean;
    openWorldHint: boolean;
  };
}

/** One thing that a caller may do. Tools, routes, OpenAPI and the typed client all derive from this. */
export interface Operation<Input extends z.ZodType = z.ZodType, Output extends z.ZodType = z.ZodType> {
  name: string;
  summary: string;
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** `:name` takes that key of the input. The other keys travel in the query of a GET, or else in the body. */
  path: string;
  status?: 200 | 201 | 202;
  access: Access;
  input: Input;
  /** An allow-list: a key that it does not name never leaves the server. */
  output: Output;
  /**
   * Reads and refusals are logged from this. A change is logged by its handler, in the change's transaction.
   * `label` completes "The user …".
   */
  audit?: { type: 'read' | 'write'; label(input: z.output<Input>): string };
  listing?: ToolListing;
  /** The tool's text blocks, where they are other than the output as JSON. Text stands as it is. */
  blocks?(output: z.output<Output>): unknown[];
  /** Over HTTP, this key of the output stands alone as an array, and `nextCursor` goes beside it. */
  bareArray?: string;
  /** Over HTTP, `runId` is a number. */
  numericRunId?: boolean;
}

export type InputOf<Declared extends Operation> = z.input<Declared['input']>;
export type OutputOf<Declared extends Operation> = z.output<Declared['output']>;

export function operation<const Name extends string, Input extends z.ZodType, Output extends z.ZodType>(
  declared: Operation<Input, Output> & { name: Name },
): Operation<Input, Output> & { name: Name } {
  return declared;
}

export const READ_ONLY = {
  readOnlyHint: true,
  destructiveHint: false,
  idempotentHint: true,
  openWorldHint: false,
};
export const FAR_REACHING = {
  readOnlyHint: false,
  destructiveHint: true,
  idempotentHint: false,
  openWorldHint: true,
};

/** How a door reaches the operations: a function call in `serve`, the HTTP client in `countersign mcp`. */
export type Call = <Declared extends Operation>(
  operation: Declared,
  input: unknown,
  options?: { signal?: AbortSignal },
) => Promise<OutputOf<Declared>>;

/** It changes no record, and calls nothing outside. */
export const HARMLESS = {
  readOnlyHint: false,
  destructiveHint: false,
  idempotentHint: true,
  openWorldHint: false,
};
