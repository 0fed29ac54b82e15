import { EventEmitter } from 'node:events';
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
const BATCHING = { localQueue: { size: CONCURRENCY }, completeJobBatchDelay: 50, failJobBatchDelay: 50 };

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
    // The pool has logged why it ended.
    const ending = pool.promise.catch(() => {}).finally(() => endings.delete(ending));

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

    await Promise.allSettled([pool?.gracefulShutdown(), ...endings]);
  };
}
