import { runMigrations, Logger as WorkerLogger } from 'graphile-worker';
import type { Logger } from 'pino';
import type { Queue } from '../../core.ts';
import { hasSchema, lock } from '../../store/migrate.ts';
import { openPool, reachStore } from '../../store/postgres.ts';
import { relaySignals } from '../../store/relay.ts';
import type { Signals } from '../../store/signals.ts';
import type { Store } from '../../store/sql.ts';
import { keepWorkersRunning } from './workers.ts';

const JOBS_SCHEMA = 'countersign_jobs';
export const POOL_SIZE = 4;

/** graphile-worker's own definition. Where it finds no such table it creates the schema, which takes a privilege. */
const MIGRATIONS_TABLE = `create table if not exists ${JOBS_SCHEMA}.migrations (
  id int primary key, ts timestamptz default now() not null, breaking boolean not null default false)`;

/** The queue and the signals of a PostgreSQL store, which any number of processes share. */
export async function joinReplicas(
  url: string,
  store: Store,
  signals: Signals,
  log: Logger,
): Promise<{ queue: Queue; close(): Promise<void> }> {
  const onLost = (err: unknown): void => log.warn({ err }, 'A connection to the store was lost');
  const server = await reachStore(url);
  const pgPool = openPool(server, { max: POOL_SIZE }, onLost);
  const logger = new WorkerLogger(
    () => (level, message) => (level === 'error' ? log.warn(message) : undefined),
  );
  const options = { pgPool, schema: JOBS_SCHEMA, logger, noHandleSignals: true };
  let stopWorkers: (() => Promise<void>) | undefined;

  await store.transaction(async (transaction) => {
    await transaction.all('set local idle_in_transaction_session_timeout = 0');
    await lock(transaction, 'job-migrations');
    if (await hasSchema(transaction, JOBS_SCHEMA)) await pgPool.query(MIGRATIONS_TABLE);
    await runMigrations(options);
  });
  const stopRelay = await relaySignals(server, signals, onLost);

  const queue: Queue = {
    // A job whose worker dies stays locked for hours. Nothing waits for it: the reconciler enqueues the run again,
    // and the key then passes to the new job. A job that is only waiting keeps its place in the queue.
    async enqueue(transaction, runId, delayMs = 0) {
      await transaction.send(
        `select from ${JOBS_SCHEMA}.add_job('advance', ?, job_key => ?, job_key_mode => 'preserve_run_at', run_at => now() + ? * interval '1 millisecond')`,
        String(runId),
        String(runId),
        delayMs,
      );
    },
    jobLinks: (head) => [
      {
        name: 'job',
        reads: [head],
        text: `select job.id from ${head}, ${JOBS_SCHEMA}.add_job('advance', to_json(${head}.id), job_key => ${head}.id::text) as job`,
        parameters: [],
        isRequired: true,
      },
    ],
    // Adding a job notifies the workers.
    wake: () => undefined,
    async consume(advance) {
      stopWorkers = keepWorkersRunning(options, { advance: (runId) => advance(Number(runId)) }, pgPool);
    },
    stop: async () => stopWorkers?.(),
  };

  return {
    queue,
    async close() {
      await stopRelay();
      await pgPool.end();
    },
  };
}
