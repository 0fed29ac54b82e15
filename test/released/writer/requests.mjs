import { setTimeout as sleep } from 'node:timers/promises';

const STALL_MS = 1000;

function callOn(release, name, actionName, more = {}) {
  const recordIds = [release.addCustomer(name)];

  return { collectionName: 'customers', actionName, recordIds, reasoning: 'A sample reason', ...more };
}

/** Calls an action as the assistant. A call with a key is noted with its answer, so that a test can repeat it. */
async function execute({ people, facts }, name, input) {
  const noted = { input };
  if (input.idempotencyKey) facts.calls[name] = noted;

  noted.answer = await people.assistant.post('/api/actions/execute', input);
  if (noted.answer.approvalRequestId) facts.requests[name] = Number(noted.answer.approvalRequestId);
}

export function requestAction(release, name, actionName = 'visit', more = {}) {
  return execute(release, name, callOn(release, name, actionName, more));
}

/** Proposes a visit, and whatever `furtherWrites` gives for the customer's id. */
export async function propose(release, name, furtherWrites = () => []) {
  const id = release.addCustomer(name);
  const writes = [{ update: 'customers', id, increment: { visits: 1 } }, ...furtherWrites(id)];
  const answer = await release.people.assistant.post('/api/approvals', { writes, reason: 'A sample reason' });
  release.facts.requests[name] = Number(answer.approvalRequestId);
}

export function decide({ people, facts }, name, decision, comment) {
  return people.admin.send('POST', `/api/approvals/${facts.requests[name]}/decision`, { decision, comment });
}

export async function writeDecidedRequests(release) {
  const takenName = () => [{ create: 'customers', set: { name: 'completed action' } }];
  const newOrder = (id) => [{ create: 'orders', set: { customer_id: id, shipments: 1 } }];

  await requestAction(release, 'completed action', 'visit', { idempotencyKey: 'decided' });
  await requestAction(release, 'failed action', 'visit', { values: { ending: 'refuse' } });
  await requestAction(release, 'unknown action', 'visit', { values: { ending: 'throw' } });
  await propose(release, 'completed proposal', newOrder);
  await propose(release, 'failed proposal', takenName);
  for (const name of Object.keys(release.facts.requests))
    await decide(release, name, 'approve', name.startsWith('completed') ? 'Seen' : undefined);

  for (const [kind, request] of Object.entries({ action: requestAction, proposal: propose })) {
    await request(release, `rejected ${kind}`);
    await decide(release, `rejected ${kind}`, 'reject', 'Not now');

    await request(release, `erased ${kind}`);
    await decide(release, `erased ${kind}`, 'approve');
    release.command('audit', 'erase', 'customers', String(release.customer(`erased ${kind}`).id));
  }

  await requestAction(release, 'direct action', 'visit-now', { idempotencyKey: 'direct' });
}

async function upload({ people, url }, filename, content) {
  const { uploadUrl, fileHandle } = await people.assistant.post('/api/actions/uploads', {
    filename,
    mimeType: 'text/plain',
  });
  await fetch(url() + new URL(uploadUrl).pathname, { method: 'PUT', body: content });

  return fileHandle;
}

export async function writePendingRequests(release) {
  const scan = await upload(release, 'scan.txt', 'A sample file');
  await requestAction(release, 'action with a file', 'attach', { values: { scan } });
  await requestAction(release, 'action with a key', 'visit', { idempotencyKey: 'pending' });
  await requestAction(release, 'action whose record changes later');

  const bulk = callOn(release, 'bulk action', 'visit-many');
  bulk.recordIds.push(release.addCustomer('bulk action, second record'));
  await execute(release, 'bulk action', bulk);

  const { recordIds, ...global } = callOn(release, 'global action', 'visit-any');
  await execute(release, 'global action', { ...global, values: { customerId: recordIds[0] } });

  await propose(release, 'proposal whose row changes later');
  await propose(release, 'pending proposal', () => [
    { create: 'customers', as: 'newcomer', set: { name: 'proposed customer', visits: 1 } },
    { create: 'orders', set: { customer_id: '${{ created.newcomer.id }}', shipments: 1 } },
  ]);

  for (const [kind, request] of Object.entries({ action: requestAction, proposal: propose })) {
    await request(release, `${kind} put again`);
    release.setNote(`${kind} put again`, 'Changed');
    await decide(release, `${kind} put again`, 'approve');
  }
}

/** The server is killed before it answers these calls. */
function unanswered(call) {
  call.catch(() => {});
}

/** Leaves an approved action and a direct one hanging, after they have written. */
export async function hangActions(release) {
  const values = { ending: 'hang' };
  await requestAction(release, 'running action', 'visit', { values });
  unanswered(decide(release, 'running action', 'approve'));
  await release.untilVisited('running action');

  unanswered(
    requestAction(release, 'interrupted direct action', 'visit-now', { values, idempotencyKey: 'cut off' }),
  );
  await release.untilVisited('interrupted direct action');
}

export function proposeStallingChange(release, name) {
  const id = release.addCustomer(`${name}, second record`);

  return propose(release, name, () => [{ update: 'customers', id, set: { note: 'Stalled' } }]);
}

/** Approves a stalling change, and kills the server inside its write. */
export async function killInsideProposal(release, name) {
  unanswered(decide(release, name, 'approve'));
  await sleep(STALL_MS);
  await release.kill();
}
