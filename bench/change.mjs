// A `change` of 1,000 rows beside a bare transaction of the same statements. docs/performance.md has the method.
import { randomUUID } from 'node:crypto';
import { callTool } from './rig/calls.mjs';
import { measureOnEachEngine } from './rig/each-engine.mjs';
import { latencies, median } from './rig/measure.mjs';
import { WORKFLOW_ID } from './rig/project.mjs';

const IDS = Array.from({ length: 1000 }, (_, index) => index + 1);
const WARM_UP = 10;
const ROUNDS = 30;

const SCHEMA = [
  'create table products (id integer primary key, name varchar(40) not null, stock integer not null)',
  'create table bare_receipts (id varchar(40) primary key)',
  `insert into products values ${IDS.map((id) => `(${id}, 'Sample ${id}', 0)`)}`,
];

const WORKFLOW = {
  steps: [
    { id: 'all', type: 'query', collection: 'products' },
    {
      id: 'restock',
      type: 'change',
      mode: 'auto',
      writes: [
        {
          update: 'products',
          each: '${{ steps.all.records }}',
          id: '${{ item.id }}',
          increment: { stock: 1 },
        },
      ],
    },
    { id: 'end', type: 'end' },
  ],
};

/** What the run sends to the company's database: the query, the rows as proposed, and the transaction. */
async function bare(query) {
  const rows = `select * from products where id in (${IDS})`;

  await query('select * from products order by id limit 1001');
  await query(rows);
  await query('begin');
  await query('insert into bare_receipts values (?)', [randomUUID()]);
  await query(`${rows} for update`);
  for (const id of IDS) await query('update products set stock = coalesce(stock, 0) + 1 where id = ?', [id]);
  await query(rows);
  await query('commit');
}

async function measure({ query, port, token }) {
  const times = { run: [], bare: [] };

  async function run() {
    const input = { workflowId: WORKFLOW_ID, waitSeconds: 30 };
    const { runState } = await callTool(port, token, 'triggerWorkflow', input);
    if (runState !== 'finished') throw new Error(`The run is ${runState}`);
  }

  for (let round = 0; round < WARM_UP + ROUNDS; round++) {
    times.run.push(...(await latencies(1, run)));
    times.bare.push(...(await latencies(1, () => bare(query))));
  }

  const [runMs, bareMs] = [times.run, times.bare].map((all) => median(all.slice(WARM_UP)));

  return `run ${runMs.toFixed(1)} ms, bare ${bareMs.toFixed(1)} ms, ratio ${(runMs / bareMs).toFixed(1)}`;
}

await measureOnEachEngine(SCHEMA, WORKFLOW, measure);
