import { randomUUID } from 'node:crypto';
import { type Settings, teamEntry } from '../config/settings.ts';
import type { Parts } from '../core.ts';
import { toSafeError } from '../errors.ts';
import { findRequest } from '../store/approvals.ts';
import { insertEmail, listReaders, type Reader } from '../store/notice-emails.ts';
import { insertOutgoing } from '../store/outbox.ts';
import type { Transaction } from '../store/sql.ts';
import {
  listDueUnaddressed,
  postponeUnaddressed,
  removeUnaddressedIfThere,
} from '../store/unaddressed-notices.ts';
import { teamsOf } from '../store/users.ts';
import { mayApproveRequest } from '../tasks/request.ts';
import { whyNotAnswerTask, whyNotHandle } from '../tasks/task.ts';
import { DAY_MS } from '../vocabulary.ts';
import { entriesOfUser, sendsEmail } from './entries.ts';
import { type Audience, type Notice, postsOf } from './notice.ts';

const BATCH = 50;
const RETRY_MS = 10_000;
/** After midnight, UTC. */
const DIGEST_AT_MS = 6 * 3_600_000;

type Addresser = Parts<'settings' | 'store' | 'database' | 'log' | 'now' | 'draining'>;

function nextDigestAt(now: number): number {
  return now - ((now - DIGEST_AT_MS) % DAY_MS) + DAY_MS;
}

/** The rules are those of the inbox, so nobody is told of something that they could not open. */
async function testFor(core: Addresser, audience: Audience): Promise<(reader: Reader) => Promise<boolean>> {
  switch (audience.kind) {
    case 'answerers':
      return async (reader) =>
        !audience.exceptIds?.includes(reader.id) &&
        (await whyNotAnswerTask(core, reader, audience.task)) === undefined;
    case 'handlers':
      return async (reader) => (await whyNotHandle(core, reader, audience.task)) === undefined;
    case 'assignee':
    case 'requester':
      return async ({ id }) => id === audience.userId;
    case 'approvers': {
      const request = await findRequest(core.store, audience.approvalId);

      return async (reader) =>
        request !== undefined && reader.id !== audience.exceptId && mayApproveRequest(core, reader, request);
    }
  }
}

/** The entries of `notify` by which this notice would reach this person. */
function entriesFor(settings: Settings, { audience, entries }: Notice, reader: Reader): string[] {
  const theirs = entriesOfUser(settings, reader);
  if (audience.kind === 'approvers') return theirs;
  if (audience.kind === 'requester') return [...entries, ...theirs];

  return entries.filter((name) => theirs.includes(name));
}

/** The posts of other notices were stored with the change itself. */
function entriesToPostTo(settings: Settings, notice: Notice, readers: Reader[]): string[] {
  const { kind } = notice.audience;
  if (kind === 'requester') return readers.flatMap(teamsOf).map(teamEntry);

  return kind === 'approvers' ? readers.flatMap((reader) => entriesFor(settings, notice, reader)) : [];
}

async function readersOf(core: Addresser, notice: Notice, everybody: Reader[]): Promise<Reader[]> {
  const isFor = await testFor(core, notice.audience);
  const readers: Reader[] = [];

  for (const reader of everybody) {
    if (entriesFor(core.settings, notice, reader).length === 0) continue;

    try {
      if (await isFor(reader)) readers.push(reader);
    } catch (err) {
      if (toSafeError(err).retryable) throw err;
      // One person's broken role must not keep the notice from the others.
      core.log.warn({ err, userId: reader.id }, 'It cannot be said whether a notice is for this user');
    }
  }

  return readers;
}

/** At once or in their digest, as they have chosen. */
export async function insertEmailFor(
  transaction: Transaction,
  { id: userId, noticeChoice }: Reader,
  { text: subject, link, task }: Pick<Notice, 'text' | 'link' | 'task'>,
  now: number,
): Promise<void> {
  if (noticeChoice === 'none') return;

  const isForDigest = noticeChoice === 'daily' ? 1 : 0;
  const dueAt = isForDigest ? nextDigestAt(now) : now;
  await insertEmail(transaction, { uid: randomUUID(), userId, isForDigest, subject, link, dueAt }, task);
}

async function address(core: Addresser, id: number, notice: Notice, everybody: Reader[]): Promise<void> {
  const { settings } = core;
  const readers = await readersOf(core, notice, everybody);
  const posts = postsOf(settings, notice, entriesToPostTo(settings, notice, readers));
  const byEmail = readers.filter((reader) => sendsEmail(settings, entriesFor(settings, notice, reader)));
  const now = core.now();

  await core.store.transaction(async (transaction) => {
    if (!(await removeUnaddressedIfThere(transaction, id))) return;

    await insertOutgoing(transaction, { posts, unaddressed: [] }, now);
    for (const reader of byEmail) await insertEmailFor(transaction, reader, notice, now);
  });
}

/** Turns each notice into an email for each of its people, and posts for their teams. */
export async function addressNotices(core: Addresser): Promise<void> {
  for (let isMoreDue = true; isMoreDue; ) {
    const due = await listDueUnaddressed(core.store, core.now(), BATCH);
    const everybody = await listReaders(core.store);
    isMoreDue = due.length === BATCH;

    for (const { id, notice } of due) {
      if (core.draining.aborted) return;

      await address(core, id, JSON.parse(notice), everybody).catch((err: unknown) => {
        core.log.warn({ err }, 'The recipients of a notice could not be found yet');

        return core.store.transaction((each) => postponeUnaddressed(each, id, core.now() + RETRY_MS));
      });
    }
  }
}
