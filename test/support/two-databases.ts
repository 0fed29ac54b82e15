import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';
import { createDatabase, type Engine, selectFrom } from '../data/databases.ts';

export const SHOP = `
  create table customers (id integer primary key, name varchar(50) not null, level integer not null);
  create table orders (id integer primary key, customer_id integer, invoice_id integer);
  insert into customers values (1, 'Sample One', 1), (2, 'Sample Two', 1);
  insert into orders values (1, 1, 10), (2, 1, null), (3, 2, 99);`;

export const BILLING = `
  create table invoices (
    id integer primary key, customer_id integer, region varchar(2), iban varchar(30), note varchar(30),
    credit integer not null
  );
  create table payments (
    id $serial, invoice_id integer not null, foreign key (invoice_id) references invoices (id) on delete cascade
  );
  insert into invoices values (10, 1, 'EU', 'FR763000', 'inner', 0), (20, 2, 'US', 'US991234', 'inner', 0);
  insert into payments (invoice_id) values (10);`;

export const RELATIONS = {
  orders: {
    customer: { to: 'customers', by: ['customer_id'] },
    invoice: { to: 'billing.invoices', by: ['invoice_id'], inverse: 'orders' },
  },
  'billing.invoices': { customer: { to: 'customers', by: ['customer_id'], inverse: 'invoices' } },
};

export async function createTwoDatabases(main: Engine, second: Engine) {
  const [shop, billing] = await Promise.all([createDatabase(main, SHOP), createDatabase(second, BILLING)]);
  const credit = async (id = 10) =>
    (await selectFrom(billing, `select credit from invoices where id = ${id}`))[0].credit;

  return { shop, billing, credit };
}

/**
 * A way to a database's server that can be `up`, `closed` or `silent`. `onCommit` is awaited before a commit is
 * passed on, and with `after` once the server has answered it. `onUpdate` is awaited before MySQL prepares an update.
 */
export async function throughSwitch(url: string) {
  const { hostname, port } = new URL(url);
  const sockets = new Set();
  const way = { url: '', state: 'up', onCommit: undefined, onUpdate: undefined, set };

  function set(state: string) {
    way.state = state;
    for (const socket of sockets) socket.destroy();
  }

  const server = createServer((client) => {
    sockets.add(client.on('error', () => {}));
    if (way.state === 'closed') client.destroy();
    if (way.state !== 'up') return;

    const upstream = connect(Number(port), hostname).on('error', () => {});
    let isCommitting = false;
    client.on('close', () => upstream.destroy());
    upstream.on('close', () => client.destroy());
    client.on('data', async (bytes) => {
      isCommitting =
        bytes.includes('commit') && !bytes.includes('committed') && !bytes.includes('autocommit');
      if (isCommitting) await way.onCommit?.('before');
      if (bytes.includes('update  `')) await way.onUpdate?.();
      if (!client.destroyed) upstream.write(bytes);
    });
    upstream.on('data', async (bytes) => {
      if (isCommitting) await way.onCommit?.('after');
      client.write(bytes);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    set('closed');
    server.close();
  });

  way.url = Object.assign(new URL(url), { port: server.address().port }).href;

  return way;
}
