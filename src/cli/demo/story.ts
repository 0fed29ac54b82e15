import type { Client, Output } from '../../doors/client/index.ts';
import { type Assistant, paint } from './assistant.ts';
import { type Approver, voidInvoice } from './two-approvers.ts';

type Run = Output<'getWorkflowRun'>;

const waitSeconds = 10;
const WAITING_REVIEWS = 3;

const whole = <Value>(value: Value): Value => value;
const summaryOf = ({ summary }: Run): unknown => summary;

export function heading(text: string): void {
  console.log(`\n${paint('bold', text)}`);
}

/** The demo's exit code says whether the main job worked. */
function expectStatus(run: Run, status: Run['summary']['status']): void {
  if (run.summary.status !== status)
    throw new Error(`Run ${run.id} should be ${status}. ${run.summary.message}`);
}

/** Plays the main job, and returns the workflows' ids by name. */
export async function tellStory(
  assistant: Assistant,
  person: Client,
  manager: Approver,
): Promise<(name: string) => string> {
  heading('1. An assistant connects over MCP and discovers the workflows');
  const { workflows } = await assistant.call('listWorkflows', {}, (output) =>
    output.workflows.map(({ workflowId, name, collectionName }) => ({ workflowId, name, collectionName })),
  );
  const idOf = (name: string): string => workflows.find((each) => each.name === name)?.workflowId ?? name;

  async function start(
    name: string,
    status: Run['summary']['status'],
    inputs?: { reason: string },
  ): Promise<Run> {
    const { runId } = await assistant.call(
      'triggerWorkflow',
      { workflowId: idOf(name), recordId: '1', inputs, waitSeconds },
      whole,
    );
    const run = await assistant.call('getWorkflowRun', { runId }, summaryOf);
    expectStatus(run, status);

    return run;
  }

  async function answerAsPerson(
    run: Run,
    reply: { answer: string } | { confirm: true },
    field: string,
  ): Promise<void> {
    const read = async (): Promise<string> =>
      JSON.stringify((await person.getRunDetail({ id: run.id })).record?.[field]);
    const before = await read();

    console.log(`  A person answers in the inbox: ${JSON.stringify(reply)}`);
    await person.answerRun({ id: run.id, stepIndex: run.workflowHistory.length - 1, ...reply });
    expectStatus(
      await assistant.call('getWorkflowRun', { runId: String(run.id), waitSeconds }, summaryOf),
      'finished',
    );
    console.log(
      `  The row has changed: ${run.collectionId} ${run.selectedRecordId}, ${field} ${before} → ${await read()}`,
    );
  }

  heading('2. A workflow that needs nobody');
  await start('Refresh risk tier', 'finished');

  heading('3. A KYC review parks for a person');
  await answerAsPerson(await start('KYC review', 'waiting'), { answer: 'Approve' }, 'kyc_status');

  heading('4. A refund asks for confirmation');
  await answerAsPerson(
    await start('Refund order', 'waiting', { reason: 'Arrived damaged' }),
    { confirm: true },
    'status',
  );

  heading('5. A step that the assistant may answer, then a call to another MCP server');
  const asking = await start('Request a document', 'waiting');
  const reply = {
    runId: String(asking.id),
    stepIndex: 0,
    values: { document: 'proof of address' },
    waitSeconds,
  };
  expectStatus(await assistant.call('submitWorkflowInput', reply, summaryOf), 'finished');

  heading('6. Several rows change together, once two people have approved them');
  const admin = { email: 'admin@example.com', client: person };
  expectStatus(await voidInvoice(assistant, [manager, admin], idOf('Void invoice')), 'finished');

  await showLog(person);

  return idOf;
}

async function showLog(person: Client): Promise<void> {
  heading('7. Every change has its entry in the activity log');
  const { items } = await person.listActivity({ type: 'write' });

  for (const { userEmail, client, channel, label, changes = [] } of items
    .filter(({ userId }) => userId !== null)
    .reverse()) {
    const [change, another] = changes;
    const values =
      change && !another ? ` ${JSON.stringify(change.before)} → ${JSON.stringify(change.after)}` : '';
    console.log(
      `  ${paint('dim', channel === 'mcp' ? `${userEmail} (${client})` : `${userEmail}`)} ${label}${values}`,
    );
  }
}

/** So that the inbox has something to show. */
export async function leaveRunsWaiting(assistant: Assistant, idOf: (name: string) => string): Promise<void> {
  const pagination = { size: WAITING_REVIEWS, number: 1 };
  const risky = { field: 'risk_score', operator: 'GreaterThan', value: 70 } as const;
  const customers = await assistant.call('list', {
    collectionName: 'customers',
    segment: 'unverified',
    filters: risky,
    pagination,
  });
  const orders = await assistant.call('list', {
    collectionName: 'orders',
    segment: 'paid',
    pagination: { size: 1, number: 1 },
  });

  for (const recordId of customers.recordIds) {
    await assistant.call('triggerWorkflow', { workflowId: idOf('KYC review'), recordId, waitSeconds });
  }
  for (const recordId of orders.recordIds) {
    await assistant.call('triggerWorkflow', {
      workflowId: idOf('Refund order'),
      recordId,
      inputs: { reason: 'Never arrived' },
      waitSeconds,
    });
  }
}
