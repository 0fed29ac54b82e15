import type { Client, Output } from '../../doors/client/index.ts';
import type { Assistant } from './assistant.ts';

type Change = NonNullable<Output<'getRunDetail'>['steps'][number]['changes']>[number];

export interface Approver {
  email: string;
  client: Client;
}

const waitSeconds = 10;

function describe({ collection, recordId, before, after }: Change): string {
  if (!after) return `delete ${collection} ${recordId} ${JSON.stringify(before)}`;
  if (!before) return `create ${collection} ${JSON.stringify(after)}`;

  return `update ${collection} ${recordId} ${JSON.stringify(before)} → ${JSON.stringify(after)}`;
}

/** An assistant asks to void an invoice, and the two approvers agree in turn. */
export async function voidInvoice(
  assistant: Assistant,
  approvers: [Approver, Approver],
  workflowId: string,
): Promise<Output<'getWorkflowRun'>> {
  const request = { workflowId, recordId: '1', inputs: { reason: 'Billed twice' }, waitSeconds };
  const { runId: id } = await assistant.call('triggerWorkflow', request, (receipt) => receipt);
  const { task, stepIndex } = await approvers[0].client.getRunDetail({ id });

  console.log(`  The inbox asks "${task?.prompt}" and shows the rows:`);
  for (const change of task?.changes ?? []) console.log(`    ${describe(change)}`);

  for (const { email, client } of approvers) {
    const { summary } = await client.answerRun({ id, stepIndex, confirm: true });
    const missing = summary.question?.votes?.missing;

    console.log(`  ${email} approves${missing ? `; waiting for ${missing} more` : ''}`);
  }

  return assistant.call('getWorkflowRun', { runId: id, waitSeconds }, ({ summary }) => summary);
}

/** Leaves the last vote to the visitor. */
export async function leaveVoidWaiting(
  assistant: Assistant,
  { client }: Approver,
  workflowId: string,
): Promise<void> {
  const request = { workflowId, recordId: '2', inputs: { reason: 'Wrong plan' }, waitSeconds };
  const { runId: id } = await assistant.call('triggerWorkflow', request);
  const { stepIndex } = await client.getRunDetail({ id });

  await client.answerRun({ id, stepIndex, confirm: true });
}
