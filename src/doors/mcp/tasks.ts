import { randomUUID } from 'node:crypto';
import { ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import type { DetailedTask, TaskStore } from '@modelcontextprotocol/server/ext/tasks';
import { hasCode, toSafeError } from '../../errors.ts';
import {
  abortWorkflowRun,
  getWorkflowRun,
  triggerWorkflow,
} from '../../operations/declared/workflow-tools.ts';
import type { ToolBackend } from './backend.ts';
import { toolResult } from './listing.ts';
import { elicitationOf, isTurnedDown, type RunView, submitElicited } from './questions.ts';
import type { TaskEnding } from './task-ledger.ts';

const POLL_MS = { running: 500, waiting: 10_000 };

const TASK_ID = /^[\da-f-]{36}$/;

interface Found {
  run: RunView;
  ending?: TaskEnding;
}

function endingAs(status: TaskEnding['status'], run: RunView): TaskEnding {
  return { status, runState: run.runState, at: run.updatedAt };
}

/** A task ends with its run, or when the run needs the model's attention. */
function endingOf(run: RunView, mayElicit: boolean): TaskEnding | undefined {
  const { status, question } = run.summary;
  if (status === 'aborted') return endingAs('cancelled', run);

  const isForModel = question?.assistantMayAnswer ? !mayElicit : status === 'failed';

  return status === 'finished' || isForModel ? endingAs('completed', run) : undefined;
}

function taskOf(taskId: string, { run, ending }: Found): DetailedTask {
  const { status, message, url } = run.summary;
  const task = {
    taskId,
    createdAt: run.createdAt,
    lastUpdatedAt: ending?.at ?? run.updatedAt,
    ttlMs: null,
    pollIntervalMs: status === 'running' ? POLL_MS.running : POLL_MS.waiting,
    statusMessage: `${message} ${url}`,
  };

  if (ending?.status === 'cancelled') return { ...task, status: 'cancelled' };
  if (ending) {
    const result = toolResult(triggerWorkflow, { runId: String(run.id), runState: ending.runState });

    return { ...task, status: 'completed', result };
  }

  const inputRequests = elicitationOf(run);

  return inputRequests
    ? { ...task, status: 'input_required', inputRequests }
    : { ...task, status: 'working' };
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

/** A task follows a run until it ends for good. The operations decide who may reach the run, and so the task. */
export function runsAsTasks(backend: ToolBackend, mayElicit: () => boolean): TaskStore {
  const read = (runId: unknown): Promise<RunView> => backend.call(getWorkflowRun, { runId });

  function withTask<Result>(
    taskId: string,
    work: (found: Found) => Promise<Result>,
  ): Promise<Result | undefined> {
    return translated(async () => {
      const entry = TASK_ID.test(taskId) ? await backend.tasks.find(taskId) : undefined;

      return entry && work({ run: await read(entry.runId), ending: entry.ending });
    });
  }

  /** Says whether the task exists. One that has ended takes no more changes. */
  async function change(taskId: string, work: (run: RunView) => Promise<unknown>): Promise<boolean> {
    const exists = await withTask(taskId, async ({ run, ending }) => {
      if (!ending) await work(run);

      return true;
    });

    return exists ?? false;
  }

  async function current(taskId: string, { run, ending }: Found, canAsk: boolean): Promise<Found> {
    if (ending) return { run, ending };

    const mayAnswer = canAsk && (await backend.allowedTools()).includes('submitWorkflowInput');
    const reached = endingOf(run, mayAnswer);
    if (!reached) return { run };

    await backend.tasks.endIfOpen(taskId, reached);

    return { run, ending: (await backend.tasks.find(taskId))?.ending };
  }

  return {
    async create({ context }) {
      const { id, createdAt, updatedAt: lastUpdatedAt } = await read(context?.runId);
      const taskId = randomUUID();
      await backend.tasks.add(taskId, id);

      const statusMessage = `Run ${id} has started.`;

      return {
        taskId,
        createdAt,
        lastUpdatedAt,
        ttlMs: null,
        pollIntervalMs: POLL_MS.running,
        status: 'working',
        statusMessage,
      };
    },
    get(taskId) {
      const canAsk = mayElicit();

      return withTask(taskId, async (found) => taskOf(taskId, await current(taskId, found, canAsk)));
    },
    update: (taskId, responses) =>
      change(taskId, (run) =>
        isTurnedDown(run, responses)
          ? backend.tasks.endIfOpen(taskId, endingAs('completed', run))
          : submitElicited(backend, run, responses, 0),
      ),
    cancel: (taskId) =>
      change(taskId, ({ id }) =>
        backend.call(abortWorkflowRun, { runId: id }).catch((error: unknown) => {
          if (!hasCode(error, 'conflict')) throw error;
        }),
      ),
  };
}
