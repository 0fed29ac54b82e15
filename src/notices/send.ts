import { own } from '../access/grants.ts';
import type { Core, Parts } from '../core.ts';
import { deletePostsFor, listDueWork } from '../store/outbox.ts';
import type { Store } from '../store/sql.ts';
import { addressNotices } from './addressing.ts';
import { sendEmails } from './emails.ts';
import { sendPosts } from './posts.ts';
import { markSettledInSlack } from './slack-messages.ts';

/** By store, the work that is under way. */
const underWay = new WeakMap<Store, Map<string, Promise<void>>>();

/** The mail server and each URL or channel have work of their own, and none waits for another, so one that hangs delays no other. */
export async function sendNotices(core: Core): Promise<void> {
  const working = underWay.get(core.store) ?? new Map<string, Promise<void>>();
  underWay.set(core.store, working);

  function begin(name: string, work: () => Promise<void>): void {
    if (working.has(name)) return;

    const begun = work().catch((err: unknown) => core.log.warn({ err }, 'Notices could not be sent'));
    working.set(
      name,
      begun.finally(() => working.delete(name)),
    );
  }

  for (const { kind, inbox } of await listDueWork(core.store, core.now())) {
    if (kind === 'address') begin(kind, () => addressNotices(core));
    else if (kind === 'email') begin(kind, () => sendEmails(core));
    else {
      const place = own(core.settings.notify, inbox)?.[kind];

      if (place) begin(`${kind} ${place}`, () => sendPosts(core, kind, place));
      else await core.store.transaction((transaction) => deletePostsFor(transaction, kind, inbox));
    }
  }
  if (core.settings.slack) begin('settled', () => markSettledInSlack(core));
}

export async function finishNotices({ store }: Parts<'store'>): Promise<void> {
  await Promise.all(underWay.get(store)?.values() ?? []);
}
