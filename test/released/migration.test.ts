import { cpSync, mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { findDisabling } from '../../src/store/disabling.ts';
import { findBinding } from '../../src/store/identities.ts';
import { migrate } from '../../src/store/migrate.ts';
import { connect, locateStore, openStore } from '../../src/store/open.ts';
import { findRunWithData } from '../../src/store/runs.ts';
import { listTokens } from '../../src/store/tokens.ts';
import { addUserTo, spawnServer } from '../support/command.ts';
import { createPostgresDatabase, hasPostgres, queryPostgres } from '../support/postgres.ts';
import { createProject } from '../support/server.ts';

const COPIES = 5000;

async function releasedStore(release, dialect) {
  const dir = mkdtempSync(join(inject('scratchFolder'), 'migration-'));
  const url = dialect === 'postgres' ? await createPostgresDatabase() : undefined;
  if (url)
    await queryPostgres(
      url,
      readFileSync(join(import.meta.dirname, `${release}-postgres/store.sql`), 'utf8'),
    );
  else cpSync(join(import.meta.dirname, `${release}/store.db`), join(dir, '.countersign/store.db'));

  const store = await connect(locateStore(dir, url), () => {});
  onTestFinished(() => store.close());

  return store;
}

/** A store of release 0.1.0, in which the parked run 3 has enough copies for several batches. */
async function largeReleasedStore(dialect) {
  const store = await releasedStore('0.1.0', dialect);
  await store.transaction(async (transaction) => {
    await transaction.all(`with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < ${COPIES})
      insert into runs (id, uid, workflow_id, version, collection, record_id, user_id, team, trigger_type, acting_user_id,
        state, status, history, inbox, parked_at, created_at, updated_at)
      select 100 + n, uid || n, workflow_id, version, collection, 'copy ' || n, user_id, team, trigger_type, acting_user_id,
        state, status, history, inbox, parked_at, created_at, updated_at from runs, numbers where id = 3`);
    await transaction.all(
      'insert into run_data select id, (select data from run_data where run_id = 3) from runs where id > 100',
    );
  });

  return store;
}

describe.for(['sqlite', 'postgres'])('a released %s store', (dialect) => {
  test.skipIf(dialect === 'postgres' && !hasPostgres)(
    'is migrated in batches, and goes on where it was cut off',
    async () => {
      const store = await largeReleasedStore(dialect);
      const count = async (rows) => (await store.all(`select count(*) as count from ${rows}`))[0].count;
      let transactions = 0;
      const dyingInSecondBatch = (work) =>
        store.transaction(async (transaction) => {
          const result = await work(transaction);
          if (++transactions === 2) throw new Error('Killed');

          return result;
        });

      await expect(migrate({ ...store, transaction: dyingInSecondBatch })).rejects.toThrow('Killed');
      expect(await count('waits where run_id > 100')).toSatisfy(
        (converted) => converted > 0 && converted < COPIES,
      );
      await expect(
        store.all('select history from runs'),
        'the release can no longer touch a run',
      ).rejects.toThrow();

      await Promise.all([migrate(store), migrate(store)]);

      const [original, last] = [await findRunWithData(store, 3), await findRunWithData(store, 100 + COPIES)];
      expect(await count('waits where run_id > 100')).toBe(COPIES);
      expect(await count('run_steps where run_id > 100')).toBe(COPIES * original.run.history.length);
      expect([last.run.history, last.data]).toEqual([original.run.history, original.data]);
    },
  );
});

test('a running server stops, and says why, once a newer release has migrated its store', async () => {
  const { dir } = createProject();
  await addUserTo(dir, 'admin@example.com');
  const server = await spawnServer(dir);
  const store = await openStore(locateStore(dir), () => {});
  await store.transaction((transaction) =>
    transaction.all("insert into migrations (name) values ('from-the-future')"),
  );
  await store.close();

  expect(await server.ended).toMatchObject({ code: 1, stderr: expect.stringContaining('newer release') });
});

describe.for(['sqlite', 'postgres'])('a %s store of 0.2.0', (dialect) => {
  test.skipIf(dialect === 'postgres' && !hasPostgres)(
    'learns who made each token, and why a user is disabled',
    async () => {
      const store = await releasedStore('0.2.0', dialect);
      await store.transaction(async (transaction) => {
        for (const statement of [
          `insert into users (id, email, level, role, team, tags, disabled_at, created_at) values
         (901, 'lapsed@example.com', 'user', 'r', 't', '{}', 1, 1), (902, 'shut-out@example.com', 'user', 'r', 't', '{}', 1, 1)`,
          "insert into identities values ('issuer', 'one', 901, 1), ('issuer', 'two', 902, 0)",
          `insert into tokens (id, user_id, kind, hash, scopes, created_at)
         values (901, 901, 'api', 'one', '[]', 1), (902, 902, 'api', 'two', '[]', 1)`,
          `insert into activity (id, created_at, label, action, type, status, channel, user_id, record_ids) values
         (90001, 1, 'created the api token 901 for user 901', 'createToken', 'write', 'completed', 'web', 902, '[]'),
         (90002, 1, 'created the api token 902 for user 902', 'createToken', 'write', 'completed', 'web', 902, '[]')`,
        ])
          await transaction.all(statement);
      });
      const began = Date.now();
      await migrate(store);

      expect((await listTokens(store)).slice(0, 2).map(({ madeBy }) => madeBy)).toEqual([null, 902]);
      expect([await findDisabling(store, 901), await findDisabling(store, 902)]).toEqual([
        { isShutOut: false, lapse: 'no-group' },
        { isShutOut: true, lapse: null },
      ]);
      expect((await findBinding(store, { issuer: 'issuer', userId: 901 })).vouchedAt).toBeGreaterThanOrEqual(
        began,
      );
    },
  );
});
