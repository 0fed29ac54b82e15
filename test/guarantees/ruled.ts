import { startServer } from '../support/server.ts';
import { SHOP_SQL } from '../support/shop.ts';

export const DAY = 86_400_000;
export const FINANCE = { inbox: 'payments' };
export const SQL = `${SHOP_SQL} create table lines (id integer primary key, order_id integer references orders (id) on delete cascade);
  insert into lines values (1, 3);`;
export const FILES = {
  'actions.mjs': `export default [
    { name: 'visit', collection: 'customers', run: ({ records: [{ id, visits }], data }) => data.update('customers', id, { visits: visits + 1 }).then(() => 'Done') },
  ];`,
};
export const CONFIRM = { confirm: true };
export const ON_VISITS = { on: { update: 'customers', fields: ['visits'] } };

export const write = (by, tool, input) => by.post(`/api/data/${tool}`, input);
export const setVisits = (by, visits = 1) =>
  write(by, 'update', { collectionName: 'customers', recordId: 1, attributes: { visits } });
export const order = (by, total) =>
  write(by, 'create', { collectionName: 'orders', attributes: { customer_id: 1, total, status: 'new' } });
export const runAction = (by) =>
  by.post('/api/actions/execute', { collectionName: 'customers', actionName: 'visit', recordIds: [1] });
export const propose = (by, ...writes) => by.post('/api/approvals', { writes, reason: 'Sample' });
export const approve = (by, { body }, revision?) =>
  by.post(`/api/approvals/${body.approvalRequestId}/decision`, { decision: 'approve', revision });
export const codeOf = ({ body }) => body.errors?.[0].code;

export async function ruled(rules, workflows = {}, { start = startServer, ...settings } = {}) {
  const server = await start({ sql: SQL, files: FILES, workflows, settings: { rules, ...settings } });
  const finance = () => server.person({ team: 'finance', role: 'reader' });

  return Object.assign(server, { finance });
}

export const FORM = { id: 'form', type: 'update-data', mode: 'confirm', fields: ['visits'] };
export const MANY = { many: { ...ON_VISITS, when: 'after.visits > 5', approval: FINANCE } };
