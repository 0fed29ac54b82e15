import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  runTaskList,
  type TaskList,
  type WorkerEvents,
  type WorkerPool,
  type WorkerPoolOptions,
} from 'graphile-worker';
import type { Pool } from 'pg';

const CONCURRENCY = 30;
const RESTART_MS = 500;
const LAST_BATCH_MS = 1000;
const BATCHING = { localQueue: { size: CONCURRENCY }, completeJobBatchDelay: 50, failJobBatchDelay: 50 };

/**
 * After one failed batch of completions a pool miscounts them, and its promise may never settle. So once its jobs
 * are done, it gets a moment for the last batch and no more. A job that is left behind does no harm.
 */
async function endOf(pool: WorkerPool, events: EventEmitter): Promise<void> {
  const jobsDone = Promise.race(
    ['complete', 'error'].map((outcome) => once(events, `pool:gracefulShutdown:${outcome}`)),
  );

  // A pool that fails has logged why.
  await Promise.race([
    pool.promise,
    jobsDone.then(() => sleep(LAST_BATCH_MS, undefined, { ref: false })),
  ]).catch(() => {});
}

/**
 * graphile-worker shuts its pool down when it cannot mark a job complete, which happens whenever PostgreSQL
 * restarts. This starts another each time. Returns the function that stops them for good.
 */
export function keepWorkersRunning(
  options: WorkerPoolOptions,
  tasks: TaskList,
  connections: Pool,
): () => Promise<void> {
  const endings = new Set<Promise<unknown>>();
  let current: WorkerPool | undefined;
  let restart: NodeJS.Timeout | undefined;

  function start(): void {
    const events = new EventEmitter() as WorkerEvents;
    const pool = runTaskList(
      { ...options, events, concurrency: CONCURRENCY, pollInterval: 1000, preset: { worker: BATCHING } },
      tasks,
      connections,
    );
    const ending = endOf(pool, events).finally(() => endings.delete(ending));

    current = pool;
    endings.add(ending);
    events.once('pool:gracefulShutdown', () => {
      if (current !== pool) return;

      current = undefined;
      restart = setTimeout(start, RESTART_MS);
    });
  }

  start();

  return async () => {
    const pool = current;
    current = undefined;
    clearTimeout(restart);

    void Promise.allSettled([pool?.gracefulShutdown()]);
    await Promise.all(endings);
  };
}
