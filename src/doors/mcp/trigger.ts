import {
  type CallToolResult,
  type InputRequiredResult,
  inputRequired,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { declaresTasksExtension, type TasksExtension } from '@modelcontextprotocol/server/ext/tasks';
import { getWorkflowRun, triggerWorkflow } from '../../operations/declared/workflow-tools.ts';
import type { ToolBackend } from './backend.ts';
import { toolResult } from './listing.ts';
import { canElicit, elicitationOf, type RunView, submitElicited } from './questions.ts';

type Result = CallToolResult | InputRequiredResult;

function receiptOf(run: RunView): CallToolResult {
  return toolResult(triggerWorkflow, { runId: String(run.id), runState: run.runState, summary: run.summary });
}

function questionOrReceipt(run: RunView): Result {
  const inputRequests = elicitationOf(run);

  // The state needs no signature: naming another run gives no more than submitWorkflowInput would.
  return inputRequests ? inputRequired({ inputRequests, requestState: String(run.id) }) : receiptOf(run);
}

/** `triggerWorkflow`, as a task or with elicitation for a client that declares them, and as a plain call for the rest. */
export async function trigger(
  backend: ToolBackend,
  tasks: TasksExtension,
  input: Record<string, unknown>,
  context: ServerContext,
): Promise<Result> {
  const { signal, inputResponses, requestState } = context.mcpReq;
  const resumedRunId = requestState();

  if (resumedRunId !== undefined) {
    const run = await backend.call(getWorkflowRun, { runId: resumedRunId });
    const answered = await submitElicited(backend, run, inputResponses, input.waitSeconds);

    return answered ? questionOrReceipt(answered) : receiptOf(run);
  }

  const started = await backend.call(triggerWorkflow, input, { signal });
  const plain = toolResult(triggerWorkflow, started);
  const { runId, runState } = started;

  try {
    if (declaresTasksExtension(context) && !Number(input.waitSeconds))
      return await tasks.create(context, { context: { runId } });
    if (
      runState !== 'started' ||
      !canElicit(context) ||
      !(await backend.allowedTools()).includes('submitWorkflowInput')
    )
      return plain;

    return questionOrReceipt(await backend.call(getWorkflowRun, { runId }));
  } catch {
    // The run has started, and that must reach the caller even if this token may not read it.
    return plain;
  }
}
