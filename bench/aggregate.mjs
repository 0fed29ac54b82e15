// The tool `aggregate` over a million rows, beside the bare query. docs/performance.md has the method.
import { parseArgs } from 'node:util';
import { callTool } from './rig/calls.mjs';
import { ENGINES } from './rig/engines.mjs';
import { latencies, median } from './rig/measure.mjs';
import { launch } from './rig/processes.mjs';
import { scratchFolder, writeProject } from './rig/project.mjs';

const ROUNDS = 5;
const CUSTOMERS = 1000;

const { values: options } = parseArgs({
  options: { database: { type: 'string', multiple: true, default: ['sqlite', 'postgres', 'mariadb'] } },
});

const DIALECTS = {
  sqlite: {
    time: 'datetime',
    at: (n) => `datetime(1600000000 + ${n} * 150, 'unixepoch')`,
    month: "strftime('%Y-%m', placed_at)",
  },
  postgres: {
    time: 'timestamp',
    at: (n) => `to_timestamp(1600000000 + ${n} * 150)`,
    month: "date_trunc('month', placed_at)",
  },
  mariadb: {
    time: 'datetime',
    at: (n) => `from_unixtime(1600000000 + ${n} * 150)`,
    month: "date_format(placed_at, '%Y-%m')",
  },
};

function schemaOf({ time, at }) {
  const customers = Array.from({ length: CUSTOMERS }, (_, id) => `(${id}, 'Country ${id % 24}')`);
  const n = `(one.id * ${CUSTOMERS} + other.id)`;

  return [
    'create table buyers (id integer primary key, country varchar(40))',
    `create table sales (id integer primary key, buyer_id integer, country varchar(40), total decimal(10, 2),
       placed_at ${time}, foreign key (buyer_id) references buyers (id))`,
    `insert into buyers values ${customers}`,
    `insert into sales select ${n}, other.id, other.country, round(${n} % 9973 / 100.0, 2), ${at(n)} from buyers one, buyers other`,
  ];
}

const casesOf = ({ month }) => [
  [
    'month',
    { field: 'placed_at', period: 'month' },
    `select ${month}, sum(total) from sales group by 1 order by 1`,
  ],
  ['country', { field: 'country' }, 'select country, sum(total) from sales group by 1 order by 1'],
  [
    'related',
    { field: 'buyer:country' },
    'select buyers.country, sum(total) from sales left join buyers on buyers.id = buyer_id group by 1 order by 1',
  ],
];

async function measure(name, { settings, query }, dir) {
  for (const statement of schemaOf(DIALECTS[name])) await query(statement);
  await query(name === 'mariadb' ? 'analyze table sales, buyers' : 'analyze');
  const project = await writeProject(dir, {
    settings,
    workflow: { steps: [{ id: 'end', type: 'end' }] },
    clients: 1,
  });
  await project.store.close();
  const server = await launch(dir, ['serve']);

  for (const [by, key, bare] of casesOf(DIALECTS[name])) {
    const input = {
      collectionName: 'sales',
      measures: [{ operation: 'sum', field: 'total' }],
      groupBy: [key],
    };
    const times = { tool: [], bare: [] };

    for (let round = 0; round <= ROUNDS; round++) {
      times.tool.push(
        ...(await latencies(1, () => callTool(server.port, project.assistants[0], 'aggregate', input))),
      );
      times.bare.push(...(await latencies(1, () => query(bare))));
    }

    const [toolMs, bareMs] = [times.tool, times.bare].map((all) => median(all.slice(1)));
    console.log(
      `${name}, by ${by}: tool ${toolMs.toFixed(0)} ms, bare ${bareMs.toFixed(0)} ms, ratio ${(toolMs / bareMs).toFixed(2)}`,
    );
  }
  await server.stop();
}

for (const name of options.database) {
  const dir = scratchFolder();
  const engine = await ENGINES[name](dir);

  await measure(name, engine, dir).finally(engine.stop);
}
