import { setTimeout as sleep } from 'node:timers/promises';
import type { ModalView } from '@slack/web-api';
import { z } from 'zod';
import type { Core } from '../../core.ts';
import { OPEN_TASK, slackOf } from '../../notices/slack-api.ts';
import { type Outcome, openTask, submit } from './conversation.ts';
import { messageDialog, type Visit } from './dialogs.ts';

/** Slack waits three seconds for an acknowledgement. */
const ACKNOWLEDGE_WITHIN_MS = 2000;

export interface Envelope {
  body: unknown;
  ack(response?: object): Promise<void>;
}

const json = z.string().transform((text): unknown => JSON.parse(text));
const id = z.int().min(0);
const task = z.object({ runId: id, stepIndex: id, since: id, approvalId: id.optional() });
const user = z
  .object({ id: z.string(), team_id: z.string(), username: z.string().optional() })
  .transform((each) => ({ account: `${each.team_id}:${each.id}`, accountName: each.username ?? each.id }));

const click = z.object({
  type: z.literal('block_actions'),
  user,
  trigger_id: z.string(),
  channel: z.object({ id: z.string(), name: z.string().optional() }).optional(),
  actions: z.tuple([z.object({ action_id: z.literal(OPEN_TASK), value: json.pipe(task) })]),
});

const input = z
  .object({ value: z.string().nullish(), selected_option: z.object({ value: z.string() }).nullish() })
  .transform(({ value, selected_option }) => selected_option?.value ?? value ?? '');

const submission = z.object({
  type: z.literal('view_submission'),
  user,
  view: z.object({
    id: z.string(),
    private_metadata: json.pipe(z.object({ task, channel: z.string().nullable() })),
    state: z.object({ values: z.record(z.string(), z.record(z.string(), input)) }),
  }),
});

const payload = z.discriminatedUnion('type', [click, submission]);

async function onClick(
  core: Core,
  { user, trigger_id, channel, actions }: z.output<typeof click>,
): Promise<void> {
  const named = channel?.name ? `#${channel.name}` : (channel?.id ?? null);
  const view = await openTask(core, user, { task: actions[0].value, channel: named });

  await (await slackOf(core)).views.open({ trigger_id, view });
}

/** A complaint under a field keeps what has been typed. */
function responseTo(outcome: Outcome): object {
  return 'errors' in outcome
    ? { response_action: 'errors', ...outcome }
    : { response_action: 'update', view: outcome };
}

function dialogOf(outcome: Outcome): ModalView {
  return 'errors' in outcome ? messageDialog(Object.values(outcome.errors).join(' ')) : outcome;
}

async function onSubmission(
  core: Core,
  { user, view }: z.output<typeof submission>,
  { ack }: Envelope,
): Promise<void> {
  const visit: Visit = view.private_metadata;
  const typed = new Map(
    Object.entries(view.state.values).map(([block, each]) => [block, Object.values(each).join('')]),
  );
  const working = submit(core, user, visit, typed);
  const early = await Promise.race([working, sleep(ACKNOWLEDGE_WITHIN_MS, undefined, { ref: false })]);
  if (early) return ack(responseTo(early));

  const [late] = await Promise.all([working, ack(responseTo(messageDialog('Your answer is on its way…')))]);
  await (await slackOf(core)).views.update({ view_id: view.id, view: dialogOf(late) });
}

/** Anything else, such as a click on a link, is only acknowledged. */
export async function handleEnvelope(core: Core, envelope: Envelope): Promise<void> {
  const { data } = payload.safeParse(envelope.body);
  if (data?.type === 'view_submission') return onSubmission(core, data, envelope);

  await envelope.ack();
  if (data) await onClick(core, data);
}
