import { own } from '../access/grants.ts';
import type { Parts } from '../core/core.ts';
import {
  claimNoticeIfUntouched,
  deleteNotice,
  listDueNotices,
  listInboxesWithDueNotices,
  type Notice,
} from '../store/outbox.ts';
import type { Store } from '../store/sql.ts';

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

async function send(core: Parts<'settings' | 'store' | 'log' | 'now'>, notice: Notice): Promise<void> {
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

async function sendBatch(core: Parts<'settings' | 'store' | 'log' | 'now'>, inbox: string): Promise<void> {
  const due = await listDueNotices(core.store, inbox, core.now(), BATCH);

  await Promise.all(due.map((notice) => send(core, notice)));
}

/** By store, the batch that each inbox has under way. */
const underWay = new WeakMap<Store, Map<string, Promise<void>>>();

/** Each inbox has a batch of its own, and nothing waits for another's, so one address that hangs delays no other. */
export async function sendNotices(core: Parts<'settings' | 'store' | 'log' | 'now'>): Promise<void> {
  const batches = underWay.get(core.store) ?? new Map<string, Promise<void>>();
  underWay.set(core.store, batches);

  for (const inbox of await listInboxesWithDueNotices(core.store, core.now())) {
    if (batches.has(inbox)) continue;

    const batch = sendBatch(core, inbox).catch((err: unknown) =>
      core.log.warn({ err, inbox }, 'Notices could not be sent'),
    );
    batches.set(
      inbox,
      batch.finally(() => batches.delete(inbox)),
    );
  }
}

export async function finishNotices({ store }: Parts<'store'>): Promise<void> {
  await Promise.all(underWay.get(store)?.values() ?? []);
}
