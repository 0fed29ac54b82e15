import { expect, test } from 'vitest';
import type { Change } from '../../src/data/change-set.ts';
import { hasMariadb } from '../support/mariadb.ts';
import { hasPostgres } from '../support/postgres.ts';
import { named, SCHEMA } from './cascading.ts';
import { createDatabase, EVERYTHING, edit, execute, onEachEngine, open } from './databases.ts';

/** The same database, as a new user with these rights. */
async function asUser(url: string, script: (user: string) => string): Promise<string> {
  const address = new URL(url);
  const user = `u_${address.pathname.slice(1)}`.slice(0, 30);
  await execute(url, script(user));

  return Object.assign(address, { username: user, password: 'sample' }).href;
}

test.skipIf(!hasPostgres)(
  'on PostgreSQL, rows that the connection cannot see are never taken along',
  async () => {
    const url = await asUser(
      await createDatabase('postgres', SCHEMA),
      (user) => `create user ${user} password 'sample'; grant all on all tables in schema public to ${user};
      revoke all on labels from ${user};
      alter table refunds enable row level security; create policy few on refunds using (id = 1)`,
    );
    const { delete: remove } = edit((await open(url)).writingAs(EVERYTHING));

    await expect(remove('orders', ['4'])).rejects.toThrow('"labels"');
    await expect(remove('payments', ['3'])).rejects.toThrow('row policy');
    expect(await remove('payments', ['1'])).toBe(1);
  },
);

test.skipIf(!hasMariadb)(
  'on MySQL, a key is followed into a table that the connection may only read',
  async () => {
    const url = await asUser(
      await createDatabase('mysql', SCHEMA),
      (user) => `create user ${user} identified by 'sample';
      grant select, update, delete on orders to ${user}; grant select on labels to ${user}`,
    );
    const changes: Change[] = [];
    await edit((await open(url)).writingAs(EVERYTHING), async (held) => void changes.push(...held)).delete(
      'orders',
      ['4'],
    );

    expect(named(changes)).toEqual(['delete orders 4', 'update labels 1']);
  },
);

onEachEngine((engine) => {
  test.skipIf(engine === 'sqlite')(
    'a user who may not create the receipts is given the statement, and serves without',
    async () => {
      const owner = await createDatabase(engine, 'create table orders (id integer primary key)');
      const url = await asUser(owner, (user) =>
        engine === 'postgres'
          ? `create user ${user} password 'sample'; revoke create on schema public from public; grant select on orders to ${user}`
          : `create user ${user} identified by 'sample'; grant select on orders to ${user}`,
      );
      const warnings: string[] = [];
      // MySQL takes a password over a plain connection only under its public key.
      const reachable = engine === 'mysql' ? `${url}?allowPublicKeyRetrieval=true` : url;
      const database = await open(reachable, { receipts: true, warn: (message) => warnings.push(message) });
      expect(database.hasReceipts()).toBe(false);

      for (const [statement, hasReceipts] of [
        [/create table .*;/.exec(warnings.join())?.[0], false],
        [`grant select, insert on countersign_receipts to ${new URL(url).username}`, true],
      ]) {
        await execute(owner, String(statement));
        await database.refresh();
        expect(database.hasReceipts()).toBe(hasReceipts);
      }
    },
  );
});
