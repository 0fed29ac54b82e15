// Each check gives a list with a sentence for what is wrong, and `false` for what is right.
import { budgetFaults } from './budgets.mjs';
import { ACCOUNTS, OPENING_BALANCE } from './company.mjs';
import { errandFaults } from './errands.mjs';

const ofStep = (rows, id) => rows.filter(({ step }) => step === id);

/** The log has the step's effect once. An entry may say "unknown" only if an operator had to find out. */
function entryFaults({ job, entries }, step, tellsOfIt) {
  const statuses = entries.filter(tellsOfIt).map(({ status }) => status);
  const completed = statuses.filter((status) => status === 'completed').length;
  const isLogged = completed > 0 || (job.markedDone.has(step) && statuses.includes('unknown'));

  return [
    !isLogged && `did ${step} with no entry that says so`,
    completed > 1 && `has ${completed} entries for ${step}`,
  ];
}

const lists = (entry, { step, ...values }) =>
  entry.changes?.some(
    ({ after }) =>
      after?.step === step && Object.entries(values).every(([name, value]) => after[name] === value),
  );

function counterFaults(seen, { id }) {
  const count = seen.row[id] - seen.row.outside_edits;
  const raises = ({ before, after }) => after?.[id] !== undefined && after[id] !== before?.[id];

  return [
    count !== 1 && `left ${id} at ${count}, not 1`,
    ...entryFaults(seen, id, ({ changes }) => changes?.some(raises)),
  ];
}

function paymentFaults(seen, { id }) {
  const legs = ofStep(seen.ledger, id);
  if (legs.length !== 2) return [`wrote ${legs.length} ledger rows at ${id}, not 2`];

  const amountOf = (party) => legs.find(({ account }) => account === seen.row[party])?.amount;
  const isListed = (entry) =>
    legs.every(({ step, account, amount }) => lists(entry, { step, account, amount }));

  return [
    amountOf('payer') + amountOf('payee') !== 0 && `took at ${id} another amount than it gave`,
    ...entryFaults(seen, id, isListed),
  ];
}

function transferFaults(seen, block) {
  const other = ofStep(seen.ledger, block.id).find(({ amount }) => Math.abs(amount) !== seen.row.fee);

  return [...paymentFaults(seen, block), other && `moved ${other.amount} at ${block.id}, not its fee`];
}

function voteFaults(seen, block) {
  const { id, count } = block;
  const [leg] = ofStep(seen.ledger, id);
  if (!leg) return paymentFaults(seen, block);

  const paid = Math.abs(leg.amount);
  const agreed = seen.job.votes.filter(({ prompt }) => prompt === `${id} pays ${paid}`);
  const people = new Set(agreed.map(({ token }) => token)).size;

  return [
    ...paymentFaults(seen, block),
    people < count && `paid ${paid} at ${id}, which ${people} of ${count} approvers saw`,
    paid !== leg.price_then && `paid ${paid} at ${id}, when the price was ${leg.price_then}`,
  ];
}

function markFaults(seen, step, what) {
  const { length } = ofStep(seen.marks, step);

  return length === 1
    ? entryFaults(seen, step, (entry) => lists(entry, { step }))
    : [`went past ${what} ${length} times, not once`];
}

function timerFaults(seen, { id, seconds }) {
  const [[before], [after]] = [id, `${id}_woke`].map((step) => ofStep(seen.marks, step));
  const waitedMs = after?.at - before?.at;

  return [
    ...markFaults(seen, id, `the step before ${id}`),
    ...markFaults(seen, `${id}_woke`, id),
    waitedMs < seconds * 1000 && `woke early from ${id}, after ${waitedMs} ms`,
  ];
}

function eventFaults(seen, { id }) {
  const sent = seen.job.events.get(id);
  const other = ofStep(seen.marks, id).find(({ value }) => value !== sent);

  return [...markFaults(seen, id, id), other && `got ${other.value} from ${id}, not ${sent}`];
}

function callFaults(seen, { id, idempotent }) {
  const keys = seen.keysOf(seen.job.id, id);
  const effects = idempotent ? new Set(keys).size : keys.length;

  return [
    effects !== 1 && `had the service act ${effects} times at ${id}, not once`,
    ...entryFaults(seen, id, ({ label }) => label.includes(`connector "${id}"`)),
  ];
}

const CHECKS = {
  count: counterFaults,
  confirm: counterFaults,
  transfer: transferFaults,
  vote: voteFaults,
  timer: timerFaults,
  event: eventFaults,
  call: callFaults,
};

function jobFaults(evidence, job) {
  const { id, workflow } = job;
  const runs = evidence.runsOf(id);
  const [run] = runs;
  if (runs.length !== 1) return [`got ${runs.length} runs from its ${workflow.trigger} trigger, not 1`];
  if (job.runId !== undefined && job.runId !== run.id) return [`lost the acknowledged run ${job.runId}`];
  if (run.runState !== 'finished') return [`is stranded in run ${run.id}: ${run.summary.message}`];

  const entries = evidence.entriesOf(run.id);
  const [row] = evidence.rowsOf(id);
  const { ledgerOf, marksOf, keysOf } = evidence;
  const seen = { job, row, entries, ledger: ledgerOf(id), marks: marksOf(id), keysOf };

  return [
    !entries.some(({ action }) => action === 'triggerWorkflow') && 'has no entry for its trigger',
    entries.some(({ status }) => status === 'pending') && 'left an entry pending',
    ...workflow.leaves.flatMap((block) => CHECKS[block.kind](seen, block)),
  ];
}

function moneyFaults(accounts) {
  const surplus = accounts.reduce((sum, { balance }) => sum + balance, -ACCOUNTS * OPENING_BALANCE);

  return [
    surplus !== 0 && `money is not conserved: the total is off by ${surplus}`,
    ...accounts.map(
      ({ id, balance, booked }) =>
        balance !== OPENING_BALANCE + booked && `account ${id} differs from its ledger`,
    ),
  ];
}

/** Compares the evidence with what the clients did. Returns what is wrong. */
export function judge(evidence, { jobs, errands, rushes }) {
  const { status, stdout, stderr } = evidence.verified;

  return [
    ...moneyFaults(evidence.accounts),
    status !== 0 && `the log does not verify: ${stdout}${stderr}`,
    ...errands.flatMap((errand) => errandFaults(evidence.errands, errand)),
    ...rushes.flatMap((name) => budgetFaults(evidence.errands, name)),
    ...[...jobs.values()].flatMap((job) =>
      jobFaults(evidence, job).map((fault) => fault && `job ${job.id} ${fault}`),
    ),
  ].filter(Boolean);
}
