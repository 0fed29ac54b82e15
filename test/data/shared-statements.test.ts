import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { sharedSending } from '../../src/db/postgres/sharing.ts';
import { createPostgresDatabase, hasPostgres, queryPostgres } from '../support/postgres.ts';

const SCHEMA = `create table notes (id integer primary key, parent integer references notes (id) deferrable initially deferred)`;
const insert = (id, parent = null) => ({
  name: 'insert',
  text: 'insert into notes values ($1, $2) returning txid_current()',
  values: [id, parent],
});

async function open(options = '') {
  const url = await createPostgresDatabase();
  await queryPostgres(url, SCHEMA);
  const pool = new pg.Pool({ connectionString: url, pipeline: true, options }).on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  onTestFinished(() => pool.end());
  const send = sharedSending(pool);

  return {
    send,
    /** The SQLSTATE of each statement that failed, and "ok" for the others. */
    outcomesOf: (...statements) =>
      Promise.all(
        statements.map((each) =>
          send(each).then(
            () => 'ok',
            ({ code }) => code,
          ),
        ),
      ),
    ids: async () => (await queryPostgres(url, 'select id from notes order by id')).map(({ id }) => id),
  };
}

describe.skipIf(!hasPostgres)('statements that are sent together', () => {
  test('share a transaction, and each has its own answer', async () => {
    const { send } = await open();
    const [one, other, read] = await Promise.all(
      [insert(1), insert(2), { text: 'select $1::int[], null', values: [[1, 2]] }].map(send),
    );

    expect(one).toEqual(other);
    expect([one.tag, read.rows]).toEqual(['INSERT 0 1', [['{1,2}', null]]]);
  });

  test.each([
    ['is refused', insert(1), '23505'],
    ['cannot be prepared', { name: 'broken', text: 'select from nowhere' }, '42P01'],
    ['is refused at the commit', insert(9, 8), '23503'],
  ])('are each written once where another %s', async (_, faulty, code) => {
    const { send, outcomesOf, ids } = await open();
    await send(insert(1));

    expect(await outcomesOf(insert(2), faulty, insert(3))).toEqual(['ok', code, 'ok']);
    expect(await ids()).toEqual([1, 2, 3]);
  });

  test('do not wait twice for one that takes too long', async () => {
    const { send, outcomesOf, ids } = await open('-c statement_timeout=1000');
    await send({ text: 'create sequence tries' });

    expect(await outcomesOf(insert(1), { text: "select nextval('tries'), pg_sleep(30)" })).toEqual([
      'ok',
      '57014',
    ]);
    expect([await ids(), (await send({ text: "select nextval('tries')" })).rows]).toEqual([[1], [['2']]]);
  });

  test('hold up none that come later', async () => {
    const { send } = await open();
    const isLocked = async () =>
      (await send({ text: "select from pg_locks where locktype = 'advisory' and objid = 4711" })).rows
        .length > 0;
    const slow = send({ text: 'select pg_advisory_xact_lock(4711), pg_sleep(100)' }).catch(
      ({ code }) => code,
    );
    await new Promise(setImmediate);

    await expect.poll(isLocked).toBe(true);
    await send({
      text: "select pg_cancel_backend(pid) from pg_locks where locktype = 'advisory' and objid = 4711",
    });
    expect(await slow).toBe('57014');
  });
});
