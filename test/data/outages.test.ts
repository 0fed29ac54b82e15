import { inspect } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import type { Filter } from '../../src/definition/filter.ts';
import { startMariadb } from '../support/mariadb.ts';
import { startPostgres } from '../support/postgres.ts';
import { createDatabase, EVERYTHING, edit, execute, idsOf, onEachEngine, open } from './databases.ts';

test.each(['oracle://ana:hunter2@127.0.0.1/shop', 'mysql://ana:hunter2@:x/shop', 'shop.db'])(
  'the URL %s is refused without being repeated',
  async (url) => {
    const error = await open(url).catch((refusal) => refusal);

    expect(error.code).toBe('invalid_input');
    expect(inspect(error, { depth: 5 })).not.toContain('hunter2');
  },
);

onEachEngine((engine) => {
  test('a slow list times out, while reads by key are answered', async () => {
    const rows = Array.from({ length: 3000 }, (_, index) => `(${index + 1}, 1, '${'a'.repeat(2000)}')`);
    const script = `create table t (id integer primary key, n integer, s text); insert into t values ${rows}`;
    const records = (await open(await createDatabase(engine, script), { querySeconds: 1 })).as(EVERYTHING);
    const conditions: Filter[] = Array.from({ length: 100 }, (_, index) => ({
      field: 's',
      operator: 'IContains',
      value: `${'a'.repeat(500)}${index}`,
    }));

    const slow = records
      .list('t', { filters: { aggregator: 'Or', conditions } })
      .catch((error) => error.code);

    expect(await Promise.race([slow, records.get('t', '1')])).toMatchObject({ id: '1' });
    expect(await slow).toBe('timeout');
    expect((await edit(records).update('t', '1', { n: 2 })).values.n).toBe(2);

    // On a busy machine, starting SQLite's next reader can use up the one second.
    const listChanged = () => records.list('t', { filters: { field: 'n', operator: 'Equal', value: 2 } });
    await expect.poll(async () => idsOf(await listChanged()), { timeout: 15_000 }).toEqual(['1']);
  });

  if (engine === 'sqlite') return;

  test('a restart of the server fails calls cleanly, and later ones work', async () => {
    const server = await (engine === 'postgres' ? startPostgres() : startMariadb());
    onTestFinished(() => server.stop());
    await execute(
      server.url,
      'create table t (id integer primary key, n integer); insert into t values (1, 1)',
    );
    const records = (await open(server.url)).as(EVERYTHING);
    await Promise.all([1, 2, 3].map(() => records.get('t', '1')));

    async function whileDown(): Promise<void> {
      const refusal = await open(server.url.replace('@', ':hunter2@')).catch((error) => error);

      expect(refusal).toMatchObject({ code: 'unavailable', message: expect.stringContaining('cannot open') });
      expect(inspect(refusal, { depth: 5 })).not.toContain('hunter2');
      await expect(records.get('t', '1')).rejects.toThrow('The database is not available.');
    }

    await expect(
      edit(records, () => server.restart(whileDown)).update('t', '1', { n: 2 }),
    ).rejects.toMatchObject({
      code: 'unavailable',
      message: 'The database is not available.',
    });
    expect((await records.get('t', '1'))?.values.n).toBe(1);
  });

  if (engine !== 'postgres') return;

  test("the warning of a cut connection holds none of that connection's keys", async () => {
    const url = await createDatabase(engine, 'create table t (id integer primary key)');
    const causes: unknown[] = [];
    await open(url, { warn: (_, cause) => causes.push(cause) });

    await execute(
      url,
      `select pg_terminate_backend(pid) from pg_stat_activity
       where datname = current_database() and application_name = 'countersign'`,
    );

    await expect.poll(() => inspect(causes), { timeout: 15_000 }).toContain('terminating connection');
    expect(inspect(causes, { depth: 5 })).not.toMatch(/secretKey|ssl/);
  });
});
