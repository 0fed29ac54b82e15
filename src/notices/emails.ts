import { createHash } from 'node:crypto';
import type { Parts } from '../core.ts';
import { type Delivery, type Message, reasonOf, sendEmail } from '../mail.ts';
import {
  claimEmailsIfDue,
  deleteEmails,
  listDueEmails,
  listReaders,
  type NoticeEmail,
  postponeEmails,
} from '../store/notice-emails.ts';

const AT_ONCE = 5;
const TIMEOUT_MS = 10_000;
/** Longer than an attempt can last: the timeout counts for each of its exchanges. */
const CLAIM_MS = 300_000;
const FIRST_RETRY_MS = 5000;
const MAX_RETRY_MS = 600_000;
/** About four days, as RFC 5321 §4.5.4.1 advises. */
const MAX_ATTEMPTS = 600;
const MAX_DIGEST_LINES = 200;

type Sender = Parts<'settings' | 'store' | 'log' | 'now' | 'url' | 'draining'>;

function messageOf(
  { url }: Sender,
  { isForDigest, subject }: NoticeEmail,
  emails: NoticeEmail[],
): Omit<Message, 'to'> {
  const lines = emails.slice(0, MAX_DIGEST_LINES).map((each) => `${each.subject}\n${each.link}`);
  const more = emails.length - lines.length;
  const digest = createHash('sha256').update(emails.map(({ uid }) => uid).join());

  return {
    key: `notice:${digest.digest('hex').slice(0, 32)}`,
    subject: isForDigest
      ? `Your daily digest: ${emails.length} ${emails.length === 1 ? 'notice' : 'notices'}`
      : subject,
    text: [
      ...lines,
      ...(more > 0 ? [`And ${more} more: ${url()}/inbox`] : []),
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

/** False if it must be tried again. */
async function send(core: Sender, due: NoticeEmail): Promise<boolean> {
  const claim = { now: core.now(), until: core.now() + CLAIM_MS };
  const emails = await core.store.transaction((transaction) => claimEmailsIfDue(transaction, due, claim));
  if (emails.length === 0) return true;

  const delivery = await deliver(core, due, emails);
  const hasFailed = delivery !== undefined && delivery.kind !== 'sent';
  const willRetry = hasFailed && !isRefusedForGood(delivery) && due.attempts + 1 < MAX_ATTEMPTS;
  const retryAt = core.now() + Math.min(FIRST_RETRY_MS * 2 ** due.attempts, MAX_RETRY_MS);

  await core.store.transaction((transaction) =>
    willRetry ? postponeEmails(transaction, emails, retryAt) : deleteEmails(transaction, emails),
  );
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
    const due = await listDueEmails(core.store, core.now(), AT_ONCE);
    const sending = due.map((email) => send(core, email));
    await Promise.allSettled(sending);

    if (due.length === 0 || (await Promise.all(sending)).includes(false)) return;
  }
}
