import { expect, test } from 'vitest';
import { gate } from '../support/loopback.ts';
import { lastEntry, startServer } from '../support/server.ts';
import { flow } from '../support/shop.ts';
import { startSmtp } from '../support/smtp.ts';

const TELL = {
  id: 'tell',
  type: 'email',
  mode: 'auto',
  to: '${{ record.note }}',
  subject: 'For ${{ record.name }}',
  text: 'You have ${{ record.balance }}',
};

async function mailing(step = {}, options?) {
  const smtp = await startSmtp(options);
  const server = await startServer({
    settings: { email: smtp.settings },
    workflows: { tell: flow([{ ...TELL, ...step }]) },
  });
  server.shop.exec("update customers set note = 'ana@example.com'");

  return { server, smtp };
}

test('an email is sent as it was confirmed, and a value adds no header', async () => {
  const { server, smtp } = await mailing({ mode: undefined });
  server.shop.prepare('update customers set name = ?').run('Zoë\r\nBcc: other@example.com');
  const run = await server.run('tell', 1);
  expect(smtp.messages).toEqual([]);

  await server.answer(run, { confirm: true });
  expect(smtp.messages).toMatchObject([
    { recipients: ['ana@example.com'], subject: 'For Zoë Bcc: other@example.com', text: 'You have 99.50\n' },
  ]);
  expect(smtp.messages[0].headers.has('bcc')).toBe(false);
});

test.each([
  'a@example.com, b@example.com',
  'a@example.com\r\nBcc: b@example.com',
  'Ana <a@example.com>',
  null,
])('the recipient %j is refused', async (to) => {
  const { server, smtp } = await mailing();
  server.shop.prepare('update customers set note = ?').run(to);

  expect(lastEntry(await server.run('tell', 1)).context.error).toMatch(/one plain email address/);
  expect(smtp.messages).toEqual([]);
});

test('a passing refusal is retried, and a final one is not', async () => {
  const codes = [451, 550];
  const { server } = await mailing({ retry: { times: 5, after: '1m' } }, { refuse: () => codes.shift() });
  const run = await server.run('tell', 1);

  expect(run.summary.waitingFor).toBe('retry');
  expect(lastEntry(await server.after(60_000, run)).context.error).toBe(
    'The mail server answered 550. Nothing was sent.',
  );
});

test('a server that is down has sent nothing; one that dies holding the message may have', async () => {
  const held = gate();
  const { server, smtp } = await mailing({}, { refuse: () => new Promise(() => held.open()) });
  const cutOff = server.run('tell', 1);
  await held.opened;
  await smtp.close();

  expect(lastEntry(await cutOff).context.awaitingInputReason).toBe('outcome-unknown');
  expect(lastEntry(await server.run('tell', 2)).context.error).toMatch(
    /could not be reached. Nothing was sent/,
  );
});
