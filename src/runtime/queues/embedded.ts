import type { Queue } from '../../core.ts';
import { listQueuedRuns } from '../../store/run-lists.ts';
import type { Sql } from '../../store/sql.ts';

const CONCURRENCY = 100;

/** For the one process of a SQLite store. Pending rows are the queue; this only remembers whom to wake. */
export function embeddedQueue(store: Sql): Queue {
  const waiting = new Set<number>();
  const working = new Set<Promise<void>>();
  let advance: ((runId: number) => Promise<void>) | undefined;

  function dispatch(): void {
    for (const runId of waiting) {
      if (!advance || working.size >= CONCURRENCY) return;

      waiting.delete(runId);
      const job: Promise<void> = advance(runId).then(() => {
        working.delete(job);
        dispatch();
      });
      working.add(job);
    }
  }

  function wake(runId: number): void {
    if (advance) waiting.add(runId);
    dispatch();
  }

  return {
    async enqueue(transaction, runId, delayMs = 0) {
      transaction.afterCommit(() => (delayMs > 0 ? setTimeout(wake, delayMs, runId).unref() : wake(runId)));
    },
    jobLinks: () => [],
    wake,
    async consume(handler) {
      advance = handler;
      for (const { id } of await listQueuedRuns(store, 'queued', Number.MAX_SAFE_INTEGER)) waiting.add(id);
      dispatch();
    },
    async stop() {
      advance = undefined;
      await Promise.all(working);
    },
  };
}
