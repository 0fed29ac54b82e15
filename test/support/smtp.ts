import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { onTestFinished } from 'vitest';

/** A real SMTP server on a free loopback port until the test ends. `refuse` may give a reply code for a message. */
export async function startSmtp({
  refuse = () => undefined,
  reason = () => 'Refused',
  port = 0,
  ...options
} = {}) {
  const messages = [];
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 1,
    ...options,
    async onData(stream, { envelope }, done) {
      const parsed = await simpleParser(stream);
      const responseCode = await refuse(parsed);
      if (responseCode) return done(Object.assign(new Error(reason(parsed)), { responseCode }));

      messages.push({ ...parsed, recipients: envelope.rcptTo.map(({ address }) => address) });
      done();
    },
  });
  server.on('error', () => {});
  await new Promise((resolve) => server.listen(port, '127.0.0.1', resolve));

  const sockets = [];
  server.server.on('connection', (socket) => sockets.push(socket));
  const close = () => {
    for (const socket of sockets) socket.destroy();

    return new Promise((resolve) => server.close(resolve));
  };
  onTestFinished(close);

  const url = `smtp://127.0.0.1:${server.server.address().port}`;

  return { messages, close, settings: { url, from: 'flows@example.com' } };
}
