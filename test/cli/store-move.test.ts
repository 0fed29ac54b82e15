import { randomBytes } from 'node:crypto';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, onTestFinished, test } from 'vitest';
import { moveStore } from '../../src/store/move.ts';
import { assertCopied, copyTable } from '../../src/store/move-tables.ts';
import { connect } from '../../src/store/open.ts';
import { countersign, launch } from '../support/command.ts';
import { createPostgresDatabase, hasPostgres, queryPostgres } from '../support/postgres.ts';
import { createProject, startServer } from '../support/server.ts';
import { ASK, flow, VISIT } from '../support/shop.ts';

const DAY = 86_400_000;
const PATIENT = { timeout: 20_000, interval: 20 };

const pathIn = (dir) => join(dir, '.countersign/store.db');
const move = (dir, url) => countersign(['store', 'move', '--to', url, '--dir', dir]);

async function open(url) {
  const store = await connect({ dialect: 'postgres', url }, () => {});
  onTestFinished(() => store.close());

  return store;
}

const tablesIn = (store) => store.all("select tablename from pg_tables where schemaname = 'countersign'");

async function stoppedServer(...statements) {
  const server = await startServer({ workflows: { ask: flow([ASK]) } });
  await server.run('ask', 1);
  for (const statement of statements) await server.inStore(statement);
  await server.stop();

  return server;
}

describe.skipIf(!hasPostgres)('store move', () => {
  test('keeps parked and queued runs, timers, tokens, files, ids and the sealed log', async () => {
    const later = flow([{ id: 'pause', type: 'wait', for: '1d' }, VISIT]);
    const server = await startServer({ workflows: { ask: flow([ASK, VISIT]), later, visit: flow([VISIT]) } });
    const [parked, paused] = [await server.run('ask', 1), await server.run('later', 2)];
    const content = randomBytes(100_000);
    await server.inStore(
      `insert into uploads (id, state, user_id, channel, name, mime_type, size, created_at, content)
       values ('u', 'ready', 1, 'api', ?, 'x', 9007199254740993, ?, ?)`,
      'é😀"\\\0',
      Date.now(),
      content,
    );
    await server.restart({ runtime: false });
    const queued = await server.admin.post(`/api/workflows/${await server.idOf('visit')}/runs`, {
      recordId: 3,
    });
    await server.inStore("update sqlite_sequence set seq = 40 where name = 'runs'");
    const url = await createPostgresDatabase();

    expect(await move(server.dir, url)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Stop it'),
    });
    await server.stop();
    expect(await move(server.dir, url)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('verified'),
    });
    expect(await move(server.dir, url)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('not empty'),
    });

    server.writeSettings({ store: url });
    await server.restart();
    expect(server.core.store.dialect).toBe('postgres');
    expect(await server.inStore('select name, cast(size as text) as size, content from uploads')).toEqual([
      { name: 'é😀"\\\uFFFD', size: '9007199254740993', content },
    ]);
    expect(await server.settled(parked.id)).toEqual(parked);
    expect((await server.answer(parked)).runState).toBe('finished');
    // Jobs are not moved. A queued run gets a new one once it has waited for the length of a lease.
    server.advanceClock(server.core.timing.leaseMs);
    expect((await server.settled(queued.body.runId)).runState).toBe('finished');
    expect((await server.after(DAY, paused)).runState).toBe('finished');
    expect([1, 2, 3].map((id) => server.customer(id).visits)).toEqual([1, 1, 1]);
    expect((await server.run('ask', 2)).id).toBe(41);

    await server.stop();
    expect((await countersign(['audit', 'verify', '--dir', server.dir])).stdout).toMatch(
      /intact.* 0 not sealed/,
    );
  });

  test('that is killed leaves the source whole and the target empty, and can be run again', async () => {
    const { dir } = await stoppedServer(
      `with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < 60000)
       insert into rate_windows select 'sample ' || n, n, n from numbers`,
    );
    const url = await createPostgresDatabase();
    const target = await open(url);
    const before = readFileSync(pathIn(dir));
    const copying = `select 1 from pg_stat_activity
      where datname = current_database() and query like 'insert into "rate_windows"%'`;

    const { child, ended } = launch(['store', 'move', '--to', url, '--dir', dir]);
    await expect.poll(() => target.all(copying), PATIENT).toHaveLength(1);
    child.kill('SIGKILL');

    expect((await ended).code).toBeNull();
    expect(await tablesIn(target)).toEqual([]);
    expect(readFileSync(pathIn(dir)).equals(before)).toBe(true);
    expect((await move(dir, url)).code).toBe(0);
    expect(await target.all("select count(*) from rate_windows where name like 'sample %'")).toEqual([
      { count: 60_000 },
    ]);
  });

  test('takes the store of release 0.1.0', async () => {
    const released = join(import.meta.dirname, '../released/0.1.0');
    const { secret } = JSON.parse(readFileSync(join(released, 'facts.json'), 'utf8'));
    const url = await createPostgresDatabase();
    const { dir } = createProject({ settings: { store: url } });
    cpSync(join(released, 'store.db'), pathIn(dir));

    await moveStore(pathIn(dir), url);

    const verified = await countersign(['audit', 'verify', '--dir', dir], {
      env: { COUNTERSIGN_SECRET: secret },
    });
    expect(verified.stdout).toMatch(/intact: [1-9]/);
  });

  test.each([
    ['create table mine (note text)', 'has the column mine.note'],
    ["update activity set detail = 'a' || char(0)", 'NUL'],
    ["update runs set epoch = 'many'", 'could not be moved'],
  ])('moves nothing after `%s`', async (statement, message) => {
    const { dir } = await stoppedServer(statement);
    const url = await createPostgresDatabase();

    await expect(moveStore(pathIn(dir), url)).rejects.toThrow(message);
    expect(await tablesIn(await open(url))).toEqual([]);
  });

  test.each([
    "update notes set b = '' where a = 'x'",
    'update notes set a = b, b = a',
    'delete from notes where b is null',
  ])('finds a copy that differs by `%s`', async (damage) => {
    const source = new Database(':memory:');
    source.exec("create table notes (a, b); insert into notes values ('x', null), ('y', 'z')");
    const url = await createPostgresDatabase();
    await queryPostgres(url, 'create schema countersign; create table countersign.notes (a text, b text)');
    const table = { name: 'notes', columns: ['a', 'b'] };

    await (await open(url)).transaction(async (target) => {
      const tally = await copyTable(source, target, table);
      await assertCopied(target, table, tally);
      await target.all(damage);

      await expect(assertCopied(target, table, tally)).rejects.toThrow('differs');
    });
  });
});

test('store move refuses a target that is not PostgreSQL without quoting it, and a project with no store', async () => {
  const { dir } = createProject();

  expect((await move(dir, 'mysql://me:hunter2@127.0.0.1/x')).stderr).toMatch(/^(?!.*hunter2).*postgres:/s);
  expect((await move(dir, 'postgres://127.0.0.1/x')).stderr).toContain('no store yet');
});
