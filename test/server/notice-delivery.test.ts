import { describe, expect, onTestFinished, test } from 'vitest';
import { serve } from '../../src/serve.ts';
import { TIMING } from '../../src/timing.ts';
import { hasPostgres } from '../support/postgres.ts';
import { startServer } from '../support/server.ts';
import { startService } from '../support/service.ts';
import { startSmtp } from '../support/smtp.ts';
import { onEachStore } from '../support/stores.ts';
import { createPostgresStore } from '../support/template-stores.ts';
import { ASKING, BY_EMAIL, named, newMail, sendDue, startWithMail, WAITING } from './notices.ts';

const DAY = 86_400_000;

onEachStore((start) => {
  test('a mail server that is down holds up no run, and gets what still waits once it is up, after a restart too', async () => {
    const down = await startSmtp();
    await down.close();
    const server = await start({ workflows: ASKING, settings: { email: down.settings, notify: BY_EMAIL } });
    const runs = [await server.run('ask', 1), await server.run('ask', 2), await server.run('ask', 3)];
    await sendDue(server);

    expect(server.logs).toContainEqual(expect.objectContaining({ willRetry: true }));
    expect((await server.answer(runs[2])).runState).toBe('finished');

    await server.restart();
    const up = await startSmtp({ port: Number(new URL(down.settings.url).port) });
    server.advanceClock(600_000);

    expect(await newMail(server, up)).toEqual(
      runs.slice(0, 2).map(({ id }) => `admin: ask: run ${id} is waiting at "Have a look".`),
    );
    server.advanceClock(DAY);
    expect(await newMail(server, up)).toEqual([]);
  });
});

test('an email that is refused for now is sent again under the same id, and one refused for good is not', async () => {
  const tried = [];
  const refuse = ({ to, messageId }) => {
    if (to.text === 'gone@example.com') return 550;

    return tried.push(messageId) === 1 ? 451 : undefined;
  };
  const { server, mail } = await startWithMail(ASKING, BY_EMAIL, { refuse });
  await named(server, 'gone');
  await server.run('ask', 1);
  await sendDue(server);
  server.advanceClock(600_000);

  expect(await mail()).toEqual([`admin: ${WAITING}`]);
  expect(tried).toEqual([tried[0], tried[0]]);
  expect(await server.inStore('select id from notice_emails')).toEqual([]);
});

test('an email whose sender is refused is kept, and goes once that is mended', async () => {
  let refusal = Object.assign(new Error('Not yours'), { responseCode: 550 });
  const onMailFrom = (_address, _session, done) => done(refusal);
  const { server, mail } = await startWithMail(ASKING, BY_EMAIL, { onMailFrom });
  await server.run('ask', 1);
  await sendDue(server);
  expect(JSON.stringify(server.logs)).toContain('may send as email.from');

  refusal = undefined;
  server.advanceClock(600_000);
  expect(await mail()).toEqual([`admin: ${WAITING}`]);
});

test('somebody who is disabled while their digest waits does not get it', async () => {
  const { server, mail } = await startWithMail(ASKING);
  const leaver = await named(server, 'leaver');
  await leaver.send('PUT', '/api/me/notices', { choice: 'daily' });
  await server.run('ask', 1);
  expect(await mail()).toEqual([`admin: ${WAITING}`]);

  await server.inStore('update users set disabled_at = 1 where id = ?', leaver.user.id);
  server.advanceClock(DAY);

  expect(await mail()).toEqual([]);
});

describe.skipIf(!hasPostgres)('three replicas', () => {
  test('send each notice once, and keep one pace', async () => {
    const times = [];
    const [smtp, chat] = [await startSmtp(), await startService(() => ({ body: times.push(Date.now()) }))];
    const notify = { reviews: { url: chat.url, email: true } };
    const server = await startServer({
      workflows: ASKING,
      settings: { store: await createPostgresStore(), email: smtp.settings, notify },
      timing: { ...TIMING, gatherMs: 0 },
    });
    const options = {
      dir: server.dir,
      port: 0,
      host: '127.0.0.1',
      runtime: false,
      log: server.core.log,
      env: {},
      timing: { gatherMs: 0 },
    };
    const others = [await serve(options), await serve(options)];
    onTestFinished(() => Promise.all(others.map((other) => other.stop())));
    for (const name of ['a', 'b', 'c']) await named(server, name);
    for (const id of [1, 2, 3]) await server.run('ask', id);

    await Promise.all([server, ...others].map(sendDue));
    await Promise.all([server, ...others].map(sendDue));

    const mail = await newMail(server, smtp);
    const posted = chat.requests.flatMap(({ body }) => body.text.match(/run \d/g));
    expect([mail.length, new Set(mail).size, posted]).toEqual([12, 12, ['run 1', 'run 2', 'run 3']]);
    expect(Math.min(...times.slice(1).map((time, at) => time - times[at]))).toBeGreaterThanOrEqual(1000);
  });
});
