// A sample company in which everything that can grow is `factor` times the usual size.
import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { callTool, send } from '../rig/calls.mjs';
import { launch, MAIN } from '../rig/processes.mjs';
import { scratchFolder, WORKFLOW_ID, writeProject } from '../rig/project.mjs';

const USUAL = {
  customers: 1000,
  orders: 10_000,
  lines: 100,
  runs: 300,
  steps: 20,
  workflows: 10,
  cases: 100,
};
const BATCH = 1000;
const END = { id: 'end', type: 'end' };

export const range = (count, first = 1) => Array.from({ length: count }, (_, index) => first + index);

const numbered = (count, insert) =>
  `with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < ${count}) ${insert} from numbers`;

const schemaOf = ({ customers, orders, lines }) => [
  'create table customers (id integer primary key, name varchar(40) not null)',
  `create table orders (id integer primary key, customer_id integer not null references customers (id),
     reference varchar(40) not null, total integer not null, checks integer not null)`,
  'create index orders_by_customer on orders (customer_id)',
  'create table lines (id integer primary key, name varchar(40) not null, stock integer not null)',
  numbered(customers, "insert into customers select n, 'Customer ' || n"),
  numbered(orders, `insert into orders select n, n % ${customers} + 1, 'Order ' || n, n % 997, 0`),
  numbered(lines, "insert into lines select n, 'Line ' || n, 0"),
];

const check = { id: 'check', type: 'update-data', mode: 'auto', set: { checks: '${{ record.checks + 1 }}' } };
const allLines = { id: 'all', type: 'query', collection: 'lines' };
const restock = {
  update: 'lines',
  each: '${{ steps.all.records }}',
  id: '${{ item.id }}',
  increment: { stock: 1 },
};

const workflowsOf = ({ steps, workflows }) => ({
  Review: {
    collection: 'orders',
    steps: [
      {
        id: 'review',
        type: 'guideline',
        prompt: 'Is ${{ record.total }} right?',
        approval: { inbox: 'reviews' },
      },
      check,
      END,
    ],
  },
  Restock: { steps: [allLines, { id: 'restock', type: 'change', mode: 'auto', writes: [restock] }, END] },
  Count: {
    collection: 'lines',
    steps: [
      { id: 'count', type: 'update-data', mode: 'auto', set: { stock: '${{ record.stock + 1 }}' } },
      END,
    ],
  },
  Each: { steps: [allLines, { id: 'each', type: 'for-each', in: 'all', workflow: 'Count' }, END] },
  Long: {
    collection: 'orders',
    steps: [...range(steps).map((at) => ({ id: `read${at}`, type: 'get-data' })), check, END],
  },
  ...Object.fromEntries(
    range(workflows).map((at) => [`Other ${at}`, { collection: 'orders', steps: [check, END] }]),
  ),
});

const ACTIONS = `export default [{ name: 'touch', collection: 'lines', scope: 'bulk',
  async run({ records, data }) { for (const { id } of records) await data.update('lines', id, { stock: 0 }); } }];`;

const ROLES = {
  clerk: {
    collections: { '*': { can: ['read', 'create', 'update', 'delete', 'propose'] } },
    actions: { '*': { can: ['trigger'] } },
  },
};

function writeFiles(dir, sizes) {
  const triggers = { mcp: true, manual: true, webhook: true, fallbackInbox: 'reviews' };
  const definitions = {};
  const cases = range(sizes.cases).map((id) => ({
    name: `Order ${id}`,
    workflow: 'Review',
    record: String(id),
    script: [{ step: 'review', confirm: true }],
    expect: { path: ['review', 'check', 'end'] },
  }));

  for (const [at, [name, workflow]] of Object.entries(workflowsOf(sizes)).entries()) {
    definitions[name] = { id: WORKFLOW_ID.slice(0, -4) + (1000 + at), name, triggers, ...workflow };
    writeFileSync(join(dir, `workflows/${at}.yaml`), JSON.stringify(definitions[name]));
  }
  mkdirSync(join(dir, 'tests'));
  writeFileSync(join(dir, 'tests/review.yaml'), JSON.stringify(cases));
  writeFileSync(join(dir, 'actions.mjs'), ACTIONS);

  return definitions;
}

/** It has as many waiting runs as ended ones. */
export async function openCompany(openEngine, factor) {
  const dir = scratchFolder();
  const sizes = Object.fromEntries(Object.entries(USUAL).map(([name, size]) => [name, size * factor]));
  const engine = await openEngine(dir);
  for (const statement of [...schemaOf(sizes), 'analyze']) await engine.query(statement);

  const limits = { triggersPerMinute: 1_000_000, webhookPerMinute: 1_000_000, activeRunsPerUser: 100_000 };
  const project = await writeProject(dir, {
    settings: { ...engine.settings, roles: ROLES, limits },
    workflow: { collection: 'orders', steps: [check, END] },
    clients: 1,
  });
  const workflows = writeFiles(dir, sizes);
  const server = await launch(dir, ['serve']);
  const env = { ...process.env, COUNTERSIGN_TOKEN: project.admin };
  let lastOrder = 0;

  const company = {
    ...project,
    sizes,
    workflows,
    server,
    url: `http://127.0.0.1:${server.port}`,
    /** Orders on which no run has been. */
    freshOrders: (count) => range(count).map(() => String(++lastOrder)),
    tool: (name, input = {}) => callTool(server.port, project.assistants[0], name, input),
    http: (method, path, body) => send(server.port, project.admin, method, `/api${path}`, { body }),
    command: (...words) =>
      promisify(execFile)(process.execPath, [MAIN, ...words, '--dir', dir], { env, maxBuffer: 2 ** 30 }),
    async stop() {
      await Promise.all([company.server.stop(), project.store.close()]);
      await engine.stop();
    },
  };

  for (const workflowId of [WORKFLOW_ID, workflows.Review.id]) {
    for (let left = sizes.runs; left > 0; left -= BATCH) {
      const recordIds = company.freshOrders(Math.min(left, BATCH));
      await company.tool('triggerWorkflowBatch', { workflowId, recordIds, waitSeconds: 55 });
    }
  }

  return company;
}
