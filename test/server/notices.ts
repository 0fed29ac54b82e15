import { finishNotices, sendNotices } from '../../src/notices/send.ts';
import { startServer } from '../support/server.ts';
import { ASK, flow } from '../support/shop.ts';
import { startSmtp } from '../support/smtp.ts';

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

export const BY_EMAIL = { reviews: { email: true } };

/** Who has been told what since the last call, in an email of its own or with others. */
export async function newMail(server, smtp) {
  await sendDue(server);

  return smtp.messages
    .splice(0)
    .flatMap(({ recipients, text }) =>
      text.match(/.+(?=\nhttp)/g).map((line) => `${recipients.join().split('@')[0]}: ${line}`),
    )
    .sort();
}

export async function startWithMail(workflows, notify = BY_EMAIL, smtpOptions = {}) {
  const smtp = await startSmtp(smtpOptions);
  const server = await startServer({ workflows, settings: { email: smtp.settings, notify } });

  return { server, smtp, mail: () => newMail(server, smtp) };
}
