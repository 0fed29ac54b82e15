import { Logger, runMigrations } from 'graphile-worker';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { keepWorkersRunning } from '../../src/runtime/queues/workers.ts';
import { createPostgresDatabase, hasPostgres } from '../support/postgres.ts';

const PATIENT = { timeout: 15_000 };

test.skipIf(!hasPostgres)(
  'stopping waits for the jobs in hand and then ends, also when another job could not be marked complete',
  async () => {
    const pgPool = new pg.Pool({ connectionString: await createPostgresDatabase() });
    onTestFinished(() => pgPool.end());
    const events = [];
    const options = {
      pgPool: pgPool.on('error', () => {}).on('connect', (client) => client.on('error', () => {})),
      noHandleSignals: true,
      logger: new Logger(() => (_, message) => events.push(message)),
    };
    await runMigrations(options);
    await pgPool.query(
      `create function refuse() returns trigger language plpgsql as $$ begin raise 'refused'; end $$;
       create trigger refuse before delete on graphile_worker._private_jobs for each row
         when (old.key = 'quick') execute function refuse();
       select graphile_worker.add_job('slow') from generate_series(1, 3);
       select graphile_worker.add_job('quick', job_key => 'quick')`,
    );

    const inHand = [];
    const slow = () => new Promise((finish) => inHand.push(finish));
    const jobsLeft = async () => (await pgPool.query('select from graphile_worker.jobs')).rowCount;
    const stop = keepWorkersRunning(options, { slow, quick() {} }, pgPool);
    await expect.poll(() => events.join(), PATIENT).toContain('Failed to complete');

    const stopping = stop().then(() => events.push('stopped'));

    for (const [index, finish] of inHand.entries()) {
      expect(events).not.toContain('stopped');
      finish();
      await expect.poll(jobsLeft, PATIENT).toBe(3 - index);
    }
    await stopping;

    expect(await jobsLeft()).toBe(1);
  },
);
