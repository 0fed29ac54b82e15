import pg from 'pg';
import { createDatabase } from '../bench/company.mjs';

export const ACCOUNTS = 50;
export const OPENING_BALANCE = 1_000_000;

// Only the primary keys are unique, so that the database refuses no doubled write on Countersign's behalf.
const tablesFor = (jobs) => `
  create table accounts (id int primary key, balance int not null);
  insert into accounts select generate_series(1, ${ACCOUNTS}), ${OPENING_BALANCE};

  create table jobs (
    id int primary key, payer int, payee int, fee int, price int, segment text,
    first int default 0, second int default 0, outside_edits int default 0
  );
  insert into jobs (id, payer, payee, fee, price)
    select id, 1 + id % ${ACCOUNTS}, 1 + (id + 1 + id / 7 % ${ACCOUNTS - 1}) % ${ACCOUNTS}, 1 + id % 9, 100 + id % 400
    from generate_series(1, ${jobs}) as id;

  create table marks (id serial primary key, job int, step text, value int, at timestamptz default clock_timestamp());
  create table ledger (id serial primary key, job int, step text, account int, amount int, price_then int);
  create table errands (id serial primary key, name text);
  create index on marks (job);
  create index on ledger (job);

  create function note_price() returns trigger language plpgsql as $$
    begin new.price_then := (select price from jobs where id = new.job); return new; end $$;
  create trigger note_price before insert on ledger for each row execute function note_price()`;

/** The company's database, and a way into it that does not pass through Countersign. */
export async function createCompany(postgres, jobs) {
  const url = await createDatabase(postgres);
  // A restart of PostgreSQL ends the idle connections, and the pool opens others.
  const pool = new pg.Pool({ connectionString: url, max: 4 }).on('error', () => {});
  await pool.query(tablesFor(jobs));

  return {
    url,
    query: async (text, values) => (await pool.query(text, values)).rows,
    close: () => pool.end(),
  };
}
