import { expect, test } from 'vitest';
import { listActivity } from '../../src/store/activity.ts';
import { listUnsettled } from '../../src/store/budgets.ts';
import { listUndos } from '../../src/store/undos.ts';
import { hasPostgres } from '../support/postgres.ts';
import { startServer } from '../support/server.ts';
import { createPostgresStore } from '../support/template-stores.ts';

const ENTRIES = 20_000;

/** Until it is committed, nothing can analyze it. No entry has an outcome, so a search for one finds no end. */
const BURST = [
  `insert into activity (id, created_at, label, action, type, status, channel, record_ids, run_id)
   select n, 0, 'paid', 'update', 'write', 'pending', 'mcp', '[]', n from generate_series(1000, ${ENTRIES}) n`,
  "insert into spendings (rule, subject, amount, spent_at, open_entry_id) values ('payouts', '', '1', 1, 1000)",
  'insert into undos (entry_id, run_id, request_id) values (1000, 1001, 1)',
];

const ROWS_READ =
  "select seq_tup_read + idx_tup_fetch as count from pg_stat_xact_user_tables where relname = 'activity'";

test.skipIf(!hasPostgres).each([
  ['a page of the log', (sql) => listActivity(sql, {}, 1)],
  ["a budget's open amounts", (sql) => listUnsettled(sql, 'payouts', 0)],
  ["an entry's undos", (sql) => listUndos(sql, [1000])],
])('before PostgreSQL has statistics of a burst of entries, %s reads few of them', async (_, read) => {
  const server = await startServer({ settings: { store: await createPostgresStore() } });

  await server.core.store.transaction(async (sql) => {
    for (const statement of BURST) await sql.all(statement);
    const [before] = await sql.all(ROWS_READ);

    expect(await read(sql)).toHaveLength(1);
    const [after] = await sql.all(ROWS_READ);
    expect(after.count - before.count).toBeLessThan(ENTRIES / 10);
  });
});
