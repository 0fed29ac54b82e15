import Sqlite from 'better-sqlite3';
import mysql from 'mysql2/promise';
import pg from 'pg';
import { onTestFinished, vi } from 'vitest';
import { createDatabase } from '../../data/databases.ts';
import { HIGH } from './drawing.ts';

const SCHEMA = `
  create table accounts (id integer primary key, name varchar(20), credit integer, unseen integer, created_at $datetime);
  create table orders (
    id integer primary key, reference varchar(20), currency varchar(3), account_id integer, amount integer,
    memo varchar(900), unseen integer, created_at $datetime, foreign key (account_id) references accounts (id));
  create table items (
    id integer primary key, order_id integer, name varchar(20), price integer, memo varchar(900), created_at $datetime,
    foreign key (order_id) references orders (id));
  create index items_by_order on items (order_id);
  create table drafts (id integer primary key, name varchar(20));
  create table draft_lines (
    id integer primary key, draft_id integer, name varchar(20),
    foreign key (draft_id) references drafts (id) on delete cascade);
  create index lines_by_draft on draft_lines (draft_id);
  create table payments (id $serial, order_id integer, stated varchar(900));
  create index payments_by_order on payments (order_id);`;

/** The company's database, and another program's way into it. */
export async function openCompany(engine) {
  const url = await createDatabase(engine, SCHEMA);

  if (engine === 'sqlite') {
    const database = new Sqlite(url.slice('sqlite:'.length), { timeout: 0 });
    database.pragma('journal_mode = WAL');
    database.pragma('synchronous = OFF');
    onTestFinished(() => database.close());
    const write = database.transaction((text) => database.exec(text));

    // The server shares this process, so waiting for its lock must not block.
    return {
      url,
      read: async (text) => database.prepare(text).all(),
      write: (text) => vi.waitFor(() => write.immediate(text), { interval: 1, timeout: 30_000 }),
    };
  }

  const isMysql = engine === 'mysql';
  const pool = isMysql
    ? mysql.createPool({ uri: url, multipleStatements: true })
    : new pg.Pool({ connectionString: url });
  onTestFinished(() => pool.end());

  return {
    url,
    read: async (text) => (isMysql ? (await pool.query(text))[0] : (await pool.query(text)).rows),
    write: (text) =>
      pool.query(isMysql ? `set transaction isolation level read committed; begin; ${text}; commit` : text),
  };
}

/**
 * One order with its rows, and the edits that other programs make to them. Each sets a multiple of 100 that has
 * never been there, and a workflow only ever adds 1, so a value tells who has changed it.
 */
export async function createOrder(company, id, random) {
  let last = 0;
  const fresh = () => ++last * 100;
  const born = () =>
    `'${new Date(Date.UTC(2026, 0, 1) + fresh() * 1000).toISOString().slice(0, 19).replace('T', ' ')}'`;
  const someAmount = () => fresh() + (random.below(2) === 0 ? HIGH : 0);
  const idOf = (position) => id * 100 + position;

  const credits = new Map([1, 2].map((position) => [idOf(position), fresh()]));
  const prices = new Map([1, 2].map((position) => [idOf(position), fresh()]));
  const order = { id, amount: someAmount(), accountId: idOf(1), prices, lineIds: [idOf(1)] };
  const itemRow = (itemId, price = prices.get(itemId)) =>
    `(${itemId}, ${id}, 'Item ${itemId}', ${price}, null, ${born()})`;
  const raised = (column, value) => `${column} = ${value} + ${column} % 100`;
  const someItem = () => random.oneOf([...prices.keys()]);

  await company.write(`
    insert into accounts values ${[...credits].map(([key, credit]) => `(${key}, 'Account ${key}', ${credit}, 0, ${born()})`)};
    insert into orders values (${id}, 'Order ${id}', 'EUR', ${order.accountId}, ${order.amount}, null, 0, ${born()});
    insert into items values ${[...prices.keys()].map((itemId) => itemRow(itemId))};
    insert into drafts values (${id}, 'Draft');
    insert into draft_lines values (${idOf(1)}, ${id}, 'Line')`);

  const EDITS = {
    amount() {
      order.amount = someAmount();

      return `update orders set ${raised('amount', order.amount)} where id = ${id}`;
    },
    credit() {
      credits.set(order.accountId, fresh());

      return `update accounts set credit = ${credits.get(order.accountId)} where id = ${order.accountId}`;
    },
    link() {
      order.accountId = order.accountId === idOf(1) ? idOf(2) : idOf(1);
      credits.set(order.accountId, fresh());

      return `update accounts set credit = ${credits.get(order.accountId)} where id = ${order.accountId};
        update orders set account_id = ${order.accountId} where id = ${id}`;
    },
    price() {
      const itemId = someItem();
      prices.set(itemId, fresh());

      return `update items set ${raised('price', prices.get(itemId))} where id = ${itemId}`;
    },
    item() {
      const itemId = idOf(prices.size + 1);
      prices.set(itemId, fresh());

      return `insert into items values ${itemRow(itemId)}`;
    },
    async replace() {
      const itemId = someItem();
      const [{ price, memo }] = await company.read(`select price, memo from items where id = ${itemId}`);

      return `delete from items where id = ${itemId}; insert into items values ${itemRow(itemId, price)};
        update items set memo = ${memo === null ? 'null' : `'${memo}'`} where id = ${itemId}`;
    },
    line() {
      order.lineIds.push(idOf(order.lineIds.length + 1));

      return `insert into draft_lines select ${order.lineIds.at(-1)}, id, 'Line' from drafts where id = ${id}`;
    },
    unseen: () => `update orders set unseen = unseen + 1 where id = ${id};
      update accounts set unseen = unseen + 1 where id = ${order.accountId}`,
  };

  const seen = new Set();

  return Object.assign(order, {
    edit: async (kind) => company.write(await EDITS[kind]()),
    /** Today's value of each fact, as a workflow spells it out. */
    facts: () => ({
      amount: `@${order.amount}`,
      credit: `${order.accountId}@${credits.get(order.accountId)}`,
      items: [...prices].map(([itemId, price]) => `${itemId}@${price}`).join(),
      sum: `@${[...prices.values()].reduce((sum, price) => sum + price)}`,
      ...Object.fromEntries([...prices].map(([itemId, price]) => [`price${itemId}`, `@${price}`])),
    }),
    /** What has been written since this was last asked: the text of each write, and a payment's id. */
    async newWrites() {
      const rows = await company.read(`
        select 'payment' as kind, id, 1 as times, stated from payments where order_id = ${id}
        union all select 'order', id, amount % 100, memo from orders where id = ${id}
        union all select 'item', id, price % 100, memo from items where order_id = ${id}
        order by 1, 2`);

      return rows
        .flatMap((row) => Array.from({ length: Number(row.times) }, (_, time) => ({ ...row, time })))
        .filter(
          ({ kind, id: rowId, time }) =>
            !seen.has(`${kind} ${rowId} ${time}`) && seen.add(`${kind} ${rowId} ${time}`),
        );
    },
  });
}
