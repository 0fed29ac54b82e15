import { text } from 'node:stream/consumers';
import { listenOnLoopback } from '../support/loopback.ts';

/** Each value that somebody may not see holds one of these, in capitals or not. */
export const MARKERS = { hidden: 'zqhidden', masked: 'zqmasked', ofRole: 'zqrole', outOfScope: 'zqscope' };

export const SQL = `
  create table customers (
    id integer primary key, name text not null, country text, status text, note text,
    iban text, email text, salary integer, memo text, password_hash text,
    iban_start text generated always as (substr(iban, 1, 10)), hash_copy text generated always as (upper(password_hash))
  );
  create table cards (id integer primary key, customer_id integer references customers (id) on delete cascade, label text, pan text);
  create table copies (id integer primary key, text text, stamp text default 'zqscope-stamp');
  create view accounts as select id, name as holder, iban as number, password_hash as secret from customers;
  insert into customers (id, name, country, status, iban, email, salary, memo, password_hash) values
    (1, 'Ana Sample', 'FR', 'new', 'ZQMASKED-A-3000', 'zqmasked-ana@example.com', 7700001, 'zqrole-ana', 'zqhidden-ana'),
    (2, 'Ben zqscope', 'PT', 'new', 'ZQMASKED-B-4000', 'zqmasked-ben@example.com', 7700002, 'zqrole-ben', 'zqhidden-ben'),
    (3, 'Cleo Sample', 'FR', 'new', null, null, null, null, null);
  insert into cards values (1, 1, 'Blue', 'zqmasked-1111'), (2, 1, 'Gold', 'zqmasked-2222'), (3, 2, 'zqscope', 'zqmasked-3333');
`;

const can = ['read', 'create', 'update', 'delete', 'propose'];
const actions = { '*': { can: ['trigger', 'approve', 'self-approve'] } };
const inFrance = (field: string) => ({ field, operator: 'Equal', value: 'FR' });

export const SETTINGS = {
  collections: {
    customers: {
      hiddenFields: ['password_hash'],
      maskedFields: { iban: { keep: 4 }, email: { lookup: true }, salary: {} },
    },
    cards: { maskedFields: { pan: { keep: 4 } } },
    accounts: { key: ['id'] },
  },
  roles: {
    admin: { collections: { '*': { can, reveal: ['iban', 'email', 'salary', 'pan'] } }, actions },
    support: { collections: { '*': { can }, customers: { can, hiddenFields: ['memo'] } }, actions },
    mailer: { collections: { '*': { can, reveal: ['iban'], revealToAssistants: ['email'] } }, actions },
    local: {
      collections: {
        '*': { can },
        customers: { can, scope: inFrance('country') },
        cards: { can, scope: inFrance('customer:country') },
        copies: { can: ['create'] },
      },
      actions,
    },
  },
};

export const ACTIONS = `export default [{
  name: 'tell', collection: 'customers', scope: 'single',
  form: (_, { records: [{ iban }] }) => ({ to: { type: 'string', description: 'Now ' + iban } }),
  async run({ records: [{ id, name, iban }], values, data, refuse }) {
    const { records: [card] } = await data.listRelated('customers', id, 'cards');
    if (values.to === 'nobody') refuse('Not to ' + iban);
    return { message: 'Told ' + iban + ' ' + card?.pan, iban, to: values.to };
  },
}, {
  name: 'count', collection: 'customers', scope: 'single', run: () => ({ total: 42 }),
}];`;

/** A service that answers with what it was sent, a chat that keeps its posts, and a model that repeats its data. */
export async function startServices() {
  const heard = { service: [], chat: [], model: [] };
  const { url } = await listenOnLoopback(async (request, response) => {
    const body = await text(request);
    const name = request.url.split('/')[1];
    const content = JSON.stringify({ reasoning: body.slice(-1900), sure: true, decision: 'Yes' });
    const choices = [{ index: 0, finish_reason: 'stop', message: { role: 'assistant', content } }];
    heard[name].push(body);

    response
      .writeHead(request.url.includes('refuse') ? 422 : 200, { 'content-type': 'application/json' })
      .end(JSON.stringify(name === 'model' ? { choices } : { path: request.url, body }));
  });
  const settings = {
    ...SETTINGS,
    connectors: { bank: { type: 'http', url: `${url}/service` } },
    ai: { provider: 'openai-compatible', model: 'sample', baseUrl: `${url}/model` },
    notify: { reviews: { url: `${url}/chat` } },
  };

  return { heard, settings };
}
