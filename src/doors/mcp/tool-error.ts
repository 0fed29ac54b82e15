import type { CallToolResult } from '@modelcontextprotocol/server';
import { type CountersignError, toSafeError } from '../../errors.ts';
import type { Tool } from '../../operations/registry.ts';

const FINAL = 'Retrying will not help: change the request, or tell the person what happened.';
const RULED = 'Retrying will not help: a rule refuses this, however it is made. Tell the person.';
const RULED_FOR_NOW =
  'Until then a rule refuses this, however it is made. Tell the person, or try again at that time.';
const TEMPORARY = 'Countersign could not complete this call. This is temporary: try again in a moment.';
const TOO_SLOW = 'The call timed out. This may be temporary: try again in a moment, or ask for less.';
const MAY_HAVE_STARTED =
  'Countersign had a temporary failure, and the run may or may not have started. Do not retry blindly: ' +
  'check listWorkflowRuns for this record, or repeat the call with the same idempotencyKey.';
const MAY_HAVE_HAPPENED =
  'Countersign had a temporary failure, and the change may have happened. Look at the current state before repeating the call.';

function adviceFor(error: CountersignError, tool: Tool | undefined): string {
  if (error.code === 'refused_by_rule')
    return `${error.message} ${error.retryAfterSeconds === undefined ? RULED : RULED_FOR_NOW}`;
  if (!error.retryable) return `${error.message} ${FINAL}`;
  if (error.code === 'rate_limited') return error.message;
  if (tool?.name.startsWith('triggerWorkflow')) return MAY_HAVE_STARTED;
  if (tool?.listing.annotations.readOnlyHint === false) return MAY_HAVE_HAPPENED;

  return error.code === 'timeout' ? TOO_SLOW : TEMPORARY;
}

/** The one classifier: it tells the model what to do next, and nothing of what went wrong inside. */
export function toolError(thrown: unknown, tool: Tool | undefined): CallToolResult {
  const error = toSafeError(thrown);
  const { code, retryable, retryAfterSeconds } = error;

  return {
    isError: true,
    content: [{ type: 'text', text: adviceFor(error, tool) }],
    _meta: { 'countersign/error': { code, retryable, retryAfterSeconds } },
  };
}
