import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { settingsSchema } from '../../src/config/settings.ts';
import { sendEmail } from '../../src/mail.ts';
import { makeCertificates } from '../support/certificates.ts';
import { lastEntry, startServer } from '../support/server.ts';
import { flow } from '../support/shop.ts';
import { startSmtp } from '../support/smtp.ts';

const TO = ['a@example.com', 'b@Example.com', 'c@example.com'];
const refusal = (responseCode, text = 'Refused') =>
  responseCode && Object.assign(new Error(text), { responseCode });
const send = (settings, url = settings.url) =>
  sendEmail({ ...settings, url }, { to: [TO[0]], subject: 'a', text: 'b', key: 'c' }, 5000);

async function mailing(codes, step = {}, settings = {}) {
  const smtp = await startSmtp({
    onRcptTo: ({ address }, _, done) => done(refusal(codes[address[0]]?.shift())),
  });
  const steps = [
    { id: 'tell', type: 'email', mode: 'auto', to: TO, subject: 'Hello', text: 'Hello', ...step },
    { id: 'done', type: 'end', output: '${{ steps.tell }}' },
  ];
  const server = await startServer({
    settings: { email: smtp.settings, ...settings },
    workflows: { tell: flow(steps) },
  });

  return {
    server,
    copies: () => smtp.messages.map(({ recipients }) => recipients.map(([first]) => first).join('')),
  };
}

test('a refused recipient is named, and a deferred one is tried again alone', async () => {
  const { server, copies } = await mailing(
    { b: [451, 451], c: [550, 550, 550] },
    { retry: { times: 1, after: '1m' } },
  );
  const failed = await server.after(60_000, await server.run('tell', 1));
  expect(lastEntry(failed).context.error).toMatch(/refused c@example.com.*deferred b@example.com/i);

  expect((await server.retry(failed)).summary.output).toEqual({ accepted: TO.slice(0, 2), refused: [TO[2]] });
  expect(copies()).toEqual(['a', 'b']);
});

test('a masked address is named neither by the error nor by the log', async () => {
  const masks = { collections: { customers: { maskedFields: { note: {} } } } };
  const { server, copies } = await mailing({ m: [451, 550] }, { to: [TO[0], '${{ record.note }}'] }, masks);
  server.shop.exec("update customers set note = 'marker@example.com'");
  const failed = await server.run('tell', 1);
  const detail = async () => (await server.admin.get(`/api/runs/${failed.id}/detail`)).body;
  const seen = [failed, await detail()];
  const done = await server.retry(failed);

  expect([done.runState, copies()]).toEqual(['finished', ['a']]);
  expect(JSON.stringify([seen, done, await detail(), await server.activity(), server.logs])).not.toContain(
    'marker',
  );
});

test('a password goes in clear only to a loopback name', async () => {
  const passwords = [];
  const { settings } = await startSmtp({
    allowInsecureAuth: true,
    onAuth: ({ password }, _, done) => done(null, { user: passwords.push(password) }),
  });

  // Another spelling of this test's own server, which does not count as loopback.
  const distant = await send(settings, settings.url.replace('127.0.0.1', 'ana:secret@[::ffff:127.0.0.1]'));
  expect([distant.reason, passwords]).toEqual([expect.stringMatching(/no STARTTLS.*smtps:/), []]);

  await send(settings, settings.url.replace('//', '//ana:a%2Fb@'));
  expect(passwords).toEqual(['a/b']);
});

test.each([
  ['onAuth', refusal(535), /password in email.url/],
  ['onMailFrom', refusal(550), /email.from/],
  ['onRcptTo', refusal(554, '5.7.1 Relay access denied'), /email.from/],
])('a refusal in %s can be mended, and says where', async (hook, error, remedy) => {
  const { settings } = await startSmtp({
    allowInsecureAuth: true,
    onAuth: (_auth, _session, done) => done(null, { user: 1 }),
    [hook]: (_given, _session, done) => done(error),
  });

  expect(await send(settings, settings.url.replace('//', '//ana:secret@'))).toMatchObject({
    isMendable: true,
    reason: expect.stringMatching(remedy),
  });
});

test('a private certificate, and TLS on a port without it, name their remedy', async () => {
  const { key, certificate, remove } = makeCertificates();
  onTestFinished(remove);
  const { settings } = await startSmtp({
    disabledCommands: [],
    key: readFileSync(key),
    cert: readFileSync(certificate),
  });

  expect((await send(settings)).reason).toMatch(/NODE_EXTRA_CA_CERTS/);
  expect((await send(settings, settings.url.replace('smtp', 'smtps'))).reason).toMatch(/Write smtp:\/\//);
});

test.each([
  ['ana:a/b@', false],
  ['ana:12/b@', false],
  ['ana:a#b@', false],
  ['ana:a?b@', false],
  ['ana:100%@', false],
  ['ana@example.com:a/b@', false],
  ['ana@example.com:a%2Fb@', true],
  ['', true],
])('the credentials "%s" are read, or the cause is named', (credentials, isRead) => {
  const email = { url: `smtp://${credentials}mail.example.com:587`, from: TO[0] };

  expect(settingsSchema.safeParse({ database: 'a', email }).error?.issues ?? []).toMatchObject(
    isRead ? [] : [{ message: expect.stringContaining('%2F') }],
  );
});
