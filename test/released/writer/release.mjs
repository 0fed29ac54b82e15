import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { launch } from '../../../bench/rig/processes.mjs';
import { clientsOf } from '../sample/client.mjs';
import { copyProject } from '../sample/open.mjs';

/** The trigger makes a write of the note "Stalled" take hours, so that the server can be killed inside it. */
const SHOP_SQL = `
  create table customers (
    id integer primary key, name text not null unique, note text,
    required_note text not null default '', visits integer not null default 0
  );
  create table orders (
    id integer primary key, customer_id integer not null references customers (id),
    shipments integer not null default 0
  );
  create trigger stall before update on customers when new.note = 'Stalled' begin
    select count(*) from ${Array.from({ length: 12 }, (_, index) => `customers copy${index}`).join(', ')};
  end`;

const USERS = {
  admin: '--level admin --role admin --team operations',
  manager: '--level manager --role admin --team operations',
  clerk: '--level user --role clerk --team operations',
  treasurer: '--level user --role treasurer --team finance',
  bot: '--service --role clerk --team operations',
};

export async function until(isReached) {
  for (let tries = 0; tries < 300; tries++) {
    if (await isReached()) return;
    await sleep(100);
  }
  throw new Error(`Never reached: ${isReached}`);
}

function addUsers(command) {
  for (const [name, flags] of Object.entries(USERS))
    command('user', 'add', `${name}@example.com`, ...flags.split(' '));

  const tokenOf = (name, kind) => command('token', 'create', `${name}@example.com`, '--for', kind).trim();

  return {
    admin: tokenOf('admin', 'api'),
    manager: tokenOf('manager', 'api'),
    clerk: tokenOf('clerk', 'api'),
    treasurer: tokenOf('treasurer', 'api'),
    assistant: tokenOf('clerk', 'assistant'),
    webhook: tokenOf('clerk', 'webhook'),
  };
}

/** Sets the sample project up with the command of the release in `checkout`. */
export function installRelease(checkout, storeUrl, env) {
  const main = join(checkout, 'dist/cli/main.js');
  const dir = copyProject(storeUrl);
  const secret = `sample-secret-${randomUUID()}`;
  Object.assign(process.env, env, { COUNTERSIGN_SECRET: secret, COUNTERSIGN_LOG_LEVEL: 'fatal' });

  const shop = new Database(join(dir, 'shop.db'));
  shop.pragma('journal_mode = WAL');
  shop.exec(SHOP_SQL);

  const command = (...args) =>
    execFileSync(process.execPath, [main, ...args, '--dir', dir], { encoding: 'utf8' });
  const tokens = addUsers(command);
  const url = () => `http://localhost:${server.port}`;
  let server;

  return {
    dir,
    shop,
    url,
    command,
    people: clientsOf(url, tokens),
    facts: { secret, issuer: env.ISSUER_URL, tokens, runs: {}, requests: {}, calls: {} },
    async serve(...flags) {
      server = await launch(dir, ['serve', ...flags], { main });
    },
    kill: () => server.stop('SIGKILL'),
    /** Each case has a sample customer of its own, who is named after it. */
    addCustomer: (name, note = null) =>
      shop.prepare('insert into customers (name, note) values (?, ?)').run(name, note).lastInsertRowid,
    setNote: (name, note) => shop.prepare('update customers set note = ? where name = ?').run(note, name),
    customer: (name) => shop.prepare('select * from customers where name = ?').get(name),
    untilVisited(name) {
      return until(() => this.customer(name).visits > 0);
    },
  };
}
