import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Parts } from '../core.ts';
import { counted } from '../definition/counts.ts';
import { retryAfterMs } from '../effects/retry-after.ts';
import {
  bookNextAttempt,
  deletePosts,
  listDuePosts,
  type Post,
  setNextTurn,
  type Way,
} from '../store/outbox.ts';
import { payloadOf } from './chats.ts';
import { postToSlack } from './slack-messages.ts';
import { gatherMsAfter, MAX_LINES_IN_CHAT, nextTogether, takeTurn } from './turns.ts';

const MAX_ATTEMPTS = 12;
const TIMEOUT_MS = 5000;
/** A timer may fire a little before the clock has got there. */
const TIMER_SLACK_MS = 5;
/** Longer than an attempt can last, and doubled each time: the last attempt comes after about three hours. */
const FIRST_RETRY_MS = 6000;

type Sender = Parts<'settings' | 'store' | 'log' | 'now' | 'url' | 'draining' | 'timing'>;

interface Attempt {
  error?: unknown;
  /** How long the receiver wants to be left alone. */
  askedMs?: number;
}

function messageOf({ url }: Sender, posts: Post[]): string {
  const lines = posts.slice(0, MAX_LINES_IN_CHAT).map(({ message }) => message);

  return (
    posts.length === 1
      ? lines
      : [`${counted(posts.length, 'notice')}:`, ...lines, `All that waits: ${url()}/inbox`]
  ).join('\n');
}

async function postToUrl(core: Sender, url: string, posts: Post[]): Promise<Attempt> {
  const format = core.settings.notify[posts[0]?.inbox ?? '']?.format;

  try {
    const { ok, status, headers, body } = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(payloadOf(messageOf(core, posts), url, format)),
      redirect: 'error',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await body?.cancel();

    return ok
      ? {}
      : {
          error: new Error(`The receiver answered ${status}`),
          askedMs: retryAfterMs({ headers }, core.now()),
        };
  } catch (error) {
    return { error };
  }
}

async function claimNext(core: Sender, address: string, way: Way, entries: string[]): Promise<Post[]> {
  const turn = await takeTurn(core, address, TIMEOUT_MS + core.timing.postGapMs);
  if (!turn) return [];

  return core.store.transaction(async (transaction) => {
    const posts = nextTogether(await listDuePosts(transaction, way, entries, core.now()), turn.freeSince);
    const [first] = posts;
    if (first) await bookNextAttempt(transaction, posts, core.now() + FIRST_RETRY_MS * 2 ** first.attempts);
    else await setNextTurn(transaction, address, turn.freeSince);

    return posts;
  });
}

/** Sends what is due for one URL or Slack channel, at a pace that all replicas share. */
export async function sendPosts(core: Sender, way: Way, place: string): Promise<void> {
  const { notify } = core.settings;
  const { postGapMs } = core.timing;
  const entries = Object.keys(notify).filter((name) => notify[name]?.[way] === place);
  // A URL is a secret, and is not stored.
  const address = createHash('sha256').update(place).digest('base64url');

  while (!core.draining.aborted) {
    const posts = await claimNext(core, address, way, entries);
    if (posts.length === 0) return;

    const { error, askedMs = 0 }: Attempt = await (way === 'url' ? postToUrl : postToSlack)(
      core,
      place,
      posts,
    );
    const ended = error ? posts.filter(({ attempts }) => attempts + 1 >= MAX_ATTEMPTS) : posts;
    const pauseMs = Math.max(postGapMs, error ? askedMs : gatherMsAfter(core, posts.length));
    if (error) {
      const willRetry = ended.length < posts.length;
      core.log.warn({ err: error, inbox: posts[0]?.inbox, willRetry }, 'A notification could not be sent');
    }

    await core.store.transaction(async (transaction) => {
      await deletePosts(transaction, ended);
      await setNextTurn(transaction, address, core.now() + pauseMs);
    });
    await sleep(postGapMs + TIMER_SLACK_MS, undefined, { signal: core.draining }).catch(() => {});
  }
}
