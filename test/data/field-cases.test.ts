import { expect, test, vi } from 'vitest';
import { isMysql } from '../support/mariadb.ts';
import { queryPostgres } from '../support/postgres.ts';
import {
  applyUpdate,
  createDatabase,
  EVERYTHING,
  edit,
  execute,
  idsOf,
  onEachEngine,
  open,
  selectFrom,
} from './databases.ts';

onEachEngine((engine) => {
  async function start(script: string) {
    const url = await createDatabase(engine, script);
    const warn = vi.fn();
    const database = await open(url, { warn });
    const records = database.as(EVERYTHING);
    const matching = async (field: string, operator, value?) =>
      idsOf(await records.list('t', { filters: { field, operator, value } }));

    return { url, warn, database, records, matching, ...edit(records) };
  }

  test('search finds any accents, a day and a composite id', async () => {
    const { records } = await start(
      `create table t (a integer, b integer, name varchar(40), born date, seen $datetime, primary key (a, b));
       insert into t values (1, 3402, 'Luís Gonçalves', '2026-03-08', null), (2, 1, 'Bjørn ŁUKASZ (a.b) 50%', null, '2026-03-08 23:59:59'),
         (3, 1, 'Francois Ольга 😀', '2026-03-09', '2026-03-09 00:00:00')`,
    );
    const cases = {
      'goncalves LUIS': ['1|3402'],
      'bjorn lukasz': ['2|1'],
      'François ольга': ['3|1'],
      '(a.b) 50%': ['2|1'],
      '😀': ['3|1'],
      'g.ncalves': [],
      g_ncalves: [],
      '2026-03-08': ['1|3402', '2|1'],
      '1|3402': ['1|3402'],
    };

    for (const [search, ids] of Object.entries(cases))
      expect(idsOf(await records.list('t', { search })), search).toEqual(ids);
  });

  test('JSON that is written back keeps its long numbers and its null', async () => {
    const { url, records, update } = await start(
      `create table t (id $serial, document json);
       insert into t values (1, '{"a": 9007199254740993, "b": "9007199254740993"}'), (2, 'null'), (3, '1')`,
    );
    const { document } = (await records.get('t', '1')).values;
    await applyUpdate(records, {
      collection: 't',
      id: '1',
      values: { document: { ...(document as object), c: 1 } },
    });
    for (const id of ['2', '3']) await update('t', id, { document: null });
    const filters = { field: 'document', operator: 'Missing' } as const;

    expect(idsOf(await records.list('t', { filters }))).toEqual(['3']);
    expect(
      (
        await selectFrom(
          url,
          `select ${engine === 'postgres' ? 'document::text' : 'concat(document)'} as text from t where id = 1`,
        )
      )[0].text.replaceAll(' ', ''),
    ).toBe('{"a":9007199254740993,"b":"9007199254740993","c":1}');
  });

  test("a trigger's own error is a refusal, and its cause is logged", async () => {
    const { create, warn } = await start(
      `create table t (id $serial, n integer); ${
        {
          postgres: `create function refuse() returns trigger language plpgsql as
            'begin raise ''over the limit'' using errcode = ''U0001''; end';
            create trigger refuse before insert on t for each row execute function refuse()`,
          mysql: `create trigger refuse before insert on t for each row
            signal sqlstate 'HY000' set mysql_errno = 30001, message_text = 'over the limit'`,
          sqlite: "create trigger refuse before insert on t begin select raise(fail, 'over the limit'); end",
        }[engine]
      }`,
    );
    const refusal = await create('t', { n: 1 }).catch((error) => error);

    expect(refusal.code).toBe('constraint_violation');
    expect(refusal.message).not.toContain('over the limit');
    expect(warn.mock.calls).toEqual([[expect.stringContaining('over the limit')]]);
  });

  test('a broken trigger is a refusal, and not a change of the tables', async () => {
    const { create, warn } = await start(
      `create table t (id $serial, n integer); ${
        {
          postgres: `create function note() returns trigger language plpgsql as 'begin insert into gone values (1); end';
            create trigger note after insert on t for each row execute function note()`,
          mysql: 'create trigger note after insert on t for each row insert into gone values (1)',
          sqlite: 'create trigger note after insert on t begin insert into gone values (1); end',
        }[engine]
      }`,
    );

    await expect(create('t', { n: 1 })).rejects.toThrow("The server's log has its reason");
    expect(warn.mock.calls).toEqual([[expect.stringContaining('gone')]]);
  });

  test.skipIf(engine === 'sqlite')('a required column that a trigger fills need not be given', async () => {
    const { create, records } = await start(
      engine === 'mysql'
        ? `create table t (id $serial, title text not null, slug text not null);
           create trigger fill before insert on t for each row set new.slug = if(new.title = 'x', null, lower(new.title))`
        : `create table t (id $serial, title text not null, slug text not null, words tsvector not null);
           create function fill() returns trigger language plpgsql as
             'begin if new.title = ''x'' then return new; end if; new.slug := lower(new.title); return new; end';
           create trigger fill before insert on t for each row execute function fill();
           create trigger words before insert on t for each row
             execute function tsvector_update_trigger(words, 'pg_catalog.simple', title)`,
    );

    expect(records.describe('t').fields.filter(({ isRequired }) => isRequired)).toMatchObject([
      { name: 'title' },
    ]);
    expect((await create('t', { title: 'Ab' })).values.slug).toBe('ab');
    await expect(create('t', { title: 'x' })).rejects.toThrow('"slug"');
  });

  if (engine === 'postgres') {
    test('a nondeterministic collation is searched, and compared exactly', async () => {
      const { records, matching } = await start(
        `create collation loose (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
         create table t (id $serial, name text collate loose); insert into t values (1, 'Bob'), (2, 'bob')`,
      );
      const query = { groupBy: [{ field: 'name' }], measures: [], timeZone: 'UTC', limit: 9 };

      expect(idsOf(await records.list('t', { search: 'Bo' }))).toEqual(['1', '2']);
      for (const operator of ['Equal', 'Contains', 'Like', 'Match'])
        expect(await matching('name', operator, 'Bob')).toEqual(['1']);
      expect(await records.groups('t', query)).toHaveLength(2);
    });

    test('a database in LATIN1 is searched without accents', async () => {
      const url = await createDatabase(engine, '');
      await execute(
        url,
        `create database ${url.split('/').at(-1)}_l encoding 'LATIN1' locale 'C' template template0`,
      );
      await execute(
        `${url}_l`,
        "create table t (id $serial, name text); insert into t values (1, 'Luís Gonçalves')",
      );

      expect(
        idsOf(await (await open(`${url}_l`)).as(EVERYTHING).list('t', { search: 'goncalves LUÍS' })),
      ).toEqual(['1']);
    });

    const ROUTING_TRIGGER = `create function route() returns trigger language plpgsql as
      'begin if new.n < 9 then return new; end if; if new.n < 99 then insert into large values (new.*); end if; return null; end';
      create trigger route before insert on t for each row execute function route()`;
    const rules = (id: string) => `create rule route as on insert to t where new.n between 9 and 98
      do instead insert into large values (${id}, new.n); create rule skip as on insert to t where new.n > 98 do instead nothing`;

    test.for([
      ['a rule', '$serial', rules('new.id')],
      ['a rule that draws a new id', '$serial', rules('default')],
      ['a trigger', '$serial', ROUTING_TRIGGER],
      ['a trigger, under an identity', 'integer generated always as identity primary key', ROUTING_TRIGGER],
      ['a trigger, under a UUID', 'uuid primary key default gen_random_uuid()', ROUTING_TRIGGER],
    ])('a row that %s routes into a child table is created', async ([, key, routing]) => {
      const { url, create } = await start(
        `create table t (id ${key}, n integer); create table large () inherits (t); ${routing}`,
      );
      const small = await create('t', { n: 1 });
      const large = await create('t', { n: 10 });
      await expect(create('t', { n: 100 })).rejects.toThrow('skipped it');

      expect(await queryPostgres(url, 'select id, n from only t')).toEqual([small.values]);
      expect(await queryPostgres(url, 'select id, n from large')).toEqual([large.values]);
      if (key === '$serial')
        await expect(create('t', large.values)).rejects.toThrow('already has this value');
    });

    test('a policy that reads an unset setting is a refusal', async () => {
      const role = `role_${crypto.randomUUID().slice(0, 8)}`;
      const { url } = await start(
        `create table t (id $serial, tenant text); insert into t values (1, 'a'); alter table t enable row level security;
         create policy own on t using (tenant = current_setting('app.tenant')); create role ${role} login; grant all on t to ${role}`,
      );
      const warn = vi.fn();
      const own = url.replace('postgres@', `${role}@`);
      const list = async (address: string) => (await open(address, { warn })).as(EVERYTHING).list('t', {});

      await expect(list(own)).rejects.toMatchObject({ code: 'constraint_violation' });
      expect(warn.mock.calls).toEqual([[expect.stringContaining('app.tenant')]]);
      expect(idsOf(await list(`${own}?options=-c%20app.tenant%3Da`))).toEqual(['1']);
    });
  }

  if (engine === 'mysql') {
    test("a SET's choices are listed and checked, and a year is never guessed", async () => {
      const { records, create, matching } = await start(
        "create table t (id $serial, sizes set('s', 'm'), built year)",
      );

      expect(records.describe('t').fields[1].enumValues).toEqual(['s', 'm']);
      expect((await create('t', { sizes: 'm,s' })).values.sizes).toBe('s,m');
      expect(await matching('sizes', 'Equal', 'm,s')).toEqual(['1']);
      await expect(create('t', { sizes: 's,xl' })).rejects.toThrow('any of');
      await expect(create('t', { built: 24 })).rejects.toThrow('from 1901');
    });

    test('a key that only a unique index and a default give is created, or asked for', async () => {
      const { create } = await start(
        'create table t (code char(36) not null default (uuid()) unique, n integer)',
      );

      if (isMysql) await expect(create('t', { n: 1 })).rejects.toThrow('A value is required for "code"');
      else expect((await create('t', { n: 1 })).id).toHaveLength(36);
    });
  }

  test.skipIf(engine === 'postgres')('a flag that holds 2 is shown, found and logged as 2', async () => {
    const { records, matching } = await start(
      'create table t (id $serial, flag boolean); insert into t values (1, 1), (2, 2)',
    );

    expect([await matching('flag', 'Equal', true), await matching('flag', 'Equal', 2)]).toEqual([
      ['1'],
      ['2'],
    ]);
    expect(
      await records.apply({
        writes: [{ kind: 'update', collection: 't', id: '2', values: { flag: false } }],
      }),
    ).toMatchObject({
      changes: [{ before: { flag: 2 }, after: { flag: false } }],
    });
  });

  if (engine === 'sqlite') {
    test('times in milliseconds are dates, even in a column that is empty or was so at the start', async () => {
      const { url, database, records, update, matching } = await start(
        'create table t (id $serial, at datetime, paid datetime)',
      );
      await execute(url, 'insert into t values (1, 1717243200000, null), (2, 86400000, null)');
      await database.refresh();
      await update('t', '1', { paid: '2024-06-02T00:00:00' });
      const query = {
        groupBy: [{ field: 'at', period: 'month' as const }],
        measures: [],
        timeZone: 'Europe/Paris',
        limit: 9,
      };

      expect(await matching('at', 'Past')).toEqual(['1', '2']);
      expect((await records.groups('t', query)).map(({ group }) => group)).toEqual([
        ['1970-01-01'],
        ['2024-06-01'],
      ]);
      expect(await selectFrom(url, 'select paid from t where id = 1')).toEqual([{ paid: 1717286400000 }]);
    });

    test('a decimal is found by the digits that are shown', async () => {
      const { matching } = await start(
        'create table t (id $serial, total decimal(9,2)); insert into t values (1, 0.1 + 0.2)',
      );

      expect(await matching('total', 'Equal', '0.30')).toEqual(['1']);
    });

    test('ON CONFLICT REPLACE deletes no other record', async () => {
      const { url, create, update } = await start(
        "create table t (id $serial, code text unique on conflict replace); insert into t values (1, 'a'), (2, 'b')",
      );

      await expect(create('t', { code: 'a' })).rejects.toThrow('already has this value');
      await expect(update('t', '2', { code: 'a' })).rejects.toThrow('already has this value');
      expect(await selectFrom(url, 'select id from t')).toHaveLength(2);
    });
  }
});
