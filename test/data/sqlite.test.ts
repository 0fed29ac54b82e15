import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, inject, test } from 'vitest';
import { applyUpdate, createDatabase, EVERYTHING, edit, idsOf, open } from './databases.ts';

const pathOf = (url: string): string => url.slice('sqlite:'.length);

test('a missing file is named and not created, and another kind of file is refused', async () => {
  const dir = inject('scratchFolder');
  writeFileSync(join(dir, 'notes.db'), 'These are notes, and no database.'.repeat(50));

  await expect(open('sqlite:missing.db', { dir })).rejects.toThrow(
    `no SQLite file at ${join(dir, 'missing.db')}`,
  );
  await expect(open('sqlite:notes.db', { dir })).rejects.toThrow('Check that the file is a SQLite database');
  expect(existsSync(join(dir, 'missing.db'))).toBe(false);
});

test.each(['delete', 'wal'])('a relative path is opened, and journal mode %s is kept', async (mode) => {
  const path = pathOf(
    await createDatabase('sqlite', `pragma journal_mode = ${mode}; create table t (id $serial)`),
  );
  const records = (await open(`sqlite:${basename(path)}`, { dir: dirname(path), receipts: true })).as(
    EVERYTHING,
  );
  await edit(records).create('t', {});

  expect(idsOf(await records.list('t', {}))).toEqual(['1']);
  expect(new Sqlite(path).pragma('journal_mode', { simple: true })).toBe(mode);
});

test('a write waits for another writer without holding the event loop', async () => {
  const url = await createDatabase('sqlite', 'create table t (id $serial)');
  const records = (await open(url)).as(EVERYTHING);
  const other = new Sqlite(pathOf(url)).exec('begin immediate');

  const creation = edit(records).create('t', {});
  setImmediate(() => other.exec('insert into t values (7); commit').close());

  expect((await creation).id).toBe('8');
});

test('writes of one turn share a commit, and a deferred violation fails only its own', async () => {
  const url = await createDatabase(
    'sqlite',
    `create table t (id $serial, other_id integer references T deferrable initially deferred);
     insert into t (id) values (1), (2), (3);`,
  );
  const records = (await open(url)).as(EVERYTHING);
  const commits = (): number => readFileSync(pathOf(url)).readUInt32BE(24);
  const pointAt = (targets: number[]): Promise<string[]> =>
    Promise.all(
      targets.map((other_id, index) =>
        applyUpdate(records, {
          collection: 't',
          id: String(index + 1),
          values: { other_id },
          expected: {},
        }).catch((error) => error.code),
      ),
    );

  const before = commits();
  expect(await pointAt([1, 1, 1])).toEqual(['written', 'written', 'written']);
  expect(commits()).toBe(before + 1);

  expect(await pointAt([2, 99, 2])).toEqual(['written', 'constraint_violation', 'written']);
  expect((await records.list('t', {})).records.map(({ values }) => values.other_id)).toEqual([2, 1, 2]);
});

test('a pattern that would backtrack for ever is answered', async () => {
  const url = await createDatabase(
    'sqlite',
    `create table t (id $serial, s text); insert into t values (1, '${'a'.repeat(80)}!')`,
  );
  const records = (await open(url)).as(EVERYTHING);

  expect(
    idsOf(await records.list('t', { filters: { field: 's', operator: 'Match', value: '^(a+)+$' } })),
  ).toEqual([]);
});

test('untyped columns, odd contents and virtual tables', async () => {
  const url = await createDatabase(
    'sqlite',
    `create table t (id primary key, n integer, at datetime); insert into t values (5, 'many', 1700000000);
     create virtual table notes using fts5(body);`,
  );
  const database = await open(url);
  const page = await database
    .as(EVERYTHING)
    .list('t', { filters: { field: 'at', operator: 'After', value: '2023-11-14' } });

  expect((await database.as(EVERYTHING).get('t', '5'))?.values).toEqual({
    id: 5,
    n: 'many',
    at: '2023-11-14T22:13:20Z',
  });
  expect(idsOf(page)).toEqual(['5']);
  expect(database.catalog().leftOut).toEqual([
    { name: 'notes', reason: 'it is a virtual table', needsKey: true },
  ]);
});

test('a view whose table is gone does not stop the start', async () => {
  const script =
    'create table t (id $serial); create table old (n); create view v as select n from old; drop table old';
  const catalog = (await open(await createDatabase('sqlite', script))).catalog();

  expect([...catalog.collections.keys()]).toEqual(['t']);
  expect(catalog.leftOut).toEqual([{ name: 'v', reason: 'it is a view', needsKey: true }]);
});
