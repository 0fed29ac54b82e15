import { describe, expect, test } from 'vitest';
import { hasMariadb, isMysql } from '../support/mariadb.ts';
import { freshDatabaseName } from '../support/programs.ts';
import { createDatabase, EVERYTHING, edit, execute, idsOf, open } from './databases.ts';

describe.skipIf(!hasMariadb)('mysql', () => {
  test('a user with only SELECT still finds keys, relations and JSON', async () => {
    const user = freshDatabaseName().slice(0, 30);
    const url = new URL(
      await createDatabase(
        'mysql',
        `create table a (id $serial);
         create table b (id $serial, a_id integer, document json, foreign key (a_id) references a (id));
         insert into b values (1, null, '[1]');`,
      ),
    );
    const account = `${user}@'127.0.0.1'`;
    await execute(url.href, `create user ${account} identified by 'p@ss/w'; grant select on * to ${account}`);
    url.username = user;
    url.password = encodeURIComponent('p@ss/w');
    if (isMysql) {
      await expect(open(`${url}?ssl-mode=DISABLED`)).rejects.toThrow('?allowPublicKeyRetrieval=true');
      await expect(open(`${url}?ssl={}`)).rejects.toMatchObject({ cause: { code: 'HANDSHAKE_SSL_ERROR' } });
      url.search = 'ssl-mode=DISABLED&allowPublicKeyRetrieval=true';
    }
    const records = (await open(url.href.replace('mysql:', 'mariadb:'))).as(EVERYTHING);

    expect(records.describe('b').relations).toEqual([
      { name: 'a', type: 'many-to-one', targetCollection: 'a' },
    ]);
    expect((await records.get('b', '1'))?.values.document).toEqual([1]);
    await expect(edit(records).delete('b', ['1'])).rejects.toMatchObject({ code: 'forbidden' });
  });

  test('its own types', async () => {
    const script = `create table t (
      id bigint unsigned auto_increment primary key, flag bit(1), built year, padded int(5) zerofill,
      sizes set('s', 'm'), place point, legacy varchar(9) character set latin1
    ) auto_increment = 18446744073709551000`;
    const records = (await open(await createDatabase('mysql', script))).as(EVERYTHING);
    const place = 'AAAAAAEBAAAAAAAAAAAA8D8AAAAAAAAAQA==';
    const values = { flag: true, built: 1999, padded: 42, sizes: 's,m', place, legacy: 'Café' };
    const { id, values: stored } = await edit(records).create('t', values);

    expect(stored).toEqual({ id: '18446744073709551000', ...values });
    expect(
      idsOf(
        await records.list('t', {
          search: 'CAFÉ',
          filters: { field: 'legacy', operator: 'Equal', value: 'Café' },
        }),
      ),
    ).toEqual([id]);
    await expect(edit(records).update('t', id, { legacy: '😀' })).rejects.toThrow('value for "legacy"');
  });

  test.for([
    ['time', '09:30:00', '10:00:00'],
    ['time(3)', '09:30:00.5', '10:00:00'],
    ['date', '2024-01-31', '2024-02-01'],
    ['datetime', '2024-01-31T09:30:00', '2024-02-01T00:00:00'],
    ['datetime(3)', '2024-01-31T09:30:00.5', '2024-02-01T00:00:00'],
    ['timestamp', '2024-01-31T09:30:00Z', '2024-02-01T00:00:00Z'],
    ['timestamp(3)', '2024-01-31T09:30:00.5Z', '2024-02-01T00:00:00Z'],
  ])('a %s is found alone and in a list', async ([type, value, other]) => {
    const script = `create table t (id $serial, at ${type} null)`;
    const records = (await open(await createDatabase('mysql', script))).as(EVERYTHING);
    const find = async (operator, given) =>
      idsOf(await records.list('t', { filters: { field: 'at', operator, value: given } }));
    for (const at of [value, other, null]) await edit(records).create('t', { at });

    expect(await find('Equal', value)).toEqual(['1']);
    expect(await find('In', [value, other])).toEqual(['1', '2']);
    expect(await find('GreaterThan', value)).toEqual(['2']);
  });

  test('a key that ignores case has one id, and a table without transactions is read-only', async () => {
    const script = `create table t (id varchar(9) primary key) engine = MyISAM; insert into t values ('Abc')`;
    const records = (await open(await createDatabase('mysql', script))).as(EVERYTHING);

    expect((await records.get('t', 'aBC'))?.id).toBe('Abc');
    await expect(edit(records).delete('t', ['Abc'])).rejects.toThrow('has no transactions');
  });
});
