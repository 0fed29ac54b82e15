import { hasIdIn, idsOf } from './outbox.ts';
import type { Sql, Transaction } from './sql.ts';
import { isSettledIn, type TaskRef } from './waits.ts';

/** A message in Slack that has a button for a task. */
export interface PostedMessage {
  channel: string;
  ts: string;
  /** What it says, as JSON. */
  message: string;
}

export async function insertButton(sql: Transaction, posted: PostedMessage, task: TaskRef): Promise<void> {
  await sql.all(
    'insert into slack_buttons (channel, ts, message, run_id, step_index, since) values (?, ?, ?, ?, ?, ?)',
    posted.channel,
    posted.ts,
    posted.message,
    task.runId,
    task.stepIndex,
    task.since,
  );
}

/** Of the oldest message that has any, the buttons whose tasks are settled. */
export async function listSettledButtons(sql: Sql): Promise<(PostedMessage & { id: number })[]> {
  return sql.all(
    `select id, channel, ts, message from slack_buttons where ${isSettledIn('slack_buttons')} and (channel, ts) =
       (select channel, ts from slack_buttons as oldest where ${isSettledIn('oldest')} order by id limit 1)`,
  );
}

export async function deleteButtons(sql: Transaction, buttons: { id: number }[]): Promise<void> {
  await sql.all(`delete from slack_buttons where ${hasIdIn(sql)}`, idsOf(buttons));
}
