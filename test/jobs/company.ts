import { readFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { parse } from 'yaml';
import { type Engine, execute } from '../data/databases.ts';
import { copyChinook } from '../support/chinook.ts';
import { queryMariadb } from '../support/mariadb.ts';
import { queryPostgres } from '../support/postgres.ts';
import { startService } from '../support/service.ts';
import { ALL_TRIGGERS, SHOP_SETTINGS } from '../support/shop.ts';
import { startSmtp } from '../support/smtp.ts';
import { createPostgresStore } from '../support/template-stores.ts';

const ADDITIONS = `
  alter table Customer add Balance decimal(10, 2) not null default 0;
  alter table Customer add Checks integer not null default 0;
  alter table Invoice add Status varchar(40) not null default 'open';
  create table CreditNote (CreditNoteId $serial, InvoiceId integer not null, Amount decimal(10, 2) not null,
    foreign key (InvoiceId) references Invoice (InvoiceId));
  create table RefundRequest (RefundRequestId $serial, InvoiceId integer not null, Amount decimal(10, 2) not null,
    foreign key (InvoiceId) references Invoice (InvoiceId));
  update Customer set Balance = (select sum(Total) from Invoice where Invoice.CustomerId = Customer.CustomerId);`;

const NAMES =
  /\b(([A-Z][a-z]+){2,}|Invoice|Customer|Employee|Artist|Album|Amount|Balance|Checks|Status|Total|Email|Phone|Name|Title|Track|Country)\b/g;
const IN_WORKFLOWS = {
  collections: { '*': { can: ['read', 'create-in-workflow', 'update-in-workflow', 'delete-in-workflow'] } },
};

async function select(url: string, text: string) {
  if (url.startsWith('postgres')) return queryPostgres(url, text);
  if (url.startsWith('mysql')) return queryMariadb(url, text);

  const connection = new Database(url.slice('sqlite:'.length));
  const rows = connection.prepare(text).all();
  connection.close();

  return rows;
}

/** A project on a fresh Chinook, with a service and a mail server. PostgreSQL's copy has a PostgreSQL store too. */
export async function chinookCompany(engine: Engine, reply?) {
  const spelt = (text: string): string =>
    engine === 'postgres'
      ? text.replace(NAMES, (name) => name.replace(/(?<=[a-z])[A-Z]/g, '_$&').toLowerCase())
      : text;
  const [database, service, smtp] = await Promise.all([
    copyChinook(engine),
    startService(reply),
    startSmtp(),
  ]);
  await execute(database, spelt(ADDITIONS));

  const definitions = Object.entries(parse(spelt(readFileSync('test/jobs/workflows.yaml', 'utf8'))));
  const open = { field: spelt('Status'), operator: 'Equal', value: 'open' };
  const rows = async (text: string) => (await select(database, spelt(text))).map((row) => Object.values(row));

  return {
    service,
    smtp,
    rows,
    parse: (text: string) => parse(spelt(text)),
    write: (text: string) => execute(database, spelt(text)),
    number: async (text: string) => Number(Number((await rows(text))[0][0]).toFixed(2)),
    project: {
      workflows: Object.fromEntries(
        definitions.map(([name, workflow]) => [name, { ...workflow, triggers: ALL_TRIGGERS }]),
      ),
      settings: {
        database,
        ...(engine === 'postgres' && { store: await createPostgresStore() }),
        collections: { [spelt('Invoice')]: { segments: { open } } },
        roles: { admin: SHOP_SETTINGS.roles.admin, support: IN_WORKFLOWS, manager: IN_WORKFLOWS },
        connectors: { service: { type: 'http', url: service.url } },
        email: smtp.settings,
      },
    },
  };
}
