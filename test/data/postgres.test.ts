import { describe, expect, test } from 'vitest';
import type { Operator } from '../../src/definition/filter.ts';
import { hasPostgres } from '../support/postgres.ts';
import { freshDatabaseName } from '../support/programs.ts';
import { createDatabase, EVERYTHING, edit, execute, idsOf, open } from './databases.ts';

describe.skipIf(!hasPostgres)('PostgreSQL', () => {
  test("several schemas, without Countersign's own", async () => {
    const url = await createDatabase(
      'postgres',
      `create schema "Sales"; create schema countersign; create schema countersign_jobs;
       create table orderline (id $serial);
       create table "Sales"."OrderLine" (
         id uuid primary key default gen_random_uuid(), "LineId" integer references orderline);
       create table countersign.runs (id $serial); create table countersign_jobs.jobs (id $serial);
       create table events (id integer primary key) partition by range (id);
       create table events_low partition of events for values from (0) to (10);`,
    );
    const database = await open(url, { receipts: true });
    const records = database.as(EVERYTHING);
    await database.refresh();
    await edit(records).create('orderline', {});
    const { id } = await edit(records).create('Sales.OrderLine', { LineId: 1 });

    expect([...database.catalog().collections.keys()]).toEqual(['Sales.OrderLine', 'events', 'orderline']);
    expect(idsOf(await records.listRelated('Sales.OrderLine', id, 'Line', {}))).toEqual(['1']);
  });

  test('a role with only SELECT still finds keys and relations', async () => {
    const role = freshDatabaseName();
    const url = new URL(
      await createDatabase(
        'postgres',
        `create table a (id $serial); create table b (id $serial, a_id integer references a); create table c (id $serial);
         insert into b values (1, null); create role ${role} login; grant select on a, b to ${role};
         revoke create on schema public from public;`,
      ),
    );
    url.username = role;
    const database = await open(url.href);
    const records = database.as(EVERYTHING);

    expect(records.describe('b').relations).toEqual([
      { name: 'a', type: 'many-to-one', targetCollection: 'a' },
    ]);
    expect(database.catalog().leftOut).toEqual([{ name: 'c', reason: 'the database user may not read it' }]);
    expect((await records.get('b', '1'))?.id).toBe('1');
    await expect(edit(records).delete('b', ['1'])).rejects.toMatchObject({ code: 'forbidden' });
    expect((await open(url.href, { receipts: true })).hasReceipts()).toBe(false);
  });

  test('arrays, domains and types that travel as text', async () => {
    const url = await createDatabase(
      'postgres',
      `create domain price as numeric(6,2);
       create table t (id $serial, tags varchar(9)[], sizes bigint[], cost price, wait interval, at timestamptz);`,
    );
    await execute(url, `alter database ${new URL(url).pathname.slice(1)} set timezone = 'Asia/Kolkata'`);
    const records = (await open(url)).as(EVERYTHING);
    const values = {
      tags: ['a,b', '"\\', null],
      sizes: [[1], ['9007199254740993']],
      cost: '1.50',
      wait: '2 days',
      at: '2024-01-01T00:00:00Z',
    };
    const matching = async (operator: Operator, value: string[]): Promise<string[]> =>
      idsOf(await records.list('t', { filters: { field: 'tags', operator, value } }));

    expect((await edit(records).create('t', values)).values).toEqual({ id: 1, ...values });
    for (const tags of [['a,b'], [], null]) await edit(records).create('t', { tags });

    expect(await matching('IncludesAll', ['a,b', '"\\'])).toEqual(['1']);
    expect(await matching('IncludesNone', ['"\\', 'z'])).toEqual(['2', '3', '4']);
    expect(await matching('Blank', [])).toEqual(['3', '4']);
    await expect(edit(records).update('t', '1', { wait: 'soon' })).rejects.toThrow('value for "wait"');
  });

  test('a prepared read survives a column changing its type', async () => {
    const url = await createDatabase(
      'postgres',
      'create table t (id $serial, n integer); insert into t values (1, 5)',
    );
    const records = (await open(url)).as(EVERYTHING);
    await records.get('t', '1');
    await execute(url, 'alter table t alter column n type numeric(4,1)');

    expect((await records.get('t', '1'))?.values.n).toBe('5.0');
  });
});
