import type { Settings } from '../config/settings.ts';
import type { Parts } from '../core.ts';
import { insertOutgoing, type Outgoing } from '../store/outbox.ts';
import type { Transaction } from '../store/sql.ts';
import type { TaskRef } from '../store/waits.ts';
import type { Task } from '../tasks/task.ts';
import { entriesAt, sendsEmail, withDistinct } from './entries.ts';

/** Who is told. They are looked up after the commit, so that no run waits for it. */
export type Audience =
  /** Those who may answer the task, or those who may retry and abort it. */
  | { kind: 'answerers' | 'handlers'; task: Task; exceptIds?: number[] }
  | { kind: 'approvers'; approvalId: number; exceptId?: number }
  | { kind: 'assignee'; userId: number }
  | { kind: 'requester'; userId: number };

export interface Notice {
  /** Names and titles as their author wrote them, unrendered: a notice carries no record values. */
  text: string;
  link: string;
  audience: Audience;
  /** The entries of `notify` for the place where the task waits. */
  entries: string[];
  /** The question that it says is waiting. */
  task?: TaskRef;
}

/** For these, the teams that are told depend on who the people turn out to be. */
function followsPeople({ audience }: Notice): boolean {
  return audience.kind === 'approvers' || audience.kind === 'requester';
}

export function postsOf(
  settings: Settings,
  { text, link, task }: Notice,
  entries: string[],
): Outgoing['posts'] {
  return (['url', 'slack'] as const).flatMap((way) =>
    withDistinct(settings, way, entries).map((inbox) => ({ inbox, way, message: `${text} ${link}`, task })),
  );
}

function needsAddressing(settings: Settings, notice: Notice): boolean {
  return followsPeople(notice)
    ? Object.keys(settings.notify).length > 0
    : sendsEmail(settings, notice.entries);
}

export function outgoingOf(settings: Settings, notices: Notice[]): Outgoing {
  return {
    posts: notices.flatMap((each) => (followsPeople(each) ? [] : postsOf(settings, each, each.entries))),
    unaddressed: notices
      .filter((each) => needsAddressing(settings, each))
      .map((each) => JSON.stringify(each)),
  };
}

/** In the transaction of the change that it tells of. */
export function insertNotice(
  { settings, now }: Parts<'settings' | 'now'>,
  transaction: Transaction,
  notice: Notice,
): Promise<void> {
  return insertOutgoing(transaction, outgoingOf(settings, [notice]), now());
}

/** For what concerns an inbox and no record. */
export function noticeForInbox(
  settings: Settings,
  inbox: string,
  words: Pick<Notice, 'text' | 'link'>,
): Notice {
  const address = { inbox, team: '' };

  return {
    ...words,
    audience: { kind: 'handlers', task: { address, requesterIds: [], subjects: [] } },
    entries: entriesAt(settings, address),
  };
}
