// Writes that belong to no workflow: an assistant's direct calls, and its proposals. Each is tried once, and never repeated.
import { setTimeout as sleep } from 'node:timers/promises';
import { callTool } from '../bench/rig/calls.mjs';

/** A server that was killed has left its writes to be settled once their time limits have passed. */
const MAX_SETTLING_MS = 90_000;
const ROWS = { call: 1, proposal: 2 };

async function writeDirectly({ api, tokens }, name) {
  await callTool(api.port(), tokens.assistants[0], 'create', {
    collectionName: 'errands',
    attributes: { name },
  });

  return true;
}

async function proposeAndApprove({ api, tokens }, name) {
  const writes = Array(ROWS.proposal).fill({ create: 'errands', set: { name } });
  const { approvalRequestId } = await callTool(api.port(), tokens.assistants[0], 'proposeChange', {
    writes,
    reason: name,
  });
  const decide = (token) =>
    api.write('POST', `/api/approvals/${approvalRequestId}/decision`, { decision: 'approve' }, { token });

  return (await Promise.any(tokens.approvers.slice(0, 2).map(decide))).status === 'completed';
}

export async function runErrand(world, kind) {
  const errand = { kind, name: `${kind} ${world.errands.length + 1}`, isAcknowledged: false };
  world.errands.push(errand);
  errand.isAcknowledged = await (kind === 'call' ? writeDirectly : proposeAndApprove)(world, errand.name);
}

const entriesOfErrands = (api) => api.everyItem('/api/activity?type=write&collectionName=errands');

/** Waits until nothing of the errands is in flight, or could still be told from a receipt. */
export async function letErrandsSettle({ api, receipts }) {
  const isOpen = ({ status }) => status === 'pending' || (receipts && status === 'unknown');

  for (const deadline = Date.now() + MAX_SETTLING_MS; Date.now() < deadline; await sleep(1000)) {
    const running = await api.everyItem('/api/approvals?status=running');
    const pending = (await entriesOfErrands(api)).filter(
      (entry) => isOpen(entry) && !entry.approvalRequestId,
    );
    if (running.length + pending.length === 0) return;
  }
}

export async function evidenceOfErrands({ api, company, receipts }) {
  return {
    receipts,
    rows: await company.query('select name from errands'),
    entries: await entriesOfErrands(api),
    requests: await api.everyItem('/api/approvals'),
  };
}

/** Each was made whole or not at all, and the log says which. Only without receipts may it say that it does not know. */
export function errandFaults({ receipts, rows, entries, requests }, { kind, name, isAcknowledged }) {
  const count = rows.filter((row) => row.name === name).length;
  const statuses = entries
    .filter(({ changes }) => changes?.[0]?.after?.name === name)
    .map(({ status }) => status);
  const completed = statuses.filter((status) => status === 'completed').length;
  // A proposal that was tried again has an entry for each try, and the last one counts.
  const isUnknown = statuses[0] === 'unknown';
  const status = requests.find(({ reasoning }) => reasoning === name)?.status;

  return [
    count !== 0 && count !== ROWS[kind] && `wrote ${count} rows, not ${ROWS[kind]}`,
    isAcknowledged && count === 0 && 'was acknowledged, and is not written',
    statuses.includes('pending') && 'left an entry pending',
    receipts && isUnknown && 'has an unknown outcome, in spite of receipts',
    !isUnknown && completed !== Math.sign(count) && `has ${completed} completed entries for ${count} rows`,
    kind === 'proposal' &&
      !isUnknown &&
      (status === 'completed') !== count > 0 &&
      `is ${status} with ${count} rows`,
  ].map((fault) => fault && `the ${name} ${fault}`);
}
