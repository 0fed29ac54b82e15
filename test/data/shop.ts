import type { DatabaseOptions } from '../../src/data/open.ts';
import type { CompanyDatabase, Grants } from '../../src/data/records.ts';
import type { Filter } from '../../src/definition/filter.ts';
import { createDatabase, type Engine, open } from './databases.ts';

/** Sample data. Whatever a French agent must never see holds the word "secret". */
const SCRIPT = `
  create table customers (
    id $serial, name varchar(40) not null, email varchar(40) unique, country varchar(2), password_hash varchar(40),
    referrer_id integer, foreign key (referrer_id) references customers (id));
  create table orders (
    id $serial, customer_id integer, payer_id integer, total decimal(10,2) check (total >= 0), note varchar(40),
    foreign key (customer_id) references customers (id), foreign key (payer_id) references customers (id));
  create table passports (
    customer_id integer primary key, code varchar(20), foreign key (customer_id) references customers (id));
  create table tags (id $serial, label varchar(20));
  create table customer_tags (
    customer_id integer, tag_id integer, primary key (customer_id, tag_id),
    foreign key (customer_id) references customers (id), foreign key (tag_id) references tags (id));
  insert into customers (name, email, country, password_hash) values
    ('Ana Silva', 'ana@example.com', 'FR', 'secret-1'), ('Bob secret', 'secret@example.com', 'US', 'secret-2'),
    ('Chloé', null, 'FR', 'secret-3');
  update customers set referrer_id = id - 1 where id > 1;
  insert into orders (customer_id, payer_id, total, note) values
    (1, 1, 10, 'first'), (1, 2, 20, 'gift'), (2, 1, 30, 'secret order'), (3, null, 40, null);
  insert into passports values (1, 'secret passport');
  insert into tags (label) values ('vip'), ('new');
  insert into customer_tags values (1, 1), (2, 1);`;

const SCOPES: Record<string, Filter> = {
  customers: { field: 'country', operator: 'Equal', value: 'FR' },
  orders: { field: 'customer:country', operator: 'Equal', value: 'FR' },
};

export const FRENCH_AGENT: Grants = {
  can: (collection) => collection !== 'passports',
  scope: (collection) => SCOPES[collection],
};

export async function openShop(
  engine: Engine,
  options: Partial<DatabaseOptions> = {},
): Promise<{ url: string; database: CompanyDatabase }> {
  const url = await createDatabase(engine, SCRIPT);
  const database = await open(url, {
    hiddenFields: { customers: ['Password_Hash'] },
    receipts: true,
    ...options,
  });

  return { url, database };
}
