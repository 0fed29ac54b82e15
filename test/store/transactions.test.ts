import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, inject, onTestFinished, test, vi } from 'vitest';
import { isRefusal } from '../../src/store/chain.ts';
import { locateStore, openStore } from '../../src/store/open.ts';
import { together } from '../../src/store/sql.ts';
import { gate } from '../support/loopback.ts';
import { createPostgresDatabase, hasPostgres } from '../support/postgres.ts';

describe.for(['sqlite', 'postgres'])('a %s store', (dialect) => {
  const it = test.skipIf(dialect === 'postgres' && !hasPostgres);

  async function open() {
    const url = dialect === 'postgres' ? await createPostgresDatabase() : undefined;
    const store = await openStore(
      locateStore(mkdtempSync(join(inject('scratchFolder'), 'store-')), url),
      () => {},
    );
    onTestFinished(() => store.close());
    await store.transaction((transaction) =>
      transaction.all('create table tallies (id integer primary key, times_seen bigint)'),
    );

    return { store, notes: () => store.all('select id, times_seen from tallies order by id') };
  }

  it('keeps the work that shared a commit with work that failed, once', async () => {
    const { store, notes } = await open();
    const committed = vi.fn();
    const insert = (id, after = async (_transaction) => {}) =>
      store.transaction(async (transaction) => {
        await transaction.all('insert into tallies values (?, 1)', id);
        transaction.afterCommit(() => committed(id));
        await after(transaction);

        return id;
      });

    const outcomes = await Promise.allSettled([
      insert(1),
      insert(2, () => Promise.reject(new Error('Refused'))),
      insert(3, (transaction) => transaction.all('insert into tallies values (3, 1)')),
      insert(4),
    ]);

    expect(outcomes.map(({ value }) => value)).toEqual([1, undefined, undefined, 4]);
    expect(await notes()).toEqual([
      { id: 1, timesSeen: 1 },
      { id: 4, timesSeen: 1 },
    ]);
    expect(committed.mock.calls.flat().sort()).toEqual([1, 4]);
  });

  const note = (id) => ({
    name: 'note',
    text: 'insert into tallies values (?, 1) on conflict do nothing returning id',
    parameters: [id],
  });

  it('answers each of many chains that arrive together, and makes their writes once', async () => {
    const { store, notes } = await open();

    expect(await Promise.all([1, 2, 2, 3, 4].map((id) => store.chain([note(id)])))).toEqual(
      [1, 2, undefined, 3, 4].map((id) => id && { note: id }),
    );
    expect(await notes()).toEqual([1, 2, 3, 4].map((id) => ({ id, timesSeen: 1 })));
  });

  it('fails only the chain that is at fault among many, and keeps nothing of it', async () => {
    const { store, notes } = await open();
    const nothing = { name: 'nothing', text: 'select 1 as id where 1 = 0', parameters: [], isRequired: true };

    const outcomes = await Promise.allSettled(
      [1, 2, 3, 4, 5].map((id) => store.chain(id === 3 ? [note(id), nothing] : [note(id)])),
    );

    expect(outcomes.map(({ value }) => value?.note)).toEqual([1, 2, undefined, 4, 5]);
    expect(isRefusal(outcomes[2].reason)).toBe(true);
    expect((await notes()).map(({ id }) => id)).toEqual([1, 2, 4, 5]);
  });

  test.runIf(dialect === 'postgres' && hasPostgres)(
    'holds up no other chain for one that waits for a lock',
    async () => {
      const { store } = await open();
      let blocked: Promise<unknown>;

      await store.transaction(async (transaction) => {
        await transaction.chain([note(1)]);
        blocked = store.chain([note(1)]);
        await Promise.all([2, 3, 4, 5].map((id) => store.chain([note(id)])));
      });

      expect(await blocked).toBeUndefined();
      expect(await store.all('select id from tallies')).toHaveLength(5);
    },
  );

  test.runIf(dialect === 'postgres' && hasPostgres)(
    'fails no chain whose shared commit waits for a lock',
    async () => {
      const { store, notes } = await open();
      await store.transaction(async ({ all }) => {
        await all(`create function wait_at_commit() returns trigger language plpgsql
        as 'begin perform pg_advisory_xact_lock_shared(7); return null; end'`);
        await all(`create constraint trigger waits after insert on tallies deferrable initially deferred
        for each row execute function wait_at_commit()`);
      });
      let chains: Promise<unknown>;

      await store.transaction(async ({ all }) => {
        await all('select pg_advisory_xact_lock(7)');
        chains = Promise.all([1, 2, 3].map((id) => store.chain([note(id)])));
        const waiting = `select 1 from pg_locks where locktype = 'advisory' and not granted
        and database = (select oid from pg_database where datname = current_database())`;
        await expect.poll(() => store.all(waiting), { timeout: 10_000 }).toHaveLength(3);
      });

      expect(await chains).toEqual([{ note: 1 }, { note: 2 }, { note: 3 }]);
      expect(await notes()).toHaveLength(3);
    },
  );

  it('fails only the work whose statement failed after it was sent', async () => {
    const { store, notes } = await open();
    const insert = (id) =>
      store.transaction((transaction) => transaction.send('insert into tallies values (?, 1)', id));
    await insert(1);

    const outcomes = await Promise.allSettled([insert(1), insert(2)]);

    expect(outcomes.map(({ status }) => status)).toEqual(['rejected', 'fulfilled']);
    expect((await notes()).map(({ id }) => id)).toEqual([1, 2]);
  });

  it('keeps nothing of statements that went out together with one that ended the transaction', async () => {
    const { store, notes } = await open();
    const insert = `insert ${dialect === 'sqlite' ? 'or rollback ' : ''}into tallies values (?, 1)`;

    await expect(
      store.transaction((transaction) => together(...[1, 1, 2].map((id) => transaction.all(insert, id)))),
    ).rejects.toThrow(/unique/i);
    expect(await notes()).toEqual([]);
  });

  it('never interleaves work on one row', async () => {
    const { store, notes } = await open();
    await store.transaction((transaction) => transaction.all('insert into tallies values (1, 0)'));

    await Promise.all(
      Array.from({ length: 20 }, () =>
        store.transaction(async (transaction) => {
          const [{ timesSeen }] = await transaction.all('update tallies set id = id returning times_seen');
          await transaction.all('update tallies set times_seen = ?', timesSeen + 1);
        }),
      ),
    );

    expect(await notes()).toEqual([{ id: 1, timesSeen: 20 }]);
  });

  test.runIf(dialect === 'postgres' && hasPostgres)(
    'runs both sides of a deadlock to their end',
    async () => {
      const { store, notes } = await open();
      await store.transaction((transaction) => transaction.all('insert into tallies values (1, 0), (2, 0)'));
      const locked = { 1: gate(), 2: gate() };
      const see = (first, second) =>
        store.transaction(async (transaction) => {
          await transaction.all("set local deadlock_timeout = '20ms'");
          await transaction.all('update tallies set times_seen = times_seen + 1 where id = ?', first);
          locked[first].open();
          await locked[second].opened;
          await transaction.all('update tallies set times_seen = times_seen + 1 where id = ?', second);
        });

      await Promise.all([see(1, 2), locked[1].opened.then(() => see(2, 1))]);

      expect((await notes()).map(({ timesSeen }) => timesSeen)).toEqual([2, 2]);
    },
  );

  it('shows a read nothing uncommitted, and a failed read fails no other', async () => {
    const { store, notes } = await open();
    const [written, released] = [gate(), gate()];
    const writing = store.transaction(async (transaction) => {
      await transaction.all('insert into tallies values (1, 1)');
      written.open();
      await released.opened;
    });

    await written.opened;
    expect(await Promise.allSettled([store.all('select nothing from nowhere'), notes()])).toMatchObject([
      { status: 'rejected' },
      { value: [] },
    ]);

    released.open();
    await writing;
    expect(await notes()).toHaveLength(1);
  });

  test.runIf(dialect === 'sqlite')('refuses a write that is sent as a read', async () => {
    const { store, notes } = await open();

    await expect(store.all('insert into tallies values (1, 1) returning id')).rejects.toThrow(/readonly/);
    expect(await notes()).toEqual([]);
  });
});
