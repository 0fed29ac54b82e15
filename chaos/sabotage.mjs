// Each of these breaks one promise behind the judge's back, to show that the judge notices.
import { rushBudget } from './budgets.mjs';
import { runCommand } from './evidence.mjs';
import { jobOf, startJob } from './starters.mjs';

/** The first job with a block of this kind, and that block's id. */
function victim({ jobs }, kind) {
  for (const job of jobs.values()) {
    const block = job.workflow.leaves.find((each) => each.kind === kind);
    if (block) return [job.id, block.id];
  }

  throw new Error(`No run had a ${kind} to sabotage. Give the round more runs.`);
}

const inTables = (kind, statement) => (world) => world.company.query(statement, victim(world, kind));

const missFiring = (trigger) => async (world) => {
  const job = jobOf(
    world.jobs.size + 1,
    world.workflows.find((workflow) => workflow.trigger === trigger),
  );
  await world.api.write('PATCH', `/api/workflows/${job.workflow.id}/triggers`, { [trigger]: false });
  await world.company.query('insert into jobs (id) values ($1)', [job.id]);
  world.jobs.set(job.id, job);
  await startJob(world, job);
};

export const SABOTAGES = {
  'mint-money': ({ company }) => company.query('update accounts set balance = balance + 1 where id = 1'),
  'halve-a-change': inTables('transfer', 'delete from ledger where job = $1 and step = $2 and amount > 0'),
  'double-a-write': (world) =>
    world.company.query('update jobs set first = first + 1 where id = $1', [victim(world, 'count')[0]]),
  'double-a-call': (world) =>
    fetch(`${world.service.url}/${victim(world, 'call').join('/')}`, { method: 'POST' }),
  'pay-another-amount': inTables(
    'vote',
    'update ledger set amount = amount * 100 where job = $1 and step = $2',
  ),
  'double-a-direct-write': ({ company }) =>
    company.query("insert into errands (name) select min(name) from errands where name like 'call%'"),
  'lose-a-proposal': ({ company }) =>
    company.query(
      "delete from errands where name = (select min(name) from errands where name like 'proposal%')",
    ),
  async overspend(world) {
    await rushBudget(world);
    await world.company.query('insert into errands (name) values ($1)', [world.rushes.at(-1)]);
  },
  async 'strand-an-amount'(world) {
    await rushBudget(world);
    await world.company.query(
      'delete from errands where id = (select min(id) from errands where name = $1)',
      [world.rushes.at(-1)],
    );
  },
  'lose-a-timer': inTables('timer', `delete from marks where job = $1 and step = $2 || '_woke'`),
  'lose-an-event': inTables('event', 'delete from marks where job = $1 and step = $2'),
  'lose-a-schedule': missFiring('schedule'),
  'lose-a-watch': missFiring('watch'),
  'lose-an-entry': (world) =>
    runCommand(world.dir, 'audit', 'erase', 'jobs', String(victim(world, 'confirm')[0])),
};
