import { expect } from 'vitest';
import type { Change, Write, Written } from '../../src/data/change-set.ts';
import { createDatabase, EVERYTHING, open } from './databases.ts';

export const refers = (columns: string, target: string, rules = 'on delete cascade') =>
  `foreign key (${columns}) references ${target} ${rules}`;

export const SCHEMA = `
  create table orders (id integer primary key, code varchar(9) unique, note text);
  create table payments (id integer primary key, order_id integer, amount decimal(8,2), card varchar(9),
    ${refers('order_id', 'orders (id)')});
  create table refunds (id integer primary key, payment_id integer, ${refers('payment_id', 'payments (id)', 'on delete set null')});
  create table tags (id integer primary key);
  create table order_tags (order_id integer, tag_id integer, primary key (order_id, tag_id),
    ${refers('order_id', 'orders (id)')}, ${refers('tag_id', 'tags (id)')});
  create table labels (id integer primary key, code varchar(9), ${refers('code', 'orders (code)', 'on update cascade on delete set null')});
  create table remarks (order_id integer, body varchar(9), ${refers('order_id', 'orders (id)')});
  insert into orders values (1, 'A', null), (2, 'B', null), (3, 'C', null), (4, 'D', null);
  insert into payments values (1, 1, 10, '4111'), (2, 1, 20, '4222'), (3, 2, 30, '4333');
  insert into refunds values (1, 1), (2, 3);
  insert into tags values (1); insert into order_tags values (1, 1), (3, 1);
  insert into labels values (1, 'D');
  insert into remarks values (1, 'same'), (1, 'same')`;

export const remove = (id: number | string, collection = 'orders'): Write => ({
  kind: 'delete',
  collection,
  id: String(id),
});
export const update = (collection: string, id: number, values): Write => ({
  kind: 'update',
  collection,
  id: String(id),
  values,
});
export const named = (changes: Change[]) =>
  changes.map(
    ({ collection, recordId = '-', after }) => `${after ? 'update' : 'delete'} ${collection} ${recordId}`,
  );

export async function opening(engine, script = SCHEMA, options = {}) {
  const url = await createDatabase(engine, script);
  const database = await open(url, options);
  const writer = database.writingAs(EVERYTHING);

  /** Foresees the writes, makes them, and holds the two against each other. */
  async function write(...given: Write[]): Promise<Change[]> {
    const { writes, changes } = await writer.foresee(given);
    const written = (await writer.apply({ writes, foreseen: changes })) as Written;
    expect(written.changes).toMatchObject(changes);

    return written.changes;
  }

  return { url, database, writer, write };
}
