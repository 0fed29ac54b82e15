// The people and programs that act beside the runs, for as long as a round lasts.
import { setTimeout as sleep } from 'node:timers/promises';
import { throughput } from '../bench/rig/measure.mjs';
import { isRefusal } from './api.mjs';
import { ACCOUNTS } from './company.mjs';
import { runErrand } from './errands.mjs';

const RUNS_AT_ONCE = 6;
const RECENT_JOBS = 20;

/** The counters rise with `outside_edits`, so a run that overwrites one of these edits leaves its counter short. */
const editJob = (company, id) =>
  company.query(
    `update jobs set price = price + 1, first = first + 1, second = second + 1, outside_edits = outside_edits + 1
     where id = $1`,
    [id],
  );

function moveMoney(company, random) {
  const from = 1 + random.below(ACCOUNTS);

  return company.query(
    `with legs (account, amount) as (values ($1::int, -$3::int), ($2::int, $3::int)),
       booked as (insert into ledger (account, amount) select * from legs)
     update accounts set balance = balance + amount from legs where id = account`,
    [from, 1 + (from % ACCOUNTS), 1 + random.below(50)],
  );
}

/** A vote whose answer was lost may have counted, so only a refusal leaves it out of the record. */
async function vote({ api }, run, job, { stepIndex, prompt }, token) {
  const isCast = await api
    .write('POST', `/api/runs/${run.id}/answer`, { stepIndex, confirm: true }, { token })
    .then(
      () => true,
      (error) => !isRefusal(error),
    );
  if (isCast) job.votes.push({ stepIndex, prompt, token });
}

/** Several approvers answer at one moment, at times too few or too many, and at times the price changes under them. */
async function answer(world, run, random) {
  const { api, company, jobs, tokens } = world;
  const job = jobs.get(Number(run.selectedRecordId));
  const { question, questions = question ? [question] : [] } = (await api.get(`/api/runs/${run.id}`)).summary;

  for (const each of questions) {
    const count = (each.votes?.missing ?? 1) + random.oneOf([-1, 0, 0, 0, 0, 1]);
    const voters = random.shuffled(tokens.approvers).slice(0, count);
    const editing = random.below(6) === 0 && editJob(company, job.id);

    await Promise.allSettled([editing, ...voters.map((token) => vote(world, run, job, each, token))]);
  }
}

/** Returns the function that stops them. */
export function startCrowd(world, random) {
  const { api, company, jobs, onLog } = world;
  let isOver = false;

  async function repeat(name, pauseMs, work) {
    const stream = random.stream(name);

    while (!isOver) {
      await work(stream).catch((error) => onLog(`The ${name} will try again: ${error.message}\n`));
      await sleep(pauseMs);
    }
  }

  const loops = [
    repeat('editor', 80, (stream) => editJob(company, jobs.size - stream.below(RECENT_JOBS))),
    repeat('treasurer', 80, (stream) => moveMoney(company, stream)),
    repeat('direct caller', 40, () => runErrand(world, 'call')),
    repeat('proposer', 80, () => runErrand(world, 'proposal')),
    repeat('approvers', 500, async (stream) => {
      const asking = (await api.everyItem('/api/runs?status=waiting')).filter(
        ({ summary }) => !summary.waitingFor,
      );

      await throughput(asking.length, RUNS_AT_ONCE, (index) =>
        answer(world, asking[index], stream).catch((error) => onLog(`No answer: ${error.message}\n`)),
      );
    }),
  ];

  return () => {
    isOver = true;

    return Promise.all(loops);
  };
}
