import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { pino } from 'pino';
import { addUser, createToken } from '../../dist/access/accounts.js';
import { createSignInLink } from '../../dist/access/links.js';
import { COMMAND_LINE } from '../../dist/audit/log.js';
import { createClient } from '../../dist/doors/client/index.js';
import { serve } from '../../dist/serve.js';
import seed from '../../examples/demo/seed.mjs';

const MINUTE_MS = 60_000;

function copyDemo() {
  const dir = mkdtempSync(join(tmpdir(), 'countersign-sample-'));
  const isSource = (path) => !/\.countersign|shop\.db/.test(path);
  cpSync(new URL('../../examples/demo', import.meta.url), dir, { recursive: true, filter: isSource });

  const shop = new Database(join(dir, 'shop.db'));
  shop.pragma('journal_mode = WAL');
  seed(shop);
  const paidOrders = shop
    .prepare("select id from orders where status = 'paid' order by total desc")
    .pluck()
    .all();
  shop.close();

  return { dir, paidOrders };
}

async function addPerson(core, name, level, role) {
  const profile = { email: `${name}@example.com`, level, role, team: 'operations', tags: {} };
  const { id } = await addUser(core, COMMAND_LINE, profile);

  async function clientWith(kind, tokenName) {
    const { secret } = await createToken(core, COMMAND_LINE, { userId: id, kind, name: tokenName });

    return createClient({ url: core.url(), token: secret });
  }

  return { id, api: await clientWith('api', 'Reports'), assistant: await clientWith('assistant', 'Claude') };
}

/** A morning's work: finished and waiting runs, a failed step and an approval request. */
async function stageRuns({ maya, sam, noor }, paidOrders, letMinutesPass) {
  const { items: workflows } = await maya.api.browseWorkflows();
  const idOf = (name) => workflows.find((workflow) => workflow.name === name).id;
  const settled = (id) => maya.api.getRun({ id, waitSeconds: 20 });

  async function start(by, name, recordId, inputs) {
    letMinutesPass(17);
    const { runId } = await by.assistant.triggerWorkflow({ workflowId: idOf(name), recordId, inputs });

    return settled(runId);
  }

  await start(sam, 'Refresh risk tier', 3);
  await start(sam, 'KYC review', 2);
  const finished = await start(sam, 'KYC review', 13, { reason: 'First payment over 1,000 EUR' });
  const { stepIndex } = finished.summary.question;
  letMinutesPass(6);
  await maya.api.answerRun({
    id: finished.id,
    stepIndex,
    answer: 'Approve',
    comment: 'Passport and address match.',
  });
  await settled(finished.id);

  const review = await start(sam, 'KYC review', 1, { reason: 'Asked for a higher payment limit' });
  const refund = await start(sam, 'Refund order', paidOrders.at(-1), { reason: 'Item never arrived' });
  const taken = await start(sam, 'KYC review', 5);
  await sam.api.assignRun({ id: taken.id, userId: sam.id });
  await start(sam, 'Refund order', paidOrders.at(-2), { reason: 'Cancelled within 14 days' });
  await start(sam, 'KYC review', 19);
  const failed = await start(noor, 'Refund order', paidOrders.at(-3), { reason: 'Wrong size' });

  const { approvalRequestId: approval } = await sam.assistant.executeAction({
    collectionName: 'orders',
    actionName: 'refund',
    recordIds: [paidOrders[0]],
    values: { reason: 'Charged twice' },
    reasoning: 'The customer sent a statement that shows two charges on the same day.',
  });

  const draft = await maya.api.duplicateWorkflow({ id: idOf('KYC review'), name: 'Customer onboarding' });

  return {
    draft: draft.id,
    finished: finished.id,
    review: review.id,
    refund: refund.id,
    failed: failed.id,
    approval,
    kyc: idOf('KYC review'),
    tiers: idOf('Refresh risk tier'),
  };
}

/** The built package, serving a throwaway copy of the demo project with its sample data. */
export async function serveSampleCompany() {
  const { dir, paidOrders } = copyDemo();
  let behindMs = 170 * MINUTE_MS;
  const now = () => Date.now() - behindMs;
  const { core, stop } = await serve({
    dir,
    port: 0,
    host: '127.0.0.1',
    runtime: true,
    log: pino({ level: 'silent' }),
    now,
  });

  const people = {
    maya: await addPerson(core, 'maya', 'admin', 'admin'),
    sam: await addPerson(core, 'sam', 'user', 'support'),
    noor: await addPerson(core, 'noor', 'manager', 'compliance'),
  };
  const ids = await stageRuns(people, paidOrders, (minutes) => {
    behindMs -= minutes * MINUTE_MS;
  });
  behindMs = 0;

  return {
    url: core.url(),
    ids,
    api: people.maya.api,
    signInLink: (name) => createSignInLink(core, people[name].id),
    invitationLink: async () => (await people.maya.api.createPasswordLink({ id: people.noor.id })).url,
    async stop() {
      await stop();
      rmSync(dir, { recursive: true, force: true });
    },
  };
}
