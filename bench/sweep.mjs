// An approved `where` on 8,000 rows beside bare transactions of the same rows. docs/performance.md has the method.
import { callTool } from './rig/calls.mjs';
import { measureOnEachEngine } from './rig/each-engine.mjs';
import { latencies, median } from './rig/measure.mjs';
import { WORKFLOW_ID } from './rig/project.mjs';

const MATCHING = Array.from({ length: 8000 }, (_, index) => 2 * index + 1);
const WARM_UP = 3;
const ROUNDS = 9;

const SCHEMA = [
  'create table tickets (id integer primary key, subject varchar(40) not null, state varchar(10) not null)',
  `insert into tickets values ${MATCHING.map((id) => `(${id}, 'Sample ${id}', 'stale'), (${id + 1}, 'Sample', 'open')`)}`,
];
const REOPEN = "update tickets set state = 'stale' where state = 'closed'";

const WORKFLOW = {
  steps: [
    {
      id: 'sweep',
      type: 'change',
      assistantMayAnswer: true,
      writes: [
        {
          update: 'tickets',
          where: { field: 'state', operator: 'Equal', value: 'stale' },
          set: { state: 'closed' },
        },
      ],
    },
    { id: 'end', type: 'end' },
  ],
};

/** Each locks the rows, writes them and reads them back, as it takes to log them before and after. */
const BARE_WRITES = {
  async 'row by row'(query) {
    for (const id of MATCHING) await query("update tickets set state = 'closed' where id = ?", [id]);
  },
  'in one statement': (query) => query("update tickets set state = 'closed' where state = 'stale'"),
};

async function bare(query, write) {
  await query('begin');
  await query("select id, state from tickets where state = 'stale' for update");
  await write(query);
  await query("select id, state from tickets where state = 'closed'");
  await query('commit');
}

async function measure({ query, port, token }) {
  const call = (tool, input) => callTool(port, token, tool, { ...input, waitSeconds: 30 });
  const times = {};
  let run;

  async function time(name, work) {
    times[name] = [...(times[name] ?? []), ...(await latencies(1, work))];
  }

  for (let round = 0; round < WARM_UP + ROUNDS; round++) {
    await time('asking', async () => {
      run = await call('triggerWorkflow', { workflowId: WORKFLOW_ID });
    });
    await time('writing', async () => {
      const { runState } = await call('submitWorkflowInput', {
        runId: run.runId,
        stepIndex: 0,
        confirm: true,
      });
      if (runState !== 'finished') throw new Error(`The run is ${runState}`);
    });

    for (const [name, write] of Object.entries(BARE_WRITES)) {
      await query(REOPEN);
      await time(`bare, ${name}`, () => bare(query, write));
    }
    await query(REOPEN);
  }

  return Object.entries(times)
    .map(([name, all]) => `${name} ${median(all.slice(WARM_UP)).toFixed(0)} ms`)
    .join('; ');
}

await measureOnEachEngine(SCHEMA, WORKFLOW, measure);
