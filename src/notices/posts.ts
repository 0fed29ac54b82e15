import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Parts } from '../core.ts';
import { retryAfterMs } from '../effects/retry-after.ts';
import {
  bookNextAttempt,
  deletePost,
  findDuePost,
  type Post,
  setNextTurn,
  takeTurnIfFree,
} from '../store/outbox.ts';
import { payloadOf } from './chats.ts';

const MAX_ATTEMPTS = 12;
const TIMEOUT_MS = 5000;
/** A timer may fire a little before the clock has got there. */
const TIMER_SLACK_MS = 5;
/** Longer than an attempt can last, and doubled each time: the last attempt comes after about three hours. */
const FIRST_RETRY_MS = 6000;

type Sender = Parts<'settings' | 'store' | 'log' | 'now' | 'draining' | 'timing'>;

async function deliver(url: string, payload: object): Promise<{ error?: unknown; headers?: Headers }> {
  try {
    const { ok, status, headers, body } = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(payload),
      redirect: 'error',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await body?.cancel();

    return ok ? {} : { error: new Error(`The receiver answered ${status}`), headers };
  } catch (error) {
    return { error };
  }
}

/** Whoever has an address's turn is the only one to look at its posts. */
function claimNext(
  { store, now, timing }: Sender,
  address: string,
  entries: string[],
): Promise<Post | undefined> {
  return store.transaction(async (transaction) => {
    const turn = { now: now(), until: now() + TIMEOUT_MS + timing.postGapMs };
    if (!(await takeTurnIfFree(transaction, address, turn))) return undefined;

    const post = await findDuePost(transaction, entries, now());
    if (post) await bookNextAttempt(transaction, post.id, now() + FIRST_RETRY_MS * 2 ** post.attempts);
    else await setNextTurn(transaction, address, turn.now);

    return post;
  });
}

/** Sends what is due for one URL, at a pace that all replicas share. */
export async function sendPosts(core: Sender, url: string): Promise<void> {
  const { notify } = core.settings;
  const { postGapMs } = core.timing;
  const entries = Object.keys(notify).filter((name) => notify[name]?.url === url);
  // The URL is a secret, and is not stored.
  const address = createHash('sha256').update(url).digest('base64url');

  while (!core.draining.aborted) {
    const post = await claimNext(core, address, entries);
    if (!post) return;

    const { error, headers } = await deliver(url, payloadOf(post.message, url, notify[post.inbox]?.format));
    const willRetry = error !== undefined && post.attempts + 1 < MAX_ATTEMPTS;
    const askedMs = (headers && retryAfterMs({ headers }, core.now())) ?? 0;
    if (error)
      core.log.warn({ err: error, inbox: post.inbox, willRetry }, 'A notification could not be sent');

    await core.store.transaction(async (transaction) => {
      if (!willRetry) await deletePost(transaction, post.id);
      await setNextTurn(transaction, address, core.now() + Math.max(askedMs, postGapMs));
    });
    await sleep(postGapMs + TIMER_SLACK_MS, undefined, { signal: core.draining }).catch(() => {});
  }
}
