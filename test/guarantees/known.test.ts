import { readFileSync } from 'node:fs';
import { createServer as createHttpsServer } from 'node:https';
import { createServer, type Server } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { sendEmail } from '../../src/mail.ts';
import { makeCertificates } from '../support/certificates.ts';
import { lastEntry, pathOf, startServer } from '../support/server.ts';
import { startService } from '../support/service.ts';
import { flow } from '../support/shop.ts';

async function listening(server: Server): Promise<string> {
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());

  return `127.0.0.1:${server.address().port}`;
}

/** For each connector, whether a POST to it took `onError`, or else why its run waits. */
async function outcomesOf(connectors: Record<string, object>) {
  const paying = (connector: string) =>
    flow([
      { id: 'pay', type: 'http', connector, method: 'POST', mode: 'auto', path: '/pay', onError: 'by-hand' },
      { id: 'done', type: 'end' },
      { id: 'by-hand', type: 'guideline' },
    ]);
  const names = Object.keys(connectors);
  const server = await startServer({
    settings: {
      connectors: Object.fromEntries(names.map((name) => [name, { type: 'http', ...connectors[name] }])),
    },
    workflows: Object.fromEntries(names.map((name) => [name, paying(name)])),
  });
  const runs = await Promise.all(names.map((name) => server.run(name, 1)));

  return runs.map((run) =>
    pathOf(run).includes('by-hand') ? 'failed' : lastEntry(run).context.awaitingInputReason,
  );
}

test('a 5xx other than 503, and a redirect that is not followed, are unknown and never take onError', async () => {
  const { url } = await startService(({ path }) => ({
    status: Number(path.split('/')[1]),
    headers: path.includes('/300/') ? {} : { location: '/elsewhere' },
  }));
  const answering = (statuses: number[]) =>
    outcomesOf(Object.fromEntries(statuses.map((status) => [`s${status}`, { url: `${url}/${status}` }])));

  expect(await answering([500, 502, 504, 300, 302, 307, 503, 409])).toEqual([
    ...Array(6).fill('outcome-unknown'),
    'failed',
    'failed',
  ]);
});

test('a request that was never sent is a plain failure', async () => {
  const certificates = makeCertificates();
  onTestFinished(certificates.remove);
  const service = await startService();
  const closed = await startService();
  const untrusted = createHttpsServer({
    key: readFileSync(certificates.key),
    cert: readFileSync(certificates.certificate),
  });
  const connectors = {
    untrusted: { url: `https://${await listening(untrusted)}` },
    'no-tls': { url: service.url.replace('http', 'https') },
    'hangs-up': { url: `https://${await listening(createServer((socket) => socket.resume().end()))}` },
    'bad-header': { url: service.url, headers: { 'transfer-encoding': 'chunked' } },
    closed: { url: closed.url },
  };
  closed.close();

  expect(await outcomesOf(connectors)).toEqual(Array(5).fill('failed'));
  expect(service.requests).toEqual([]);
});

test.each([
  ['EHLO', 'not-sent'],
  ['RCPT', 'not-sent'],
  ['DATA', 'not-sent'],
  ['\r\n.\r\n', 'unknown'],
])('a mail server that hangs up at %j leaves the message %s', async (last, kind) => {
  const server = createServer((socket) => {
    let isInMessage = false;
    socket.on('error', () => {}).write('220 ready\r\n');
    socket.on('data', (chunk) => {
      if (chunk.includes(last)) return socket.destroy();
      if (!isInMessage) socket.write(chunk.includes('DATA') ? '354 go on\r\n' : '250 ok\r\n');
      isInMessage ||= chunk.includes('DATA');
    });
  });
  const settings = { url: `smtp://${await listening(server)}`, from: 'flows@example.com' };

  expect(
    await sendEmail(settings, { to: ['a@example.com'], subject: 'Hi', text: 'Hi', key: 'k' }, 2000),
  ).toMatchObject({ kind });
});
