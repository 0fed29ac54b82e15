import { setTimeout as sleep } from 'node:timers/promises';
import { createConnection } from 'mysql2/promise';
import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hasPostgres } from '../support/postgres.ts';
import { createDatabase, EVERYTHING, edit, idsOf, onEachEngine, open } from './databases.ts';

async function start(engine, script, options = {}) {
  const url = await createDatabase(engine, script);
  const records = (await open(url, options)).as(EVERYTHING);
  const figures = (operation, ...fields) =>
    records.aggregate({ collection: 't' }, { measures: fields.map((field) => ({ operation, field })) });
  const matching = async (field, operator, value) =>
    idsOf(await records.list('t', { filters: { field, operator, value } }));

  return { url, records, figures, matching, ...edit(records) };
}

/** Another program's session, which keeps every other from the table `t` until it ends. */
async function lockTable(url) {
  const isPostgres = url.startsWith('postgres');
  const session = isPostgres ? await new pg.Client(url).connect() : await createConnection(url);
  let ending;
  const end = () => (ending ??= session.end());
  onTestFinished(end);
  await session.query(isPostgres ? 'begin; alter table t alter name set default 1' : 'lock tables t write');

  return end;
}

onEachEngine((engine) => {
  const [single, double] = {
    postgres: ['real', 'float8'],
    mysql: ['float', 'double'],
    sqlite: ['real', 'real'],
  }[engine];

  test('a sum of floats is that of the values as shown', async () => {
    const rows = [
      ...Array(1000).fill('(0.1, 0.1, null, null)'),
      '(16777216, 0.2, 1e300, null)',
      '(1234.5677, 0, 1e300, null)',
    ];
    const { figures } = await start(
      engine,
      `create table t (id $serial, a ${single}, b ${double}, huge ${double}, none ${single});
       insert into t (a, b, huge, none) values ${rows}`,
    );

    expect(await figures('sum', 'a', 'b', 'huge', 'none')).toEqual([16778550.5677, 100.2, 2e300, 0]);
    expect(await figures('avg', 'b', 'none')).toEqual([0.1, null]);
  });

  test('distinct values are counted as they are grouped, and an average has few digits', async () => {
    const { figures } = await start(
      engine,
      `create table t (id $serial, name varchar(9), count integer, price decimal(12, 2), rare decimal(12, 2), day date);
       insert into t (name, count, price, rare, day) values ('a', 1, 10, 0.01, '2024-01-01'), ('A', 1, 0, 0, '2024-01-01'),
         ('a', 2, 0, 0, null), (null, null, null, null, null)`,
    );

    expect(await figures('countDistinct', 'name', 'count', 'price', 'day')).toEqual([2, 2, 2, 1]);
    expect(await figures('avg', 'count', 'price', 'rare')).toEqual(['1.3333', '3.333333', '0.003333']);
  });

  test('a key of bytes is found by its UUID', async () => {
    const uuid = '3f06af63-a93c-11e4-9797-00505690773f';
    const { records, create, matching } = await start(
      engine,
      `create table t (id ${engine === 'mysql' ? 'binary(16)' : '$binary'} primary key)`,
    );
    const { id } = await create('t', { id: uuid });
    const bare = engine === 'mysql' ? [uuid.replaceAll('-', '')] : [];

    for (const spelling of [id, uuid, `{${uuid.toUpperCase()}}`, `0x${uuid.replaceAll('-', '')}`, ...bare])
      expect((await records.get('t', spelling))?.id).toBe('PwavY6k8EeSXlwBQVpB3Pw==');
    expect(await matching('id', 'Equal', uuid)).toEqual([id]);
    if (engine === 'mysql') expect(idsOf(await records.list('t', { search: uuid }))).toEqual([id]);
  });

  if (engine === 'sqlite') return;

  test('a row for which there is no partition is refused, with that reason', async () => {
    const partitions =
      engine === 'postgres'
        ? '; create table t1 partition of t for values from (0) to (10)'
        : ' (partition t1 values less than (10))';
    const { create } = await start(
      engine,
      `create table t (id integer, n integer, primary key (id, n)) partition by range (n)${partitions}`,
    );

    await expect(create('t', { id: 1, n: 10 })).rejects.toMatchObject({
      code: 'constraint_violation',
      message: expect.stringContaining('no partition'),
    });
  });

  test('reads and writes wait for a lock on the table, within the limit', async () => {
    const script = `create table t (id $serial, name varchar(9)); insert into t (name) values ('a')`;
    const { url, records, update } = await start(engine, script, { querySeconds: 2 });
    const unlock = await lockTable(url);
    const reads = () => [records.get('t', '1'), records.get('t', '1'), records.list('t', {})];

    const timedOut = await Promise.allSettled([...reads(), update('t', '1', { name: 'b' })]);
    expect(timedOut.map(({ reason }) => reason?.code)).toEqual(Array(4).fill('timeout'));

    const [first, second] = await Promise.all([...reads(), sleep(300).then(unlock)]);
    expect([first.id, second.id]).toEqual(['1', '1']);
  });
});

describe.skipIf(!hasPostgres)('postgres', () => {
  test('citext outside the search path is still citext', async () => {
    const { records, matching, update } = await start(
      'postgres',
      `create schema extensions; create extension citext schema extensions;
       create table t (email extensions.citext primary key, aliases extensions.citext[], note text);
       create table u (id integer primary key, t_id extensions.citext references t);
       insert into t values ('One@example.com', '{Uno}'); insert into u values (1, 'ONE@example.com')`,
    );
    const found = ['One@example.com'];

    expect(await matching('email', 'Equal', 'one@EXAMPLE.com')).toEqual(found);
    expect(await matching('aliases', 'IncludesAll', ['uno'])).toEqual(found);
    expect(await matching('u:id', 'Equal', 1)).toEqual(found);
    expect(idsOf(await records.list('t', { search: 'ONE@' }))).toEqual(found);
    expect((await update('t', 'one@example.com', { note: 'x' })).values.note).toBe('x');
  });

  test("keys that are declared only on partitions are the table's", async () => {
    const { records, update } = await start(
      'postgres',
      `create table owners (id integer primary key);
       create table t (id integer not null, owner_id integer, n integer) partition by range (n);
       create table t1 partition of t (primary key (id), foreign key (owner_id) references owners) for values from (0) to (10);
       create table t2 partition of t (primary key (id), foreign key (owner_id) references owners) for values from (10) to (20);
       insert into owners values (1); insert into t values (1, 1, 5), (2, 1, 15), (3, null, 5), (3, null, 15)`,
    );

    expect(records.describe('t').relations).toEqual([
      { name: 'owner', type: 'many-to-one', targetCollection: 'owners' },
    ]);
    expect(idsOf(await records.listRelated('owners', '1', 't', {}))).toEqual(['1', '2']);
    await expect(update('t', '1', { n: 99 })).rejects.toThrow('no partition');
    await expect(update('t', '3', { owner_id: 1 })).rejects.toThrow('Several rows');
  });

  test('an infinite float makes its sum infinite', async () => {
    const { figures } = await start(
      'postgres',
      `create table t (id $serial, a real); insert into t (a) values (1), ('-Infinity')`,
    );

    expect(await figures('sum', 'a')).toEqual(['-Infinity']);
  });
});
