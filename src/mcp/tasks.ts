import { ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import type { DetailedTask, TaskStore } from '@modelcontextprotocol/server/ext/tasks';
import { hasCode, toSafeError } from '../errors.ts';
import { abortWorkflowRun, getWorkflowRun, triggerWorkflow } from '../operations/declared/workflow-tools.ts';
import type { ToolBackend } from './backend.ts';
import { toolResult } from './listing.ts';
import { elicitationOf, type RunView, submitElicited } from './questions.ts';

const POLL_MS = { running: 500, waiting: 10_000 };

function taskOf(run: RunView, mayElicit: boolean): DetailedTask {
  const { status, message, url } = run.summary;
  const task = {
    taskId: String(run.id),
    createdAt: run.createdAt,
    lastUpdatedAt: run.updatedAt,
    ttlMs: null,
    pollIntervalMs: status === 'running' ? POLL_MS.running : POLL_MS.waiting,
    statusMessage: `${message} ${url}`,
  };
  const inputRequests = mayElicit ? elicitationOf(run) : undefined;
  const isForModel = run.summary.question?.assistantMayAnswer || status === 'failed';

  if (status === 'aborted') return { ...task, status: 'cancelled' };
  if (inputRequests) return { ...task, status: 'input_required', inputRequests };
  if (status !== 'finished' && !isForModel) return { ...task, status: 'working' };

  return {
    ...task,
    status: 'completed',
    result: toolResult(triggerWorkflow, { runId: task.taskId, runState: run.runState }),
  };
}

/** The SDK sends a thrown error's message to the client word for word. */
async function translated<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await work();
  } catch (thrown) {
    if (hasCode(thrown, 'not_found')) return undefined;

    const { retryable, message } = toSafeError(thrown);
    throw new ProtocolError(
      retryable ? ProtocolErrorCode.InternalError : ProtocolErrorCode.InvalidParams,
      message,
    );
  }
}

/** A task is a run, under the run's id. Nothing else is stored, and the operations decide who may reach it. */
export function runsAsTasks(backend: ToolBackend, mayElicit: () => boolean): TaskStore {
  const read = (runId: unknown): Promise<RunView> => backend.call(getWorkflowRun, { runId });
  const isRunId = (taskId: string): boolean => /^[1-9]\d{0,14}$/.test(taskId);

  return {
    async create({ context }) {
      const { taskId, createdAt, lastUpdatedAt, ttlMs } = taskOf(await read(context?.runId), false);

      return { taskId, createdAt, lastUpdatedAt, ttlMs, pollIntervalMs: POLL_MS.running, status: 'working' };
    },
    get: (taskId) =>
      translated(async () => (isRunId(taskId) ? taskOf(await read(taskId), mayElicit()) : undefined)),
    async update(taskId, responses) {
      const submit = async (): Promise<true> => {
        await submitElicited(backend, await read(taskId), responses, 0);

        return true;
      };

      return (isRunId(taskId) && (await translated(submit))) ?? false;
    },
    async cancel(taskId) {
      const abort = async (): Promise<true> => {
        await backend.call(abortWorkflowRun, { runId: taskId }).catch((error: unknown) => {
          if (!hasCode(error, 'conflict')) throw error;
        });

        return true;
      };

      return (isRunId(taskId) && (await translated(abort))) ?? false;
    },
  };
}
