import { expect, test } from 'vitest';
import { createDatabase, EVERYTHING, onEachEngine, open } from '../data/databases.ts';
import { hasPostgres } from '../support/postgres.ts';
import { startServer } from '../support/server.ts';
import { SETTINGS, SQL } from './company.ts';

const PEOPLE = `
  create table people (
    id integer primary key, name varchar(9), secret varchar(9),
    loud varchar(9) generated always as (upper(secret)) stored, twice integer generated always as (id * 2) stored
  );
  create view plain as select id, name as who, secret as word, lower(loud) as soft from people where secret <> '';
  create view starred as select * from plain;
  create view counted as select id, count(*) as total from people group by id;
  create view united as select id, name from people union select id + 9, secret from people;`;

const keys = Object.fromEntries(['plain', 'starred', 'counted', 'united'].map((name) => [name, ['id']]));

onEachEngine((engine) => {
  test('what the database derives from a hidden field is hidden, until the owner says otherwise', async () => {
    const url = await createDatabase(engine, PEOPLE);
    const fieldsWith = async (plainFields) => {
      const database = await open(url, { keys, hiddenFields: { people: ['secret'] }, plainFields });

      return Object.fromEntries(
        database
          .as(EVERYTHING)
          .collections()
          .map(({ name, fields }) => [name, fields.map((field) => field.name)]),
      );
    };

    expect(await fieldsWith({})).toEqual({
      people: ['id', 'name', 'twice'],
      plain: ['id', 'who'],
      starred: ['id', 'who'],
      counted: ['id', 'total'],
    });
    expect(await fieldsWith({ united: ['id'], people: ['loud'] })).toMatchObject({
      united: ['id'],
      plain: ['id', 'who', 'soft'],
    });
  });
});

test('a view has the masks of its table, and is closed to a role whose scope it would pass', async () => {
  const server = await startServer({ sql: SQL, settings: SETTINGS });
  const assistantOf = async (role: string) => (await server.person({ role })).assistant();
  const accounts = { collectionName: 'accounts' };

  expect((await (await assistantOf('support')).call('list', accounts)).records[0]).toEqual({
    id: 1,
    holder: 'Ana Sample',
    number: '••••3000',
  });
  expect((await (await assistantOf('local')).refusal('list', accounts)).text).toContain(
    'the role must name it',
  );
});

test.skipIf(!hasPostgres)(
  'an inheriting table has the hidden fields, masks and scope of its parent',
  async () => {
    const database = await createDatabase(
      'postgres',
      `create table people (id integer primary key, country text, secret text, iban text, badge text);
     create table staff (primary key (id)) inherits (people);
     insert into staff values (1, 'FR', 'a', 'FR003000', 'b'), (2, 'PT', 'c', 'PT004000', 'd');
     create function peek(integer) returns text language sql as 'select secret from people where id = $1';
     create view peeked as select 1 as id, peek(1) as word;`,
    );
    const scope = { field: 'country', operator: 'Equal', value: 'FR' };
    const collections = {
      people: { hiddenFields: ['secret'], maskedFields: { iban: { keep: 4 } } },
      staff: { hiddenFields: ['badge'] },
      peeked: { key: ['id'], plainFields: ['id'] },
    };
    const roles = {
      admin: {
        collections: { '*': { can: ['read'] }, people: { can: ['read'], scope }, peeked: { can: ['read'] } },
      },
    };
    const assistant = await (
      await startServer({ settings: { database, collections, roles } })
    ).admin.assistant();
    const rowsOf = async (collectionName: string) =>
      (await assistant.call('list', { collectionName })).records;

    expect(await rowsOf('staff')).toEqual([{ id: 1, country: 'FR', iban: '••••3000' }]);
    expect(await rowsOf('people')).toEqual([{ id: 1, country: 'FR', iban: '••••3000' }]);
    expect(await rowsOf('peeked')).toEqual([{ id: 1 }]);
  },
);
