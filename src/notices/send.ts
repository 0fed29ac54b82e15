import { own } from '../access/grants.ts';
import type { Core, Parts } from '../core.ts';
import { deletePostsFor, listDueWork } from '../store/outbox.ts';
import { WorkUnderWay } from '../under-way.ts';
import { addressNotices } from './addressing.ts';
import { sendEmails } from './emails.ts';
import { sendPosts } from './posts.ts';
import { markSettledInSlack } from './slack-messages.ts';

const underWay = new WorkUnderWay('Notices could not be sent');

/** The mail server and each URL or channel have work of their own, and none waits for another, so one that hangs delays no other. */
export async function sendNotices(core: Core): Promise<void> {
  const begin = (name: string, work: () => Promise<void>): void => underWay.begin(core, name, work);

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

export function finishNotices(core: Parts<'store'>): Promise<void> {
  return underWay.finish(core);
}
