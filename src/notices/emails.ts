import { createHash } from 'node:crypto';
import type { Parts } from '../core.ts';
import { counted } from '../definition/counts.ts';
import { type Delivery, type Message, reasonOf, sendEmail } from '../mail.ts';
import {
  countAttempt,
  deleteEmails,
  deleteEmailsOfSettledTasks,
  listDueEmails,
  listDueMailboxes,
  listReaders,
  type Mailbox,
  type NoticeEmail,
} from '../store/notice-emails.ts';
import { setNextTurn } from '../store/outbox.ts';
import { gatherMsAfter, nextTogether, takeTurn } from './turns.ts';

const AT_ONCE = 5;
const TIMEOUT_MS = 10_000;
/** Longer than an attempt can last: the timeout counts for each of its exchanges. */
const CLAIM_MS = 300_000;
const FIRST_RETRY_MS = 5000;
const MAX_RETRY_MS = 600_000;
/** About four days, as RFC 5321 §4.5.4.1 advises. */
const MAX_ATTEMPTS = 600;
const MAX_LINES = 200;

type Sender = Parts<'settings' | 'store' | 'log' | 'now' | 'url' | 'draining' | 'timing'>;

function subjectOf({ isForDigest, subject }: NoticeEmail, count: number): string {
  if (isForDigest) return `Your daily digest: ${counted(count, 'notice')}`;

  return count === 1 ? subject : `${counted(count, 'notice')} from Countersign`;
}

function messageOf({ url }: Sender, first: NoticeEmail, emails: NoticeEmail[]): Omit<Message, 'to'> {
  const lines = emails.slice(0, MAX_LINES).map((each) => `${each.subject}\n${each.link}`);
  const more = emails.length - lines.length;
  const digest = createHash('sha256').update(emails.map(({ uid }) => uid).join());

  return {
    key: `notice:${digest.digest('hex').slice(0, 32)}`,
    subject: subjectOf(first, emails.length),
    text: [
      ...lines,
      ...(emails.length > 1 ? [`${more > 0 ? `And ${more} more` : 'Your inbox'}: ${url()}/inbox`] : []),
      `Choose which emails you get: ${url()}/account`,
    ].join('\n\n'),
  };
}

/** A refusal of the sign-in or of the sender is a fault of the settings, and passes when they are mended. */
function isRefusedForGood(delivery: Delivery): boolean {
  return delivery.kind === 'not-sent' && delivery.isFinal && !delivery.isMendable;
}

/** Nothing, if the email is no longer wanted. */
async function deliver(core: Sender, due: NoticeEmail, emails: NoticeEmail[]): Promise<Delivery | undefined> {
  const [reader] = await listReaders(core.store, due.userId);
  if (!core.settings.email || !reader || reader.noticeChoice === 'none') return undefined;

  return sendEmail(core.settings.email, { ...messageOf(core, due, emails), to: [reader.email] }, TIMEOUT_MS);
}

function claimEmails(core: Sender, mailbox: Mailbox, freeSince: number): Promise<NoticeEmail[]> {
  return core.store.transaction(async (transaction) => {
    await deleteEmailsOfSettledTasks(transaction, mailbox);

    const due = await listDueEmails(transaction, mailbox, core.now());
    const emails = mailbox.isForDigest ? due : nextTogether(due, freeSince);
    if (emails.length > 0) await countAttempt(transaction, emails);
    else await setNextTurn(transaction, mailbox.address, freeSince);

    return emails;
  });
}

/** False if it must be tried again. */
async function send(core: Sender, mailbox: Mailbox): Promise<boolean> {
  const turn = await takeTurn(core, mailbox.address, CLAIM_MS);
  const emails = turn ? await claimEmails(core, mailbox, turn.freeSince) : [];
  const [due] = emails;
  if (!due) return true;

  const delivery = await deliver(core, due, emails);
  const hasFailed = delivery !== undefined && delivery.kind !== 'sent';
  const willRetry = hasFailed && !isRefusedForGood(delivery);
  const ended = willRetry ? emails.filter(({ attempts }) => attempts + 1 >= MAX_ATTEMPTS) : emails;
  const pauseMs = willRetry
    ? Math.min(FIRST_RETRY_MS * 2 ** due.attempts, MAX_RETRY_MS)
    : gatherMsAfter(core, emails.length);

  await core.store.transaction(async (transaction) => {
    await deleteEmails(transaction, ended);
    await setNextTurn(transaction, mailbox.address, core.now() + pauseMs);
  });
  if (hasFailed)
    core.log.warn(
      { err: delivery.cause, reason: reasonOf(delivery), userId: due.userId, willRetry },
      'A notice could not be emailed',
    );

  return !willRetry;
}

/** Stops at a failure, so a server that is down is not tried with every email at once. */
export async function sendEmails(core: Sender): Promise<void> {
  while (!core.draining.aborted) {
    const due = await listDueMailboxes(core.store, core.now(), AT_ONCE);
    const sending = due.map((mailbox) => send(core, mailbox));
    await Promise.allSettled(sending);

    if (due.length === 0 || (await Promise.all(sending)).includes(false)) return;
  }
}
