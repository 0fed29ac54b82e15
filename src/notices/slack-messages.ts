import type { KnownBlock } from '@slack/web-api';
import type { Parts } from '../core.ts';
import { counted } from '../definition/counts.ts';
import { type Post, setNextTurn } from '../store/outbox.ts';
import { deleteButtons, insertButton, listSettledButtons } from '../store/slack-buttons.ts';
import { isStillWaiting, type TaskRef } from '../store/waits.ts';
import { escapeForSlack } from './chats.ts';
import {
  askedMsOf,
  linkButton,
  MAX_TEXT_LENGTH,
  OPEN_TASK,
  paragraph,
  plain,
  SLACK_TIMEOUT_MS,
  shortened,
  slackOf,
} from './slack-api.ts';
import { MAX_LINES_IN_CHAT, takeTurn } from './turns.ts';

const UPDATES = 'slack-updates';
/** Slack takes 50 updates a minute, where it takes 60 posts. */
const GAPS_BETWEEN_UPDATES = 1.2;
const RETRY_MS = 30_000;
const GONE_FOR_GOOD = [
  'message_not_found',
  'channel_not_found',
  'cant_update_message',
  'edit_window_closed',
  'is_inactive',
];

type Sender = Parts<'settings' | 'store' | 'log' | 'now' | 'url' | 'timing'>;

interface Line {
  text: string;
  link: string;
  task?: TaskRef;
}

/** `count` takes in the notices that have no line. */
interface Message {
  count: number;
  lines: Line[];
}

function lineOf({ message, task }: Post): Line {
  const end = message.lastIndexOf(' ');

  return { text: message.slice(0, end), link: message.slice(end + 1), task };
}

function blocksOfLine({ text, link, task }: Line, isWaiting: boolean): KnownBlock[] {
  const open = linkButton('Open in Countersign', link);
  if (!task) return [{ ...paragraph(text), accessory: open }];
  if (!isWaiting)
    return [
      { ...paragraph(text), accessory: open },
      { type: 'context', elements: [plain('This task is settled.')] },
    ];

  const answer = { action_id: OPEN_TASK, text: plain('Answer'), value: JSON.stringify(task) };

  return [
    paragraph(text),
    { type: 'actions', elements: [{ type: 'button', style: 'primary', ...answer }, open] },
  ];
}

/** The message as it stands now, and the tasks for which it has a button. */
async function render(core: Sender, { count, lines }: Message) {
  const waiting: TaskRef[] = [];
  for (const { task } of lines) if (task && (await isStillWaiting(core.store, task))) waiting.push(task);

  const heading = count === 1 ? (lines[0]?.text ?? '') : counted(count, 'notice');
  const blocks = lines.flatMap((line) =>
    blocksOfLine(
      line,
      waiting.some((task) => task === line.task),
    ),
  );
  if (count > 1)
    blocks.unshift({ ...paragraph(heading), accessory: linkButton('Open the inbox', `${core.url()}/inbox`) });

  return {
    waiting,
    content: {
      text: escapeForSlack(shortened(heading, MAX_TEXT_LENGTH / 5)),
      parse: 'none' as const,
      blocks,
    },
  };
}

export async function postToSlack(
  core: Sender,
  channel: string,
  posts: Post[],
): Promise<{ error?: unknown; askedMs?: number }> {
  const message = { count: posts.length, lines: posts.slice(0, MAX_LINES_IN_CHAT).map(lineOf) };
  const { waiting, content } = await render(core, message);
  const { chat } = await slackOf(core);

  try {
    const sent = await chat.postMessage({ channel, ...content, mrkdwn: false, unfurl_links: false });
    const posted = { channel: sent.channel ?? channel, ts: sent.ts ?? '', message: JSON.stringify(message) };
    await core.store.transaction(async (transaction) => {
      for (const task of waiting) await insertButton(transaction, posted, task);
    });

    return {};
  } catch (error) {
    return { error, askedMs: askedMsOf(error) };
  }
}

/** In one message, replaces the buttons of the tasks that have been settled, wherever that was done. */
export async function markSettledInSlack(core: Sender): Promise<void> {
  const buttons = await listSettledButtons(core.store);
  const [posted] = buttons;
  if (!posted || !(await takeTurn(core, UPDATES, 2 * SLACK_TIMEOUT_MS))) return;

  const { content } = await render(core, JSON.parse(posted.message));
  const { chat } = await slackOf(core);
  const retryMs = await chat.update({ channel: posted.channel, ts: posted.ts, ...content }).then(
    () => undefined,
    (err: { data?: { error: string } }) => {
      core.log.warn({ err }, 'A message in Slack could not be marked as settled');

      return GONE_FOR_GOOD.includes(err.data?.error ?? '') ? undefined : (askedMsOf(err) ?? RETRY_MS);
    },
  );

  await core.store.transaction(async (transaction) => {
    if (retryMs === undefined) await deleteButtons(transaction, buttons);
    await setNextTurn(
      transaction,
      UPDATES,
      core.now() + (retryMs ?? Math.ceil(core.timing.postGapMs * GAPS_BETWEEN_UPDATES)),
    );
  });
}
