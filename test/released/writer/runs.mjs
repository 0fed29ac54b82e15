import { answerRun, startPathOf } from '../sample/client.mjs';
import { until } from './release.mjs';

async function workflowNamed({ people }, name) {
  return (await people.admin.get('/api/workflows')).items.find((each) => each.name === name);
}

/** Starts a run as the assistant, with the name of its case as the idempotency key. */
export async function startRun(release, name, workflowName) {
  const recordId = release.customer(name)?.id ?? release.addCustomer(name);
  const { id } = await workflowNamed(release, workflowName);
  const { runId } = await release.people.assistant.post(startPathOf(id), { recordId, idempotencyKey: name });
  release.facts.runs[name] = runId;

  return runId;
}

function settled({ people }, id) {
  return people.admin.get(`/api/runs/${id}?waitSeconds=20`);
}

/** Starts a run, and waits until it has parked or ended. */
export async function parkRun(release, name, workflowName) {
  const id = await startRun(release, name, workflowName);
  await settled(release, id);

  return id;
}

export async function writeEndedRuns(release) {
  const { admin, webhook } = release.people;
  await parkRun(release, 'finished run', 'automatic');
  await admin.post(`/api/runs/${await parkRun(release, 'aborted run', 'confirm')}/abort`, {
    reason: 'Not needed',
  });

  await parkRun(release, 'erased run', 'automatic');
  release.command('audit', 'erase', 'customers', String(release.customer('erased run').id));

  release.facts.webhookPath = new URL((await workflowNamed(release, 'automatic')).webhookUrl).pathname;
  await webhook.post(release.facts.webhookPath, { record_id: release.addCustomer('webhook run') });
  release.addCustomer('scheduled run', 'Scheduled');
  release.addCustomer('watched run', 'Watched');
  for (const name of ['webhook run', 'scheduled run', 'watched run']) await release.untilVisited(name);
}

export async function writeWaitingRuns(release) {
  const { admin, manager, webhook } = release.people;
  await parkRun(release, 'timer', 'timer');
  await parkRun(release, 'deadline', 'deadline');
  await parkRun(release, 'event', 'event');
  await parkRun(release, 'sub-workflow', 'nested');
  await parkRun(release, 'failed step', 'failing');
  await parkRun(release, 'step that needs approval', 'approved-action');

  const { id: userId } = await admin.get('/api/me');
  await manager.post(`/api/runs/${await parkRun(release, 'assigned question', 'confirm')}/assign`, {
    userId,
  });
  await answerRun(manager, await parkRun(release, 'one vote of two', 'two-votes'), {
    confirm: true,
    comment: 'Fine',
  });
  await answerRun(admin, await parkRun(release, 'parallel branches', 'parallel'));

  await parkRun(release, 'early event', 'late-wait');
  const key = release.customer('early event').id;
  await webhook.post('/api/webhooks/event/verdict', { key, data: { note: 'Came early' } });

  const askedAgain = await parkRun(release, 'question put again', 'confirm');
  release.setNote('question put again', 'Changed');
  await answerRun(admin, askedAgain);

  const customerId = release.addCustomer('for-each');
  release.shop.exec(`insert into orders (customer_id) values (${customerId}), (${customerId})`);
  await answerRun(admin, await parkRun(release, 'for-each', 'for-each'));

  for (const id of Object.values(release.facts.runs)) await settled(release, id);
}

/** Leaves the run's action hanging, after it has written. */
export async function hangRun(release, name, workflowName) {
  await startRun(release, name, workflowName);
  await release.untilVisited(name);
}

/** Kills the server when a step's write is committed in the shop, and the store has not been told. */
export async function killAfterWrite(release, store, name) {
  const { shop, people } = release;
  release.addCustomer(name);
  shop.exec('begin immediate');
  const id = await startRun(release, name, 'automatic');
  const entries = async () => (await people.admin.get(`/api/activity?runId=${id}`)).items;
  await until(async () => (await entries()).some(({ status }) => status === 'pending'));

  const unblock = await store.blockWrites(release.dir);
  shop.exec('rollback');
  await release.untilVisited(name);
  await release.kill();
  await unblock();
}
