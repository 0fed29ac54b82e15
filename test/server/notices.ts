import { finishNotices, sendNotices } from '../../src/notices/send.ts';
import { ASK, flow } from '../support/shop.ts';

export const ASKING = { ask: flow([ASK]) };
export const WAITING = 'ask: run 1 is waiting at "Have a look".';

export const named = (server, name, profile = {}) =>
  server.person({ email: `${name}@example.com`, ...profile });

/** One round finds the recipients, and the next sends. Either may meet a round that the server began. */
export async function sendDue({ core }) {
  for (let round = 0; round < 3; round++) {
    await sendNotices(core);
    await finishNotices(core);
  }
}
