// The tool `list` on 100 rows, with masks and without. docs/performance.md has the method.
import { parseArgs } from 'node:util';
import { callTool } from './rig/calls.mjs';
import { ENGINES } from './rig/engines.mjs';
import { latencies, median } from './rig/measure.mjs';
import { launch } from './rig/processes.mjs';
import { scratchFolder, writeProject } from './rig/project.mjs';

const ROWS = 100;
const TABLES = ['plain', 'masked'];
const MASKS = { iban: { keep: 4 }, email: { lookup: true }, born_on: {} };

const { values: options } = parseArgs({
  options: {
    database: { type: 'string', multiple: true, default: ['sqlite', 'postgres', 'mariadb'] },
    calls: { type: 'string', default: '1000' },
  },
});

function filled(table) {
  const rows = Array.from(
    { length: ROWS },
    (_, id) =>
      `(${id}, 'Customer ${id}', 'customer${id}@example.com', 'XX00SAMPLE0000${3000 + id}', '1990-01-01', 'FR', 'verified', ${id}.50)`,
  );

  return [
    `create table ${table} (id integer primary key, name varchar(40), email varchar(40), iban varchar(34),
       born_on date, country varchar(2), status varchar(10), balance decimal(10, 2))`,
    `insert into ${table} values ${rows}`,
  ];
}

async function measure(name, { settings, query }, dir) {
  for (const statement of TABLES.flatMap(filled)) await query(statement);
  const project = await writeProject(dir, {
    settings: { ...settings, collections: { masked: { maskedFields: MASKS } } },
    workflow: { steps: [{ id: 'end', type: 'end' }] },
    clients: 1,
  });
  await project.store.close();
  const server = await launch(dir, ['serve']);
  const list = (collectionName) =>
    callTool(server.port, project.assistants[0], 'list', {
      collectionName,
      pagination: { size: ROWS, number: 1 },
    });

  const { records } = await list('masked');
  if (records.length !== ROWS || records[0].iban !== '••••3000') throw new Error('The list is not masked');

  // The two tables take turns, and the first fifth of the calls only warms up.
  const calls = Number(options.calls);
  const times = { plain: [], masked: [] };
  for (let round = 0; round < calls; round++)
    for (const table of TABLES) times[table].push(...(await latencies(1, () => list(table))));

  const [plainMs, maskedMs] = TABLES.map((table) => median(times[table].slice(calls / 5)));
  console.log(
    `${name}: plain ${plainMs.toFixed(2)} ms, masked ${maskedMs.toFixed(2)} ms, ratio ${(maskedMs / plainMs).toFixed(3)}`,
  );
  await server.stop();
}

for (const name of options.database) {
  const dir = scratchFolder();
  const engine = await ENGINES[name](dir);

  await measure(name, engine, dir).finally(engine.stop);
}
