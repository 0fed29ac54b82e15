import { own } from '../access/grants.ts';
import type { Core } from '../core/core.ts';
import { claimNoticeIfUntouched, deleteNotice, listDueNotices, type Notice } from '../store/outbox.ts';

const BATCH = 20;
const MAX_ATTEMPTS = 12;
const TIMEOUT_MS = 5000;
/** Longer than an attempt can last, and doubled each time: the last attempt comes after about three hours. */
const FIRST_RETRY_MS = 6000;

/** Slack reads these three as markup, which would let a title mention a channel or fake a link. */
function escapeForSlack(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

async function post(url: string, message: string): Promise<void> {
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ text: escapeForSlack(message), unfurl_links: false }),
    redirect: 'error',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  await response.body?.cancel();
  if (!response.ok) throw new Error(`The receiver answered ${response.status}`);
}

async function send(core: Core, notice: Notice): Promise<void> {
  const retryAt = core.now() + FIRST_RETRY_MS * 2 ** notice.attempts;
  if (!(await core.store.transaction((transaction) => claimNoticeIfUntouched(transaction, notice, retryAt))))
    return;

  try {
    const receiver = own(core.settings.notify, notice.inbox);
    if (receiver) await post(receiver.url, notice.message);
  } catch (error) {
    const willRetry = notice.attempts + 1 < MAX_ATTEMPTS;
    core.log.warn({ err: error, inbox: notice.inbox, willRetry }, 'A notification could not be sent');
    if (willRetry) return;
  }

  await core.store.transaction((transaction) => deleteNotice(transaction, notice.id));
}

export async function sendNotices(core: Core): Promise<void> {
  const due = await listDueNotices(core.store, core.now(), BATCH);

  await Promise.all(due.map((notice) => send(core, notice)));
}
