import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';

/** A mail server and a chat channel on loopback. They note each notice, and refuse it for now while `isDown`. */
export async function startReceivers() {
  const notices = [];
  const state = { isDown: false };

  const chat = createServer(async (request, response) => {
    const { text } = await json(request);
    if (!state.isDown) notices.push(`chat: ${text}`);
    response.writeHead(state.isDown ? 503 : 200).end();
  });
  const mail = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 1,
    async onData(stream, _session, done) {
      const { to, subject, text } = await simpleParser(stream);
      if (state.isDown) return done(Object.assign(new Error('Try again later'), { responseCode: 451 }));

      notices.push(`${to.text}: ${subject}\n${text}`);
      done();
    },
  });
  // A killed sender resets its connection.
  mail.on('error', () => {});
  await Promise.all([chat, mail].map((server) => once(server.listen(0, '127.0.0.1'), 'listening')));

  return {
    state,
    received: () => notices.toSorted(),
    env: {
      CHAT_URL: `http://127.0.0.1:${chat.address().port}`,
      SMTP_URL: `smtp://127.0.0.1:${mail.server.address().port}`,
    },
    async close() {
      chat.close().closeAllConnections();
      await new Promise((resolve) => mail.close(resolve));
    },
  };
}
